import { expect, test } from "vitest";
import { check } from "../support/check.ts";

const STACK = "live/terragrunt.stack.hcl";
const APP = "units/app/terragrunt.hcl";
const SOURCE = 'terraform { source = "${get_repo_root()}/modules/app" }\n';
const CATALOGUE = {
  "live/root.hcl": `inputs = { owner = "platform" }`,
  [APP]: `${SOURCE}include "root" { path = find_in_parent_folders("root.hcl") }\ninputs = { zones = values.zones }`,
  "modules/app/main.tf": `variable "owner" {}\nvariable "zones" { type = list(string) }\noutput "owner" { value = var.owner }`,
};

const member = (type, name, values, more = "") =>
  `${type} "${name}" {\n source = "\${get_repo_root()}/${type}s/${name}"\n path = "${name}"\n values = ${values}\n${more}}\n`;
const faults = async (files) =>
  (await check({ ...CATALOGUE, ...files })).map(({ rule, file, line }) => `${rule} ${file}:${line}`);

test.each([
  [`{ zones = ["a"] }`, []],
  [`{ zones = { a = 1 } }`, [`terraform/wrong-type ${STACK}:4`]],
  [`{ size = 1 }`, [`terragrunt/undeclared-reference ${APP}:3`]],
  [`jsondecode(get_env("VALUES"))`, []],
])("a unit is evaluated with the values %s", async (values, expected) => {
  expect(await faults({ [STACK]: member("unit", "app", values) })).toEqual(expected);
});

test("values are written to a file, where a set becomes a tuple", async () => {
  const app = `${SOURCE}inputs = { owner = values.zones[0], zones = [] }`;
  expect(await faults({ [STACK]: member("unit", "app", `{ zones = toset(["a"]) }`), [APP]: app })).toEqual([]);
});

test("values pass through a nested stack", async () => {
  const files = {
    [STACK]: member("stack", "service", "{ places = { a = 1 } }"),
    "stacks/service/terragrunt.stack.hcl": member("unit", "app", "{ zones = values.places }"),
  };
  expect(await faults(files)).toEqual([`terraform/wrong-type ${STACK}:4`]);
});

test("a unit depends on another of its stack", async () => {
  const files = {
    [STACK]: member("unit", "app", `{ zones = ["a"] }`) + member("unit", "web", `{ app = "../app" }`),
    "units/web/terragrunt.hcl": `${SOURCE}dependency "app" { config_path = values.app }
      inputs = { zones = [], owner = dependency.app.outputs.ownr }`,
  };
  expect(await faults(files)).toEqual(["terragrunt/undeclared-output units/web/terragrunt.hcl:3"]);
});

test.each([
  ["a setting changes what is generated", { [STACK]: member("unit", "app", "{}", "autoinclude {}\n") }],
  [
    "the stack is meant for another place",
    { "stacks/a/terragrunt.stack.hcl": member("unit", "app", "{ zones = [] }") },
  ],
  ["the source is missing", { [STACK]: member("unit", "absent", "{}") }],
  [
    "a stack holds itself",
    { [STACK]: member("stack", "loop", "{}"), "stacks/loop/terragrunt.stack.hcl": member("stack", "loop", "{}") },
  ],
])("nothing is reported where %s", async (_, files) => {
  expect(await faults(files)).toEqual([]);
});
