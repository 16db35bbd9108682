import type { Expression } from "../../hcl/ast.ts";
import { asReference, descendantsOf } from "../../hcl/walk.ts";
import { replace, wrap } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { shown } from "../../values/prose.ts";
import { familyOf } from "../../values/unify.ts";
import { typeOf, type Value } from "../../values/value.ts";
import { emptyFixes, nullFixes, whyNull } from "../hcl/nulls.ts";
import { asTerm } from "../hcl/rewrite.ts";
import { defineRule, type Fix } from "../rule.ts";
import { safe, unsafe } from "../shared/fixes.ts";
import { defaultFixes, faultIn } from "./shared/failure.ts";

function operandFixes(operand: Expression, value: Value, whole: Expression): Fix[] {
  const nodes = descendantsOf(whole);
  if (nodes.some((node) => node.kind === "object" && node.entries.some(({ key }) => key === operand)))
    return asReference(operand) ? [unsafe("Use the value of the reference as the key.", wrap(operand, "("))] : [];
  const chain = nodes.find((node) => node.kind === "binary" && node.left === operand && /^[<>]/.test(node.operator));
  if (chain && operand.kind === "binary" && /^[<>]/.test(operand.operator))
    return [safe("Make it two comparisons.", wrap(operand, "", ` && ${textOf(operand.right)}`))];
  const isTest = nodes.some((node) => node.kind === "conditional" && node.condition === operand);
  if (value.kind === "null") {
    const asFalse = isTest ? [unsafe("Take a null as false.", wrap(operand, "coalesce(", ", false)"))] : [];
    return [...nullFixes(value), ...emptyFixes(operand, value), ...asFalse];
  }
  const type = typeOf(value);
  if (isTest && type.kind === "number")
    return [unsafe("Test that it is not zero.", [replace(operand, `${asTerm(operand)} != 0`)])];
  if (isTest && (familyOf(type) === "sequence" || type.kind === "map"))
    return [unsafe("Test that it is not empty.", [replace(operand, `length(${textOf(operand)}) > 0`)])];
  return [];
}

export default defineRule({
  id: "terraform/invalid-operand",
  on: "terraform.error",
  severity: "error",
  stage: "plan",
  summary: "A null or a value of the wrong type in an operator, a condition, a key or a `for`.",
  why: "Terraform has no truthiness: a condition must be a bool, arithmetic takes numbers, a `for` takes a collection, and none of them takes null.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/operators"],

  *check(failure) {
    const fault = faultIn(failure, "operand");
    if (!fault) return;
    const { expression, value } = fault.problem;
    const detail =
      value.kind === "null" ? whyNull(value) : value.kind === "unknown" ? "" : ` The value is ${shown(value)}.`;
    yield {
      ...fault.report,
      proof: value,
      message: fault.error.message + detail,
      fixes: [...defaultFixes(value, failure.instance), ...operandFixes(expression, value, fault.whole)],
    };
  },

  examples: {
    fails: [
      {
        files: {
          "main.tf": `
            variable "zones" { type = list(string) }
            output "mode" { value = var.zones ? "zonal" : "regional" }
          `,
        },
        fixed: {
          "main.tf": `
            variable "zones" { type = list(string) }
            output "mode" { value = length(var.zones) > 0 ? "zonal" : "regional" }
          `,
        },
      },
      {
        files: { "main.tf": `variable "size" { type = number }\noutput "fits" { value = 1 <= var.size <= 9 }` },
        fixed: {
          "main.tf": `variable "size" { type = number }\noutput "fits" { value = 1 <= var.size && var.size <= 9 }`,
        },
      },
    ],
    passes: [{ "main.tf": `output "next" { value = "true" ? "10" + 1 : 0 }` }],
  },
});
