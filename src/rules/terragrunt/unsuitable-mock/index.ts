import { textOf } from "../../../source/span.ts";
import { code, shown } from "../../../values/prose.ts";
import { defineRule } from "../../rule.ts";
import { network, onNetwork, project, unit } from "../shared/examples.ts";
import { mockFixes } from "./fixes.ts";

const SUBNETS = `variable "subnets" { type = list(string) }`;
const READS_SUBNETS = "inputs = { subnets = dependency.network.outputs.subnets }";
const VPC = `variable "vpc" { type = object({ id = string, size = number }) }`;
const READS_VPC = "inputs = { vpc = dependency.network.outputs.vpc }";
const REMOTE = { "live/network/terragrunt.hcl": `terraform { source = "tfr:///example/network/aws?version=1.0.0" }` };
const withCidr = (cidr: string): string =>
  `${onNetwork(`mock_outputs = { cidr = "${cidr}" }`)}inputs = { cidr = dependency.network.outputs.cidr }`;
const SPLITS = `variable "cidr" { type = string }\noutput "first" { value = cidrsubnet(var.cidr, 4, 0) }`;

export default defineRule({
  id: "terragrunt/unsuitable-mock",
  on: "terragrunt.rejected-mock",
  severity: "warning",
  stage: "plan",
  summary: "A mock output that the unit or its module cannot plan with.",
  why: "Until a dependency is applied, its mocks go through the same types, validations and functions as real outputs. Mocks that are not allowed for `plan` are not checked.",
  evidence: ["https://docs.gruntwork.io/discussions/knowledge-base/109"],

  *check(rejected) {
    const { dependency, mock, reason, failsAt, lacks } = rejected;
    const fault =
      lacks === undefined
        ? `Until then the mock ${shown(mock)} is used, and ${reason}.`
        : `Until then the mocks are used, and they have no ${code(lacks)}.`;
    yield {
      at: lacks === undefined ? mock : failsAt,
      about: `${dependency.name} ${lacks ?? textOf(failsAt)}`,
      title: `This unit is likely to fail its plan until ${code(dependency.name)} is applied.`,
      message: fault,
      related: [
        {
          span: lacks === undefined ? failsAt : mock.origin.span,
          label: lacks === undefined ? "the plan stops here" : "the mocks",
        },
      ],
      fixes: mockFixes(rejected),
    };
  },

  examples: {
    fails: [
      {
        files: { ...project(onNetwork(`mock_outputs = { subnets = "mock" }`) + READS_SUBNETS, SUBNETS), ...REMOTE },
        fixed: unit(onNetwork(`mock_outputs = { subnets = ["mock"] }`) + READS_SUBNETS),
      },
      {
        files: { ...project(onNetwork(`mock_outputs = { vpc = { id = "mock" } }`) + READS_VPC, VPC), ...REMOTE },
        fixed: unit(onNetwork(`mock_outputs = { vpc = { id = "mock", size = 1 } }`) + READS_VPC),
      },
      { files: { ...project(withCidr("mock"), SPLITS), ...REMOTE } },
      {
        files: { ...project(withCidr("mock"), SPLITS), ...network(`output "cidr" { value = "10.7.0.0/16" }`) },
        fixed: unit(withCidr("10.7.0.0/16")),
      },
    ],
    passes: [
      { ...project(withCidr("10.0.0.0/16"), SPLITS), ...REMOTE },
      {
        ...project(
          onNetwork(`mock_outputs = { subnets = "mock" }`, `mock_outputs_allowed_terraform_commands = ["validate"]`) +
            READS_SUBNETS,
          SUBNETS,
        ),
        ...REMOTE,
      },
      {
        ...project(onNetwork(`mock_outputs = { subnets = "mock" }`) + READS_SUBNETS, SUBNETS),
        ...REMOTE,
        "prod/terragrunt.stack.hcl": `unit "app" {\n  source = "git::https://example.com/infra.git//live/app"\n  path = "app"\n}`,
      },
    ],
  },
});
