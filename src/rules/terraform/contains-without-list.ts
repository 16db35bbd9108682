import { kindOf } from "../../hcl/operands.ts";
import { literalText } from "../../hcl/walk.ts";
import { replace } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { code } from "../../values/prose.ts";
import { familyOfValue } from "../../values/unify.ts";
import type { Value } from "../../values/value.ts";
import { isTried, spellingOf } from "../hcl/syntax.ts";
import { defineRule, type Fix, safe, unsafe } from "../rule.ts";
import { gradedByPlace, SYMPTOMS } from "./shared/conditions.ts";
import { faulty, validated } from "./shared/examples.ts";
import { hasFixedType, inModuleAlone, isSearch, samplesOf, type Search } from "./shared/operations.ts";

const logs = { name: "logs", type: "list(string)", default: '["audit"]' };
const tags = { name: "tags", type: "map(string)", default: '{ team = "web" }' };
const tier = { name: "tier", type: "string", default: '"hot"' };

export default defineRule({
  id: "terraform/contains-without-list",
  on: "terraform.expression",
  severity: "error",
  stage: "plan",
  summary: "The first argument of `contains` is a string or a map.",
  why: "`contains` searches a list, a tuple or a set, and raises an error for anything else. `terraform validate` misses that when the argument comes from a variable.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/contains"],
  explains: SYMPTOMS,

  check: inModuleAlone(isSearch, function* (searches, subject) {
    const { instance } = subject;
    const root = subject.attribute.value;
    const samples = samplesOf(subject);
    for (const search of searches) {
      const [list, sought] = search.arguments;
      const [value] = samples.of(list);
      if (!value || !samples.of(list).every(isNoList) || !hasFixedType(list, value, instance.module)) continue;
      const isCaught = isTried(search, root);
      const fixes = fixesFor(search, value, samples.of(sought)[0]);
      yield {
        at: search,
        about: spellingOf(list),
        title: isCaught ? "This search always fails, and its error is hidden." : "This call will fail the plan.",
        message: `\`contains\` searches a list or a set, but ${code(textOf(list))} is ${kindOf(value)}.`,
        ...(isCaught && { severity: "warning", stage: "silent" }),
        fixes: isCaught ? gradedByPlace(fixes, subject) : fixes,
      };
    }
  }),

  examples: {
    fails: [
      faulty(tier, 'contains(var.tier, ["hot", "cold"])', 'contains(["hot", "cold"], var.tier)'),
      faulty(tags, 'contains(var.tags, "team")', 'contains(keys(var.tags), "team")'),
      faulty(tier, 'contains("hot, cold", var.tier)', 'contains(["hot", "cold"], var.tier)'),
      faulty(
        logs,
        'alltrue([for log in var.logs : !contains(log, " ")])',
        'alltrue([for log in var.logs : !strcontains(log, " ")])',
      ),
    ],
    passes: [
      validated(tags, 'contains(keys(var.tags), "team")'),
      validated({ name: "logs", type: "any" }, 'contains(var.logs, "audit")'),
    ],
  },
});

function isNoList(value: Value): boolean {
  return value.kind !== "null" && (familyOfValue(value) ?? "sequence") !== "sequence";
}

function fixesFor(search: Search, searched: Value, soughtValue: Value | undefined): Fix[] {
  const [list, sought] = search.arguments;
  const searching = (description: string, text: string): Fix => unsafe(description, [replace(list, text)]);
  if (familyOfValue(searched) === "mapping")
    return [
      searching("Search the keys, taking those to be meant.", `keys(${textOf(list)})`),
      searching("Search the values, taking those to be meant.", `values(${textOf(list)})`),
    ];

  const soughtFamily = soughtValue && familyOfValue(soughtValue);
  if (soughtFamily === "sequence" || soughtFamily === "mapping") {
    const first = soughtFamily === "mapping" ? `keys(${textOf(sought)})` : textOf(sought);
    const edits = [replace(list, first), replace(sought, textOf(list))];
    return [(soughtFamily === "mapping" ? unsafe : safe)("Put the list first.", edits)];
  }
  const words = literalText(list);
  if (words !== undefined && /^[\w./:-]+(?:[,| ] *[\w./:-]+)*$/.test(words))
    return [searching("Make a list of the words in the string.", `["${words.split(/[,| ] */).join('", "')}"]`)];
  const description = "Search the text with `strcontains`, which needs Terraform 1.5.";
  return [unsafe(description, [replace(search.nameSpan, "strcontains")])];
}
