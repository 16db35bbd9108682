import type { Reference } from "../../hcl/walk.ts";
import { explainConditional } from "../hcl/explain-conditional.ts";
import { defineRule, type Files } from "../rule.ts";
import { faultIn } from "./shared/failure.ts";

const schedules = (otherwise: string): Files => ({
  "main.tf": `
    variable "enabled" { type = bool }
    variable "schedules" { type = map(string) }
    resource "terraform_data" "schedule" {
      for_each = var.enabled ? var.schedules : ${otherwise}
    }
  `,
});

const output = (value: string): Files => ({ "main.tf": `output "o" { value = ${value} }` });

export default defineRule({
  id: "terraform/inconsistent-conditional",
  on: "hcl.error",
  severity: "error",
  stage: "plan",
  summary: "A conditional whose two results have no type in common.",
  why: "Terraform converts both results to one type before it picks, so a mismatch fails whichever branch is taken.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/conditionals"],

  *check(failure) {
    const fault = faultIn(failure, "branches");
    if (!fault) return;
    const { variables } = fault.instance.module;
    const isUntyped = ({ path: [root, name = ""] }: Reference): boolean =>
      root === "var" && variables.get(name)?.type.kind === "any";
    yield { ...fault.report, ...explainConditional(fault, isUntyped) };
  },

  examples: {
    fails: [
      { files: schedules("[]"), fixed: schedules("{}") },
      {
        files: output(`true ? { size = 1, zones = ["a"] } : {}`),
        fixed: output(`{ for key, value in { size = 1, zones = ["a"] } : key => value if true }`),
      },
      {
        files: {
          "main.tf": `
            variable "job" { type = object({ size = number }) }
            output "o" { value = var.job != null ? { size = var.job.size, zones = ["a"] } : {} }
          `,
        },
      },
    ],
    passes: [schedules("{}"), output(`true ? { size = 1 } : {}`)],
    defers: [{ files: output(`{ size = 1 } ? 1 : 0`), rule: "terraform/invalid-operand" }],
  },
});
