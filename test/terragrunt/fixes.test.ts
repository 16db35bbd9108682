import { expect, test } from "vitest";
import { check } from "../support/check.ts";

const SOURCE = `terraform { source = "../../module" }\n`;
const include = (name: string, settings = "") =>
  `include "${name}" {\n  path = find_in_parent_folders("${name}.hcl")\n  ${settings}\n}\n`;
const project = (unit: string, module: string, others: Record<string, string> = {}) => ({
  "live/app/terragrunt.hcl": SOURCE + unit,
  "module/main.tf": module,
  ...others,
});
const NETWORK = { "live/network-a/terragrunt.hcl": "", "live/network-a/main.tf": `output "name" { value = "a" }` };
const DATABASE = `variable "database" { type = object({ engine = string, size = number }) }`;

test.each([
  [
    "take a value from the module's other units",
    project("inputs = { size = 5 }", `variable "size" { default = 1 }`, { "module/terraform.tfvars": "size = 9\n" }),
  ],
  [
    "bring back a list that the unit narrows",
    project(
      `${include("root")}inputs = { database = { size = 9 }, cidrs = ["10.0.0.0/8"] }`,
      `${DATABASE}\nvariable "cidrs" { type = list(string) }`,
      { "live/root.hcl": `inputs = { database = { engine = "postgres", size = 1 }, cidrs = ["0.0.0.0/0"] }` },
    ),
  ],
  [
    "move the state",
    project(include("root", `merge_strategy = "no_merge"`), `variable "owner" {}`, {
      "live/root.hcl": `remote_state {\n  backend = "local"\n  config = {}\n}\ninputs = { owner = "data" }`,
    }),
  ],
  [
    "name a unit after its dependency",
    project(`dependency "network" { config_path = "../network-a" }\ninputs = {}`, `variable "name" {}`, NETWORK),
  ],
  ["depend on a sibling", project(`dependencies { paths = ["../network-b"] }`, "locals {}", NETWORK)],
  ["change a unit of time", project("inputs = { timeout_days = 2 }", `variable "timeout_seconds" { default = 1 }`)],
  ["create what was to be used", project("inputs = { use_vpc = true }", `variable "create_vpc" { default = false }`)],
  [
    "escape text that has another use",
    project(
      `locals { format = "%%{time}" }\ninputs = { one = local.format, all = [local.format] }`,
      `variable "one" {}\nvariable "all" { type = list(string) }`,
    ),
  ],
  [
    "deploy a made-up mock",
    project(
      `dependency "network" {\n  config_path = "../network-a"\n  skip_outputs = true\n  mock_outputs = { id = "a" }\n}\ninputs = { zone = dependency.network.outputs.name }`,
      `variable "zone" {}`,
      NETWORK,
    ),
  ],
])("no fix is offered that would %s", async (_, files) => {
  expect((await check(files)).map(({ fix }) => fix?.description)).toEqual([undefined]);
});

test.each([
  [`${include("root")}${include("env")}inputs = { zone = local.zone }`, "Read it as `include.env.locals.zone`."],
  [`${include("root")}inputs = { zone = include.env.locals.zone }`, "Refer to `include.root`."],
])("a choice between includes is inferred: %s", async (unit, description) => {
  const parents = { "live/root.hcl": `locals { zone = "a" }`, "live/env.hcl": `locals { zone = "b" }` };
  const findings = await check(project(unit, `variable "zone" {}`, parents));
  expect(findings.map(({ fix }) => fix)).toMatchObject([{ safety: "unsafe", description }]);
});

test("one unit's numbers do not settle the type of a collection", async () => {
  const findings = await check(project("inputs = { ids = [1, 2] }", `variable "ids" {}`));
  expect(findings.map(({ fix }) => fix?.description)).toEqual(["Declare the variable as `any`."]);
});
