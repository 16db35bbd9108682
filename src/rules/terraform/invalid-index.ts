import { explainIndex } from "../hcl/explain-index.ts";
import { defineRule, type Files } from "../rule.ts";
import { faultIn, instancesIndexed } from "./shared/failure.ts";
import { onlyInstanceFixes } from "./shared/instances.ts";

const SIZES = {
  "main.tf": `
    variable "environment" { type = string }
    output "size" { value = { dev = "small", prod = "large" }[var.environment] }
  `,
};

const reading = (value: string): Files => ({
  "main.tf": `
    variable "zones" { type = set(string) }
    resource "terraform_data" "nat" { count = 0 }
    output "first" { value = ${value} }
  `,
});

export default defineRule({
  id: "terraform/invalid-index",
  on: "hcl.error",
  severity: "error",
  stage: "plan",
  summary: "An index that is out of range, a key that is not in the map, or an index on a set.",
  why: "An index must name an element that exists. When the key or the collection comes from a root variable, only the plan finds out.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/types"],

  *check(failure, project) {
    const fault = faultIn(failure, "index");
    if (!fault || instancesIndexed(fault)) return;
    const { fixes = [], ...explanation } = explainIndex(fault, project);
    const inModule = onlyInstanceFixes(fault.problem.expression, fault.instance.module);
    yield { ...fault.report, ...explanation, fixes: [...inModule, ...fixes] };
  },

  examples: {
    fails: [
      {
        files: { ...SIZES, "terraform.tfvars": `environment = "production"` },
        fixed: { "terraform.tfvars": `environment = "prod"` },
      },
      { files: reading("var.zones[0]"), fixed: reading("tolist(var.zones)[0]") },
    ],
    passes: [SIZES, { ...SIZES, "terraform.tfvars": `environment = "dev"` }],
    defers: [{ files: reading("terraform_data.nat[0].id"), rule: "terraform/missing-instance" }],
  },
});
