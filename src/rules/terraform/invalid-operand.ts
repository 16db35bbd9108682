import { explainOperand } from "../hcl/explain-operand.ts";
import { defineRule, type Files } from "../rule.ts";
import { defaultFixes, faultIn } from "./shared/failure.ts";

const choosing = (test: string): Files => ({
  "main.tf": `
    variable "zones" { type = list(string) }
    output "mode" { value = ${test} ? "zonal" : "regional" }
  `,
});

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
      { files: choosing("var.zones"), fixed: choosing("length(var.zones) > 0") },
      {
        files: choosing("1 <= length(var.zones) <= 9"),
        fixed: choosing("1 <= length(var.zones) && length(var.zones) <= 9"),
      },
    ],
    passes: [choosing('"true"'), choosing('"10" + 1 > 5')],
    defers: [{ files: choosing("true ? [1] : false"), rule: "terraform/inconsistent-conditional" }],
  },
});
