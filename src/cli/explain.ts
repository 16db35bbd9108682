import { rulePage } from "../report/rule-page.ts";
import { RULES } from "../rules/index.ts";
import { didYouMean } from "../values/prose.ts";
import { suggestName } from "../values/spelling/suggest-name.ts";
import { print } from "./output.ts";

export function explain(id: string | undefined): void {
  const ids = RULES.map((rule) => rule.id);
  if (id === undefined) {
    const width = Math.max(...ids.map(({ length }) => length));
    const rules = RULES.toSorted((a, b) => a.id.localeCompare(b.id));
    print(rules.map((rule) => `${rule.id.padEnd(width)}  ${rule.severity.padEnd(7)}  ${rule.summary}\n`).join(""));
    return;
  }
  const rule = RULES.find((candidate) => candidate.id === id);
  const intended = ids.find((other) => other.endsWith(`/${id}`)) ?? suggestName(id, ids, "letters");
  if (!rule) throw new Error(`there is no rule ${id}.${didYouMean(intended)} \`preapply explain\` lists them.`);
  print(rulePage(rule));
}
