import { code, shown } from "../../values/prose.ts";
import { defineRule } from "../rule.ts";
import { faultIn } from "./shared/failure.ts";

export const NETWORK_FUNCTIONS = new Set(["cidrsubnet", "cidrsubnets", "cidrhost", "cidrnetmask"]);

const network = (range: string): Record<string, string> => ({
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
  on: "terraform.error",
  severity: "error",
  stage: "plan",
  summary: "CIDR arithmetic that does not fit the range that it is given.",
  why: "`cidrsubnet` fails when the new prefix is longer than the address, or when the subnet's number needs more bits than were added. `cidrhost` fails on a host outside the range.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/cidrsubnet"],

  *check(failure) {
    const fault = faultIn(failure, "argument");
    if (!fault || !NETWORK_FUNCTIONS.has(fault.problem.call.name)) return;
    const { call, values } = fault.problem;
    yield {
      ...fault.report,
      at: call,
      proof: values[0],
      message: `${code(`${call.name}()`)} is given ${values.map(shown).join(", ")}, and fails: ${fault.error.message}.`,
    };
  },

  examples: {
    fails: [{ files: network("10.99.0.0/26") }],
    passes: [network("10.99.0.0/16")],
  },
});
