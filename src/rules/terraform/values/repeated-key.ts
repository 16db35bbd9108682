import { removeMember } from "../../../edits/index.ts";
import type { Expression, ObjectConstructor } from "../../../hcl/ast.ts";
import { landmarksIn } from "../../../hcl/landmarks.ts";
import { literalText } from "../../../hcl/walk.ts";
import { spanning, textOf } from "../../../source/span.ts";
import { addressOf, argumentsIn } from "../../../terraform/uses.ts";
import { safe } from "../../fixes.ts";
import { code } from "../../prose.ts";
import { defineRule, type Report } from "../../rule.ts";
import { MANUAL } from "../manual.ts";

type Entry = ObjectConstructor["entries"][number];

export function repeatedKey(key: string, isSame: boolean): Pick<Report, "title" | "message" | "about" | "severity"> {
  return {
    title: isSame ? "This key is set twice." : "An earlier value of this key will be lost.",
    message: `${code(key)} is already set in this object${isSame ? ", to the same value" : ", and Terraform keeps only the last value without a word"}.`,
    about: key,
    severity: isSame ? "note" : "warning",
  };
}

function* repeatsIn({ entries }: ObjectConstructor, address: string): Generator<Report> {
  const earlier = new Map<string, Entry>();
  for (const entry of entries) {
    const key = entry.key.kind === "variable" ? entry.key.name : (literalText(entry.key) ?? textOf(entry.key));
    const first = earlier.get(key);
    earlier.set(key, entry);
    if (!first) continue;
    const isSame = textOf(first.value) === textOf(entry.value);
    yield {
      ...repeatedKey(key, isSame),
      at: entry.key,
      address,
      related: [{ span: first.key, label: "first set here" }],
      fixes: isSame ? [safe("Remove the copy.", removeMember(spanning(entry.key, entry.value)))] : [],
    };
  }
}

export default defineRule({
  id: "terraform/repeated-key",
  on: "terraform.source",
  severity: "warning",
  stage: "silent",
  summary: "An object in a module sets one key twice.",
  why: "Terraform refuses an argument that is set twice, but inside an object the last value silently wins.",
  evidence: [MANUAL.types],

  check({ instance }) {
    const reports: Report[] = [];
    const search = (expression: Expression, address: string): void => {
      for (const node of landmarksIn(expression))
        if (node.kind === "object" && node.entries.length > 1) reports.push(...repeatsIn(node, address));
    };
    for (const declaration of instance.module.blocks) {
      const fallback = declaration.type === "variable" ? declaration.body.attributes.get("default") : undefined;
      if (fallback) search(fallback.value, addressOf(declaration));
      for (const { attribute, owner } of argumentsIn(declaration)) search(attribute.value, owner);
    }
    return reports;
  },

  examples: {
    fails: [{ files: { "main.tf": `locals { ports = { web = 80, api = 8080, "web" = 443 } }` } }],
    passes: [{ "main.tf": `locals { ports = merge({ web = 80 }, { web = 443 }) }` }],
  },
});
