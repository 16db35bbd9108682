import { outOfRange } from "../hcl/explain-call.ts";
import { defineRule, type Files } from "../rule.ts";
import { faultIn } from "./shared/failure.ts";

const network = (range: string): Files => ({
  "main.tf": `
    variable "range" { type = string }
    output "subnets" {
      value = [for index in range(3) : cidrsubnet(var.range, 8, index)]
    }
  `,
  "terraform.tfvars": `range = "${range}"`,
});

export default defineRule({
  id: "terraform/cidr-out-of-range",
  on: "hcl.error",
  severity: "error",
  stage: "plan",
  summary: "CIDR arithmetic that does not fit the range that it is given.",
  why: "`cidrsubnet` fails when the new prefix is longer than the address, or when the subnet's number needs more bits than were added. `cidrhost` fails on a host outside the range.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/cidrsubnet"],

  *check(failure) {
    const fault = faultIn(failure, "argument");
    const explanation = fault && outOfRange(fault);
    if (explanation) yield { ...fault.report, ...explanation };
  },

  examples: {
    fails: [{ files: network("10.99.0.0/26") }],
    passes: [
      { "main.tf": `locals { range = "REPLACE_ME" }\noutput "first" { value = cidrsubnet(local.range, 8, 0) }` },
      network("10.99.0.0/16"),
    ],
    defers: [
      {
        files: { "main.tf": `output "o" { value = cidrsubnet("10.99.0.0/16", 8) }` },
        rule: "terraform/invalid-argument",
      },
    ],
  },
});
