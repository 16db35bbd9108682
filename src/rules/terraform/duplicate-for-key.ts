import { allOf } from "../../edits/index.ts";
import type { For } from "../../hcl/ast.ts";
import { insertAfter, insertBefore, wrap } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import type { Module } from "../../terraform/module.ts";
import type { Failure } from "../../terraform/subjects.ts";
import { argumentsIn } from "../../terraform/uses.ts";
import { equals } from "../../values/equality.ts";
import { sourceOf } from "../../values/origin.ts";
import { code, shown } from "../../values/prose.ts";
import { knownText } from "../../values/strings.ts";
import type { Value } from "../../values/value.ts";
import { accessor } from "../hcl/rewrite.ts";
import { definitionOf, isCall } from "../hcl/syntax.ts";
import { defineRule, type Fix } from "../rule.ts";
import { unsafe } from "../shared/fixes.ts";
import { faultIn } from "./shared/failure.ts";
import { keepingKeyReads } from "./shared/instances.ts";

const IDENTIFYING =
  /(?:^|_)(?:type|kind|name|id|key|protocol|port|role|group|region|zone|az|env|environment|account|policy|user)$/;

function tellsApart(member: Value, other: Value | undefined): boolean {
  const isUsable = (member.kind === "number" || knownText(member) !== undefined) && !member.sensitive;
  return isUsable && other !== undefined && equals(member, other) === false;
}

/** The steps to members that tell two elements apart and would make a sensible part of a key, the likeliest first. */
function distinguishing(a: Value, b: Value): string[] {
  if (a.kind === "sequence" && b.kind === "sequence" && a.type?.kind !== "set")
    return a.items.flatMap((item, at) => (tellsApart(item, b.items[at]) ? `[${at}]` : []));
  if (a.kind !== "mapping" || b.kind !== "mapping") return [];
  const names = Array.from(a.entries).flatMap(([name, entry]) => (tellsApart(entry, b.entries.get(name)) ? name : []));
  return [...names.filter((name) => IDENTIFYING.test(name)), ...names.filter((name) => !IDENTIFYING.test(name))].map(
    accessor,
  );
}

/** A resource takes the map as it is, as its instances or its tags, and would refuse lists in it. */
function isTakenWhole(loop: For, module: Module): boolean {
  return module.blocks
    .filter(({ type }) => type === "resource" || type === "data" || type === "provider")
    .flatMap(argumentsIn)
    .some(({ attribute: { name, value } }) => {
      const maps = isCall(value, "merge") ? value.arguments : [value];
      return name !== "input" && maps.some((map) => definitionOf(map, module) === loop);
    });
}

function keyFixes(loop: For, [a, b]: readonly [Value, Value], { attribute, instance: { module } }: Failure): Fix[] {
  const { key } = loop;
  if (!key) return [];
  if (equals(a, b) && loop.keyName === undefined)
    return [unsafe("Leave out the repeated elements.", wrap(loop.collection, "distinct("))];
  const extend = (part: string): Fix =>
    unsafe(
      `Add ${code(part)} to the key. This gives every element a new key, so existing instances need \`moved\` blocks.`,
      allOf(
        key.kind === "template" && key.form === "quoted"
          ? [insertBefore({ ...key, start: key.end - 1 }, `/\${${part}}`)]
          : wrap(key, '"${', `}/\${${part}}"`),
        keepingKeyReads(loop, module),
      ),
    );
  const longer = distinguishing(a, b)
    .slice(0, 3)
    .map((step) => extend(loop.valueName + step));
  const group = unsafe("Group the values that share a key, which makes each value a list.", [
    insertAfter(loop.value, "..."),
  ]);
  if (attribute.name === "for_each") return longer;
  if (isTakenWhole(loop, module)) return textOf(loop.value) === loop.valueName ? longer : [];
  // A key that is extended is no longer the one by which the map is read, unless whole elements are only being indexed.
  return textOf(loop.value) === loop.valueName ? [...longer, group] : [group];
}

const records = (key: string): Record<string, string> => ({
  "main.tf": `
    variable "records" { type = list(object({ name = string, type = string })) }
    resource "terraform_data" "record" {
      for_each = { for r in var.records : ${key} => r }
    }
  `,
});
const VALUES = { "terraform.tfvars": `records = [{ name = "www", type = "A" }, { name = "www", type = "AAAA" }]` };

export default defineRule({
  id: "terraform/duplicate-for-key",
  on: "terraform.error",
  severity: "error",
  stage: "plan",
  summary: "Two elements of a `for` give the same key.",
  why: "A `for` that builds an object refuses a repeated key, unless `...` after the value asks it to group them.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/for"],

  *check(failure) {
    const fault = faultIn(failure, "duplicate-key");
    if (!fault) return;
    const { expression, key, elements } = fault.problem;
    yield {
      ...fault.report,
      proof: key,
      message: `Two elements give the key ${shown(key)}: ${shown(elements[0])} and ${shown(elements[1])}.`,
      related: elements.map(({ origin }) => ({ span: sourceOf(origin).span, label: "an element with this key" })),
      fixes: keyFixes(expression, elements, failure),
    };
  },

  examples: {
    fails: [
      { files: { ...records("r.name"), ...VALUES }, fixed: records('"${r.name}/${r.type}"') },
      {
        files: { "main.tf": `output "by_team" { value = { for user, team in { a = "x", b = "x" } : team => user } }` },
        fixed: {
          "main.tf": `output "by_team" { value = { for user, team in { a = "x", b = "x" } : team => user... } }`,
        },
      },
    ],
    passes: [{ ...records("r.type"), ...VALUES }, records("r.name")],
  },
});
