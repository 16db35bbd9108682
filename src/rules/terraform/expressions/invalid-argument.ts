import { replaceValue } from "../../../edits/index.ts";
import type { Call } from "../../../hcl/ast.ts";
import { insertAfter, replace } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { functionNames } from "../../../terraform/functions/index.ts";
import { mayPredate } from "../../../terraform/versions.ts";
import { nearest } from "../../../values/nearest.ts";
import { isPrimitive } from "../../../values/type.ts";
import { familyOf } from "../../../values/unify.ts";
import { typeOf, type Value } from "../../../values/value.ts";
import { safe, unsafe } from "../../fixes.ts";
import { code, didYouMean, shown } from "../../prose.ts";
import { defineRule, type Fix } from "../../rule.ts";
import { defaultFixes, emptyFixes, faultIn, nullFixes, whyNull } from "../failure.ts";
import { ONE_OR_NULL } from "../instances/missing-instance.ts";
import { intendedKey } from "../keys.ts";
import { MANUAL } from "../manual.ts";
import { NETWORK_FUNCTIONS } from "./cidr-out-of-range.ts";
import { asTerm, rewrite, wrap } from "../rewrite.ts";

const VARIADIC = new Set(["merge", "max", "min", "coalesce", "setunion", "setintersection", "setproduct"]);
const TAKES_LISTS = new Set(["concat", "join", "toset", "tolist", "compact", "distinct", "flatten", "coalescelist"]);
const SEPARATOR_FIRST = new Set(["join", "split"]);

export function argumentFixes(call: Call, values: readonly Value[], index: number): Fix[] {
  const [argument, value] = [call.arguments[index], values[index]];
  if (!argument || !value || call.expandsLast) return [];
  const type = typeOf(value);
  const [first, second] = call.arguments;
  const fixes = nullFixes(value);
  fixes.push(...emptyFixes(argument, value));
  if (call.name === "coalesce" && first && second && call.arguments.length === 2 && textOf(second) === '""')
    fixes.push(
      safe(
        "Give the empty string, which `coalesce` skips.",
        rewrite(call, `(${asTerm(first)} == null ? "" : ${asTerm(first)})`),
      ),
    );
  if (call.name === "join" && value.kind === "sequence" && value.items.some(({ kind }) => kind === "null"))
    fixes.push(unsafe("Leave out the nulls, and the empty strings.", wrap(argument, "compact(", ")")));
  if (call.name === "format" && index > 0 && familyOf(type) === "sequence")
    fixes.push(unsafe("Join the items, taking a comma for the separator.", wrap(argument, 'join(",", ', ")")));
  if (VARIADIC.has(call.name) && !second && familyOf(type) === "sequence")
    fixes.push(safe("Pass the items of the list as the arguments.", [insertAfter(argument, "...")]));
  if (call.name === "element" && first?.kind === "splat" && second && textOf(second) === "0")
    fixes.push(unsafe(ONE_OR_NULL, rewrite(call, `one(${textOf(first)})`)));
  const key = call.name === "lookup" && index === 1 && values[0] ? intendedKey(values[0], value) : undefined;
  if (key !== undefined) fixes.push(unsafe(`Use the key ${code(key)}.`, replaceValue(value, key)));
  if (type.kind === "set") fixes.push(safe("Make the set a list, in sorted order.", wrap(argument, "tolist(", ")")));
  if (SEPARATOR_FIRST.has(call.name) && index === 0 && first && second && familyOf(type) === "sequence")
    fixes.push(safe("Put the separator first.", [replace(first, textOf(second)), replace(second, textOf(first))]));
  if (TAKES_LISTS.has(call.name) && value.kind !== "null" && isPrimitive(type))
    fixes.push(unsafe("Pass it as a list of one item.", wrap(argument, "[", "]")));
  return fixes;
}

/** Terraform 0.15 removed `list()` and `map()`. */
function removedFunctionFixes({ name, arguments: items, ...span }: Call): Fix[] {
  const texts = items.map(textOf);
  if (name === "list") return [safe("Write the list in brackets.", rewrite(span, `tolist([${texts.join(", ")}])`))];
  if (name !== "map" || items.length % 2 !== 0) return [];
  const keyOf = (at: number): string => (items[at]?.kind === "template" ? (texts[at] ?? "") : `(${texts[at] ?? ""})`);
  const entries = texts.flatMap((text, at) => (at % 2 === 0 ? [] : `${keyOf(at - 1)} = ${text}`));
  return [safe("Write the map in braces.", rewrite(span, `tomap({ ${entries.join(", ")} })`))];
}

const unset = (value: string): Record<string, string> => ({
  "main.tf": `
    variable "job" {
      type    = object({ name = optional(string), zones = optional(list(string)) })
      default = {}
    }
    output "summary" { value = ${value} }
  `,
});

export default defineRule({
  id: "terraform/invalid-argument",
  on: "terraform.error",
  severity: "error",
  stage: "plan",
  summary: "A function that does not exist, or is given arguments that it refuses.",
  why: "`terraform validate` treats the root's variables as unknown, so a function first sees its real arguments during the plan.",
  evidence: [MANUAL.functionCalls],

  *check(failure) {
    const fault = faultIn(failure, "argument", "argument-count", "unknown-function");
    if (!fault) return;
    const { problem, error, report } = fault;
    const { call } = problem;
    if (call.name === "list" || call.name === "map") {
      if (mayPredate(failure.instance.module.versions, "0.15.0")) return;
      yield {
        ...report,
        message: `Terraform 0.15 removed ${code(`${call.name}()`)}.`,
        fixes: removedFunctionFixes(call),
      };
    } else if (problem.kind === "unknown-function") {
      const intended = nearest(call.name, functionNames());
      yield {
        ...report,
        // A name that is like none of ours may be a function of a newer release.
        severity: intended === undefined ? "warning" : "error",
        message: error.message + didYouMean(intended),
        fixes: intended === undefined ? [] : [unsafe(`Call ${code(intended)}.`, [replace(call.nameSpan, intended)])],
      };
    } else if (problem.kind === "argument-count") yield { ...report, message: `The ${error.message}.` };
    else if (!NETWORK_FUNCTIONS.has(call.name)) {
      const index = problem.index ?? 0;
      const value = problem.values[index];
      const given = value && problem.index !== undefined ? ` is given ${shown(value)}, and` : "";
      yield {
        ...report,
        proof: value,
        message: `${code(`${call.name}()`)}${given} fails: ${error.message.replace(/\.$/, "")}.${whyNull(value)}`,
        fixes: [
          ...defaultFixes(problem.values[index], failure.instance),
          ...argumentFixes(call, problem.values, index),
        ],
      };
    }
  },

  examples: {
    fails: [
      {
        files: { "main.tf": `output "tags" { value = merge([for team in ["a", "b"] : { (team) = true }]) }` },
        fixed: { "main.tf": `output "tags" { value = merge([for team in ["a", "b"] : { (team) = true }]...) }` },
      },
      {
        files: { "main.tf": `output "size" { value = lenght("abc") }` },
        fixed: { "main.tf": `output "size" { value = length("abc") }` },
      },
      {
        files: { "main.tf": `output "zone" { value = element(toset(["a", "b"]), 0) }` },
        fixed: { "main.tf": `output "zone" { value = element(tolist(toset(["a", "b"])), 0) }` },
      },
      { files: unset("length(var.job.zones)"), fixed: unset("length(coalesce(var.job.zones, []))") },
      { files: unset('coalesce(var.job.name, "")'), fixed: unset('(var.job.name == null ? "" : var.job.name)') },
      { files: unset('join("-", ["a", var.job.name])'), fixed: unset('join("-", compact(["a", var.job.name]))') },
    ],
    passes: [
      { "main.tf": `output "port" { value = try(tonumber("none"), 80) }` },
      { "main.tf": `locals { zones = "REPLACE_ME" }\noutput "zone" { value = element(local.zones, 0) }` },
    ],
  },
});
