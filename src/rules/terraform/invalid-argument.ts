import type { Call } from "../../hcl/ast.ts";
import { kindOf } from "../../hcl/operands.ts";
import { replace } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { functionNames } from "../../terraform/functions/index.ts";
import { mayPredate } from "../../terraform/versions.ts";
import { code, didYouMean, shown } from "../../values/prose.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import { argumentFixes } from "../hcl/call-fixes.ts";
import { undecodable } from "../hcl/explain-call.ts";
import { whyNull } from "../hcl/nulls.ts";
import { defineRule, type Fix } from "../rule.ts";
import { graded } from "../shared/certainty.ts";
import { safe, unsafe } from "../shared/fixes.ts";
import { NETWORK_FUNCTIONS } from "./cidr-out-of-range.ts";
import { defaultFixes, faultIn } from "./shared/failure.ts";

/** Terraform 0.15 removed `list()` and `map()`. */
function removedFunctionFixes({ name, arguments: items, ...span }: Call): Fix[] {
  const texts = items.map(textOf);
  if (name === "list") return [safe("Write the list in brackets.", [replace(span, `tolist([${texts.join(", ")}])`)])];
  if (name !== "map" || items.length % 2 !== 0) return [];
  const keyOf = (at: number): string => (items[at]?.kind === "template" ? (texts[at] ?? "") : `(${texts[at] ?? ""})`);
  const entries = texts.flatMap((text, at) => (at % 2 === 0 ? [] : `${keyOf(at - 1)} = ${text}`));
  return [safe("Write the map in braces.", [replace(span, `tomap({ ${entries.join(", ")} })`)])];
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
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/function-calls"],

  *check(failure, project) {
    const fault = faultIn(failure, "argument", "argument-count", "unknown-function");
    if (!fault) return;
    const { problem, error, report } = fault;
    const { call } = problem;
    const inDocument = undecodable(problem);
    if (inDocument) yield { ...report, ...inDocument };
    else if (call.name === "list" || call.name === "map") {
      if (mayPredate(failure.instance.module.versions, "0.15.0")) return;
      yield {
        ...report,
        message: `Terraform 0.15 removed ${code(`${call.name}()`)}.`,
        fixes: removedFunctionFixes(call),
      };
    } else if (problem.kind === "unknown-function") {
      const intended = suggestName(call.name, functionNames(), "letters");
      yield {
        ...report,
        // A name that is like none of ours may be a function of a newer release.
        ...graded(intended === undefined ? "warning" : "error", report.title),
        message: error.message + didYouMean(intended),
        fixes: intended === undefined ? [] : [unsafe(`Call ${code(intended)}.`, [replace(call.nameSpan, intended)])],
      };
    } else if (problem.kind === "argument-count") yield { ...report, message: `The ${error.message}.` };
    else if (!NETWORK_FUNCTIONS.has(call.name)) {
      const index = problem.index ?? 0;
      const value = problem.values[index];
      const given =
        value && problem.index !== undefined
          ? ` is given ${value.kind === "unknown" && value.type.kind !== "any" ? kindOf(value) : shown(value)}, and`
          : "";
      yield {
        ...report,
        proof: value,
        message: `${code(`${call.name}()`)}${given} fails: ${error.message.replace(/\.$/, "")}.${whyNull(value)}`,
        fixes: [
          ...defaultFixes(problem.values[index], failure.instance),
          ...argumentFixes(call, problem.values, index, project, failure.instance.module),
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
      { files: unset('values(["a"])[0]'), fixed: unset('["a"][0]') },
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
