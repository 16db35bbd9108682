import { replaceValue } from "../../edits/index.ts";
import type { Index } from "../../hcl/ast.ts";
import { insertAfter, replace, wrap } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import type { Module } from "../../terraform/module.ts";
import { code, counted, didYouMean, shown } from "../../values/prose.ts";
import { isPrimitive } from "../../values/type.ts";
import { typeOf, type Value } from "../../values/value.ts";
import { nullFixes } from "../hcl/nulls.ts";
import { sortedList } from "../hcl/rewrite.ts";
import { intendedKey, itHas, keysOf } from "../hcl/values.ts";
import type { Project } from "../project.ts";
import { defineRule, type Fix } from "../rule.ts";
import { unsafe } from "../shared/fixes.ts";
import { faultIn, instancesIndexed } from "./shared/failure.ts";
import { firstOfSplat } from "./shared/instances.ts";

function indexFixes(expression: Index, target: Value, key: Value, module: Module, project: Project): Fix[] {
  const type = typeOf(target);
  if (target.kind === "null" || key.kind === "null") return [...nullFixes(target), ...nullFixes(key)];
  if (type.kind === "set" && typeOf(key).kind === "number") return [sortedList(expression.target)];
  if (expression.target.kind === "splat" && textOf(expression.key) === "0")
    return [firstOfSplat(expression, expression.target, module)];
  if (isPrimitive(type) && textOf(expression.key) === "0")
    return [unsafe("Use the value itself.", [replace(expression, textOf(expression.target))])];
  if (textOf(expression.key) === `length(${textOf(expression.target)})`)
    return [unsafe("Take the last item.", [insertAfter(expression.key, " - 1")])];
  if (target.kind === "mapping" && textOf(expression.key) === "count.index")
    return [unsafe("Take the map's values, in the order of their keys.", wrap(expression.target, "values("))];
  const intended = intendedKey(target, key, project);
  return intended === undefined ? [] : [unsafe(`Use the key ${code(intended)}.`, replaceValue(key, intended))];
}

const SIZES = {
  "main.tf": `
    variable "environment" { type = string }
    output "size" { value = { dev = "small", prod = "large" }[var.environment] }
  `,
};

export default defineRule({
  id: "terraform/invalid-index",
  on: "terraform.error",
  severity: "error",
  stage: "plan",
  summary: "An index that is out of range, a key that is not in the map, or an index on a set.",
  why: "An index must name an element that exists. When the key or the collection comes from a root variable, only the plan finds out.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/types"],

  *check(failure, project) {
    const fault = faultIn(failure, "index");
    if (!fault || instancesIndexed(fault, failure)) return;
    const { expression, target, key } = fault.problem;
    const name = code(textOf(expression.target));
    const isList = target.kind === "sequence" && target.type?.kind !== "set" && key.kind === "number";
    const message =
      target.kind === "mapping" && key.kind !== "null"
        ? `${name} has no key ${shown(key)}.${didYouMean(intendedKey(target, key, project)) || itHas(keysOf(target))}`
        : isList && !target.sensitive
          ? `${name} has ${counted(target.items.length, "item")}, so there is none at ${shown(key)}.`
          : fault.error.message;
    yield {
      ...fault.report,
      proof: target.kind === "mapping" ? key : target,
      message,
      fixes: indexFixes(expression, target, key, failure.instance.module, project),
    };
  },

  examples: {
    fails: [
      {
        files: { ...SIZES, "terraform.tfvars": `environment = "production"` },
        fixed: { "terraform.tfvars": `environment = "prod"` },
      },
      {
        files: { "main.tf": `variable "zones" { type = set(string) }\noutput "first" { value = var.zones[0] }` },
        fixed: {
          "main.tf": `variable "zones" { type = set(string) }\noutput "first" { value = tolist(var.zones)[0] }`,
        },
      },
    ],
    passes: [SIZES, { ...SIZES, "terraform.tfvars": `environment = "dev"` }],
  },
});
