import { describe, expect, test } from "vitest";
import { createEngine } from "../../src/product.ts";
import { childrenFrom, TreeWorkspace } from "../../src/source/tree.ts";
import { check } from "../support/check.ts";

const APP = "live/app/terragrunt.hcl";
const SOURCE = `terraform { source = "../../modules/app" }\n`;
const rules = async (files) => (await check(files)).map(({ rule, file }) => `${rule} ${file}`);

describe("a required variable that the unit does not set", () => {
  const FILES = {
    [APP]: `${SOURCE}inputs = { name = "app" }`,
    "modules/app/main.tf": `variable "name" {}\nvariable "image" {}`,
  };
  const IGNORED = { ".gitignore": "*.tfvars\n" };
  const MISSING = [`terragrunt/missing-input ${APP}`];

  test.each([
    ["a command in its README", { "live/app/README.md": "```sh\nexport TF_VAR_image=base\n```" }],
    ["a sample of a script", { "set_env.sh.sample": "export TF_VAR_image=base" }],
    ["a sample of a variable file", { "live/app/prod.example.tfvars": `image = "base"` }],
    ["a pipeline", { "ci/Jenkinsfile.deploy": `sh "terragrunt plan -var-file=$VALUES"` }],
    ["a variable file that a script writes", { "deploy.sh": "render > live/app/terraform.tfvars\n" }],
  ])("may come from %s", async (_, files) => {
    expect(await rules({ ...FILES, ...files })).toEqual([]);
  });

  test("is withheld where git ignores variable files, unless another unit of the module has it as an input", async () => {
    const severities = async (files) =>
      (await check({ ...FILES, ...IGNORED, ...files })).map(({ severity }) => severity);
    const peer = { "live/other/terragrunt.hcl": `${SOURCE}inputs = { name = "other", image = "base" }` };
    expect(await severities({})).toEqual([]);
    expect(await severities(peer)).toEqual(["warning"]);
  });

  test.each([
    ["a script that sets another", { "set_env.sh.sample": "export TF_VAR_region=eu" }],
    ["another unit's sample", { "live/other/terraform.tfvars.example": `image = "base"` }],
    ["a sentence", { "README.md": "Never pass -var-file to terragrunt, nor set TF_VAR_image." }],
    ["a comment in a script", { "deploy.sh": "# TF_VAR_image=base\nterragrunt apply" }],
    ["another root's script", { "dns/main.tf": "locals {}", "dns/run.sh": "TF_VAR_image=base terraform apply" }],
    [
      "a script for another root",
      { "dns/main.tf": "locals {}", "run.sh": "cd dns\nTF_VAR_image=base terraform apply" },
    ],
  ])("is not excused by %s", async (_, files) => {
    expect(await rules({ ...FILES, ...files })).toEqual(MISSING);
  });

  test("is expected of a root module that gets no inputs at all", async () => {
    const root = { "live/app/main.tf": FILES["modules/app/main.tf"] };
    expect(await rules({ ...root, [APP]: "locals {}" })).toEqual([]);
    expect(await rules({ ...root, [APP]: `inputs = { name = "app" }` })).toEqual(MISSING);
  });
});

describe("a file that is not there", () => {
  const READS = `${SOURCE}locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }`;
  const FILES = { [APP]: READS, "modules/app/main.tf": "locals {}" };

  test.each([
    { "live/env.hcl.example": "locals {}" },
    { "live/env.sample.hcl": "locals {}" },
    { "deploy.sh": `cat > "$ROOT/env.hcl" <<END\nEND\n` },
    { "README.md": "```\ncp defaults/base.hcl live/env.hcl\n```\n" },
  ])("may be made as %o shows, unless its peers are committed", async (files) => {
    expect(await rules({ ...FILES, ...files })).toEqual([]);
    expect(await rules({ ...FILES, ...files, "live/prod/env.hcl": "locals {}" })).toEqual([
      `terragrunt/missing-path ${APP}`,
    ]);
  });

  test("says nothing about a unit of a catalogue that no stack uses yet", async () => {
    const files = {
      "live/env.hcl": "locals {}",
      "live/terragrunt.stack.hcl": `unit "used" {\n source = "../units/used"\n path = "used"\n}`,
      "units/used/terragrunt.hcl": READS,
      "units/spare/terragrunt.hcl": READS,
      "other/app/terragrunt.hcl": READS,
    };
    expect(await rules({ ...files, "modules/app/main.tf": "locals {}" })).toEqual([
      "terragrunt/missing-path other/app/terragrunt.hcl",
    ]);
  });

  test("may be a unit that a stack generates beside its own file", async () => {
    const stack = `unit "db" {\n source = "git::https://example.com/units//db"\n path = "db"\n no_dot_terragrunt_stack = true\n}`;
    const files = { ...FILES, [APP]: `${SOURCE}dependency "db" { config_path = "../db" }` };
    expect(await rules(files)).toEqual([`terragrunt/missing-path ${APP}`]);
    expect(await rules({ ...files, "live/terragrunt.stack.hcl": stack })).toEqual([]);
  });
});

test.each(["backend.tf.json", "values.auto.tfvars.json"])("a generated %s is no syntax error", async (path) => {
  const generate = `generate "it" {\n path = "${path}"\n if_exists = "overwrite"\n contents = jsonencode({})\n}`;
  expect(await rules({ [APP]: SOURCE + generate, "modules/app/main.tf": "locals {}" })).toEqual([]);
});

test("a file that only passes on an include, with no code to run, is no unit", async () => {
  const files = {
    "live/root.hcl": `locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }`,
    "live/terragrunt.hcl": `include "root" { path = "root.hcl" }`,
  };
  expect(await rules(files)).toEqual([]);
  expect(await rules({ ...files, "live/main.tf": "locals {}" })).toEqual(["terragrunt/missing-path live/root.hcl"]);
});

test("a name that is used beside an undeclared one is not what that was meant for", async () => {
  const fixFor = async (groups) => {
    const unit = `${SOURCE}locals { group = "a" }\ninputs = { groups = ${groups} }`;
    return (await check({ [APP]: unit, "modules/app/main.tf": `variable "groups" { type = list(string) }` }))[0].fix;
  };
  expect(await fixFor("[local.group_id]")).toBeDefined();
  expect(await fixFor("[local.group, local.group_id]")).toBeUndefined();
});

describe("what lies in a submodule", () => {
  const TEXTS = {
    ".gitmodules": `[submodule "shared"]\r\n\tpath = shared code\r\n`,
    "shared code/.gitmodules": "path = inner",
    [APP]: `terraform { source = "../../shared code/inner/app" }
      locals { region = read_terragrunt_config("../../shared code/inner/env.hcl", { locals = {} }).locals.region }`,
  };
  const MISSING = ["terragrunt/missing-path", "terragrunt/undeclared-reference"];

  test.each([
    ["in a tree from git", { "shared code": "submodule" }, []],
    ["in a checkout without it", { "shared code": "directory" }, []],
    ["in a copy without its directory", {}, []],
    ["in a checkout without the one inside it", { "shared code/.gitmodules": "file" }, []],
    ["in a checkout with it", { "shared code/inner/README": "file" }, MISSING],
  ])("%s", async (_, nodes, expected) => {
    const workspace = new TreeWorkspace({
      children: childrenFrom(Object.entries({ [APP]: "file", ".gitmodules": "file", ...nodes })),
      size: () => 0,
      bytes: (path) => Buffer.from(TEXTS[path] ?? ""),
    });
    expect((await createEngine().check(workspace)).findings.map(({ rule }) => rule)).toEqual(expected);
  });
});

test.each([
  ["live/.skel/app", []],
  ["infra/env-tmpl/app", []],
  ["infra/account-template/app", []],
  ["live/_deprecated/app", []],
  ["live/legal/hold", ["terragrunt/missing-path live/legal/hold/terragrunt.hcl"]],
  ["live/dev/web-template", ["terragrunt/missing-path live/dev/web-template/terragrunt.hcl"]],
  ["live/skelter/app", ["terragrunt/missing-path live/skelter/app/terragrunt.hcl"]],
])("a parent file is needed unless the unit is a skeleton or parked: %s", async (directory, expected) => {
  const unit = `${SOURCE.replace("../", "../../")}include { path = find_in_parent_folders("account.hcl") }`;
  expect(await rules({ [`${directory}/terragrunt.hcl`]: unit, "modules/app/main.tf": "locals {}" })).toEqual(expected);
});

describe("a directory that a unit waits for", () => {
  const waiting = (more = "") => ({
    "parts/app/terragrunt.hcl": `dependencies { paths = ["../network"] }\n${more}`,
    "parts/app/main.tf": "locals {}",
  });
  const MISSING = ["terragrunt/missing-path parts/app/terragrunt.hcl"];

  test.each([
    ["is missing", waiting(), MISSING],
    ["is missing once, though two blocks name it", waiting(`dependency "a" { config_path = "../network" }`), MISSING],
    ["need hold no unit", { ...waiting(), "parts/network/README.md": "" }, []],
  ])("%s", async (_, files, expected) => {
    expect(await rules(files)).toEqual(expected);
  });
});

test.each([
  ["retenton", "", [`terragrunt/undeclared-input ${APP}`]],
  ["retenton", "locals { days = var.retenton }", []],
  ["retentions", "", []],
  ["owner", "", []],
])("beside generated code that cannot be seen, only a plain slip is reported: %s %s", async (name, code, expected) => {
  const generate = `generate "more" {\n path = "more.tf"\n if_exists = "overwrite"\n contents = get_env("MORE")\n}`;
  const files = {
    [APP]: `${SOURCE}${generate}\ninputs = { ${name} = 7 }`,
    "modules/app/main.tf": `variable "retention" { default = 1 }\n${code}`,
  };
  expect(await rules(files)).toEqual(expected);
});

test.each([
  ["env:\n  TF_VAR_port: ${{ secrets.PORT }}\nrun: terragrunt apply", []],
  ["env:\n  # TF_VAR_port: 80\n  TF_VAR_ports: 80\nrun: terragrunt apply", [`terraform/wrong-type ${APP}`]],
  ["env:\n  TF_VAR_port: 80\nrun: terraform apply", [`terraform/wrong-type ${APP}`]],
])("an input counts unless a workflow that runs Terragrunt overrides it: %j", async (workflow, expected) => {
  const files = {
    [APP]: `${SOURCE}inputs = { port = "none" }`,
    "modules/app/main.tf": `variable "port" { type = number }`,
    ".github/workflows/apply.yml": workflow,
  };
  expect(await rules(files)).toEqual(expected);
});

describe("a file that a module reads from its working directory", () => {
  const FILES = {
    "modules/app/main.tf": `output "task" { value = file("tasks/web.json") }`,
    "live/other/terragrunt.hcl": `terraform { source = "github.com/example/infra//modules/app?ref=v1" }`,
    "live/other/tasks/web.json": "{}",
  };

  test("may lie beside a unit that names a release of the module", async () => {
    expect(await rules(FILES)).toEqual([]);
  });

  test("is missing for a unit that is seen to lack it", async () => {
    expect(await rules({ ...FILES, [APP]: SOURCE })).toEqual(["terraform/missing-file modules/app/main.tf"]);
  });
});

test.each([
  ["local.env.locals.name", []],
  ["local.name", ["terragrunt/undeclared-reference hold/app/terragrunt.hcl"]],
])("a parked unit is blamed only for what would fail anywhere: %s", async (name, expected) => {
  const files = {
    "env.hcl": "locals {}",
    "hold/app/terragrunt.hcl": `${SOURCE}inputs = { name = ${name} }
      locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }`,
    "modules/app/main.tf": `variable "name" {}`,
  };
  expect(await rules(files)).toEqual(expected);
});
