import { explainOperand } from "../hcl/explain-operand.ts";
import { defineRule } from "../rule.ts";
import { defaultFixes, faultIn } from "./shared/failure.ts";

export default defineRule({
  id: "terraform/invalid-operand",
  on: "hcl.error",
  severity: "error",
  stage: "plan",
  summary: "A null or a value of the wrong type in an operator, a condition, a key or a `for`.",
  why: "Terraform has no truthiness: a condition must be a bool, arithmetic takes numbers, a `for` takes a collection, and none of them takes null.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/operators"],

  *check(failure) {
    const fault = faultIn(failure, "operand");
    if (!fault) return;
    const { fixes = [], ...explanation } = explainOperand(fault);
    yield { ...fault.report, ...explanation, fixes: [...defaultFixes(fault.problem.value, fault.instance), ...fixes] };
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
    defers: [
      { files: { "main.tf": `output "o" { value = true ? [1] : 0 }` }, rule: "terraform/inconsistent-conditional" },
    ],
  },
});
