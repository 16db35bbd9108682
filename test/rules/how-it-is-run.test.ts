import { describe, expect, test } from "vitest";
import { alarms, check, fixed } from "../support/check.ts";

const INDEXING = `
  variable "ids" { default = {} }
  output "id" { value = var.ids["main"] }
`;

describe("a value that is given at the time of a run", () => {
  test("may be missing from a starter, but not from a root", async () => {
    expect(await alarms({ "templates/empty/main.tf": INDEXING })).toEqual([]);
    expect(await alarms({ "live/main.tf": INDEXING })).toHaveLength(1);
  });

  test.each(['provider "helm" {}', 'terraform {\nbackend "s3" {}\n}'])(
    "may be missing from a module under `modules/`, unless it has %s",
    async (proof) => {
      expect(await alarms({ "modules/cluster/main.tf": INDEXING })).toEqual([]);
      expect(await alarms({ "modules/cluster/main.tf": `${proof}\n${INDEXING}` })).toHaveLength(1);
    },
  );

  test.each([
    ["shop-<your_team>", 0],
    ["shop", 1],
  ])("is asked for inside %s, or is not", async (name, count) => {
    const main = `variable "name" {}\noutput "o" { value = regex("^[0-9]+$", var.name) }`;
    expect(await alarms({ "main.tf": main, "terraform.tfvars": `name = "${name}"` })).toHaveLength(count);
  });

  test.each([
    ["dummy-arn", 0],
    ["reports", 1],
  ])("replaces the default %s, or does not", async (arn, count) => {
    const main = `
      variable "role" { default = "${arn}" }
      resource "aws_iam_policy" "p" {
        policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Resource = var.role }] })
      }`;
    expect(await alarms({ "main.tf": main })).toHaveLength(count);
  });

  test("may be null in a variable file if a script passes it", async () => {
    const files = {
      "main.tf": `variable "key" {}\noutput "size" { value = length(var.key) }`,
      "terraform.tfvars": "key = null",
    };
    expect(await alarms({ ...files, "run.sh": 'terraform plan -var "key=$1"' })).toEqual([]);
    expect(await alarms({ ...files, "run.sh": 'terraform plan -var "other=$1"' })).toHaveLength(1);
  });

  test.each([
    ["# Fill these in first.\na = null\nkey = null", 0],
    ["key = null # replace with your own", 0],
    ["# Fill this in.\na = null\n\nkey = null", 1],
    ["# The key.\nkey = null", 1],
  ])("is asked for by a comment, or is not: %s", async (locals, count) => {
    const main = `locals {\n${locals}\n}\noutput "size" { value = length(local.key) }`;
    expect(await alarms({ "main.tf": main })).toHaveLength(count);
  });

  test("may be asked for by the value itself", async () => {
    const files = {
      "main.tf": `variable "on" { type = bool }`,
      "terraform.tfvars": `on = "PLEASE ENTER true or false"`,
    };
    expect(await alarms(files)).toEqual([]);
  });

  test("may be a field that the default leaves out and the validation demands of each item", async () => {
    const main = `
      variable "streams" {
        type    = map(object({ name = string, token = optional(string) }))
        default = { audit = { name = "audit" } }
        validation {
          condition     = alltrue([for stream in var.streams : stream.token != null])
          error_message = "Give each a token."
        }
      }
    `;
    expect(await alarms({ "modules/logs/main.tf": main })).toEqual([]);
    const caller = `module "logs" { source = "./modules/logs" }`;
    expect(await alarms({ "modules/logs/main.tf": main, "main.tf": caller })).toHaveLength(1);
  });

  test("may be a secret that a sample file sets", async () => {
    const files = {
      "main.tf": `
        variable "password" {
          sensitive = true
          default   = "admin"
          validation {
            condition     = length(var.password) >= 12
            error_message = "Too short."
          }
        }
      `,
    };
    expect(await alarms({ ...files, "terraform.tfvars.example": 'password = "something longer"' })).toEqual([]);
    expect(await alarms(files)).toHaveLength(1);
  });

  test("may be a consent, which only a caller can forget", async () => {
    const consent = {
      "editor/main.tf": `
        variable "accept_licence" {
          default = false
          validation {
            condition     = var.accept_licence == true
            error_message = "Accept it."
          }
        }
      `,
    };
    expect(await alarms(consent)).toEqual([]);
    expect(await alarms({ ...consent, "main.tf": `module "editor" { source = "./editor" }` })).toHaveLength(1);
  });
});

describe("a folder that is not planned as it is", () => {
  test("may be a caller for `terraform validate`, whose arguments are still checked", async () => {
    const calling = (folder: string, argument: string) => ({
      "modules/ids/main.tf": INDEXING,
      [`${folder}/ids/main.tf`]: `module "ids" {\nsource = "../../modules/ids"\n${argument} = { test = 1 }\n}`,
    });
    expect(await alarms(calling("validation", "ids"))).toEqual([]);
    expect(await alarms(calling("validation", "idz"))).toHaveLength(1);
    const fixture = { "tests/validation/ids/main.tf": INDEXING };
    expect(await alarms(fixture)).toEqual([]);
    expect(await alarms(calling("staging", "ids"))).toHaveLength(1);
  });

  test("may show one block in several forms", async () => {
    const forms = `variable "a" {}\n${[1, 2, 3].map((n) => `output "o" { value = ${n} }`).join("\n")}`;
    expect(await alarms({ "examples/main.tf": forms })).toEqual([]);
    expect(await alarms({ "live/main.tf": forms })).not.toEqual([]);
  });

  test("may get its declarations from files that a script of its own copies in", async () => {
    const files = { "jobs/a/main.tf": `output "o" { value = var.config }`, "jobs/b/main.tf": "locals {}" };
    const script = "cp ../../shared/*.tf .\nterraform plan";
    expect(await alarms({ ...files, "jobs/a/run.sh": script })).toEqual([]);
    expect(await alarms({ ...files, "jobs/b/run.sh": script })).toHaveLength(1);
  });

  test("gets from a copied file only what that declares", async () => {
    const files = {
      "shared/common.tf": `variable "config" {}`,
      "run.sh": 'cp -f "${ROOT}/shared/common.tf" "$1/common.tf"\nterraform -chdir="$1" plan',
    };
    expect(await alarms({ ...files, "jobs/a/main.tf": `output "o" { value = var.config }` })).toEqual([]);
    expect(await alarms({ ...files, "jobs/a/main.tf": `output "o" { value = var.region }` })).toHaveLength(1);
  });

  test("may have a file that is still to be rendered", async () => {
    const files = { "outputs.tf": `output "o" { value = local.name }` };
    expect(await alarms({ ...files, "main.tf.jinja": "locals { name = {{ name }} }" })).toEqual([]);
    expect(await alarms({ ...files, "backend.tf.jinja": "" })).toHaveLength(1);
  });

  test("may get a block that a script writes", async () => {
    const files = { "live/main.tf": `output "o" { value = data.terraform_remote_state.base.outputs.id }` };
    const script = (file: string) => `cat > ${file} <<EOF\ndata "terraform_remote_state" "base" {\n}\nEOF`;
    expect(await alarms({ ...files, "setup.sh": script("live/state.tf") })).toEqual([]);
    expect(await alarms({ ...files, "setup.sh": script("NOTES.md") })).toHaveLength(1);
  });

  test("may be a shelf of files to choose from, but one stray copy is a fault", async () => {
    const shelf = (...names: string[]) =>
      Object.fromEntries(names.map((name) => [`common/${name}.tf`, `variable "a" {}\nvariable "b" {}`]));
    expect(await alarms(shelf("plain", "prefixed", "short", "long"))).toEqual([]);
    expect(await alarms(shelf("variables", "variables copy"))).toHaveLength(2);
  });

  test("may hold only override files", async () => {
    expect(
      await alarms({ "ci/main_override.tf": `terraform {\nbackend "s3" {}\n}\nlocals { prefix = var.prefix }` }),
    ).toEqual([]);
  });

  test("may be an addition to its parent", async () => {
    const files = { "app/main.tf": `variable "name" {}`, "app/extra/main.tf": `output "o" { value = var.name }` };
    expect(await alarms(files)).toEqual([]);
  });
});

describe("a fault in a branch that may never be taken", () => {
  test("is a warning for a module without its index, with no fix where there is no instance", async () => {
    const findings = await check({
      "main.tf": `
        variable "create" { default = true }
        module "bucket" {
          source = "example/bucket/google"
          count  = var.create ? 1 : 0
        }
        output "name" { value = var.create ? "" : module.bucket.name }
      `,
    });
    expect(findings.map(({ severity, fix }) => [severity, fix])).toEqual([["warning", undefined]]);
  });

  test("is a warning for an output that a module lacks", async () => {
    const findings = await check({
      "main.tf": `variable "on" {}\nmodule "m" { source = "./m" }\nlocals { o = var.on ? module.m.nope : 1 }`,
      "m/main.tf": `output "id" { value = 1 }`,
    });
    expect(findings).toMatchObject([{ severity: "warning" }]);
  });

  test("is a warning for a validation that gives null for a null", async () => {
    const files = {
      "main.tf": `
        variable "size" {
          default = 4
          validation {
            condition     = var.size != null ? var.size > 0 : null
            error_message = "Too small."
          }
        }
      `,
    };
    expect(await check(files)).toMatchObject([{ severity: "warning" }]);
    expect((await fixed(files))["main.tf"]).toContain("var.size > 0 : true");
  });
});

test.each([
  ["error", 0],
  ["uper", 1],
])("a call of %s in a branch stops the plan on purpose, or does not", async (name, count) => {
  const main = `variable "both" { type = bool }\noutput "o" { value = var.both ? ${name}("Choose one.") : "a" }`;
  expect(await alarms({ "modules/m/main.tf": main })).toHaveLength(count);
});

test.each([
  ["Logs must be a list (empty for none).", 0],
  ["Logs must be a list of at least one name.", 1],
  ["Give some logs.", 1],
])("a length that cannot be negative is tested on purpose, or is not: %s", async (message, count) => {
  const validation = `validation {\ncondition = length(var.logs) >= 0\nerror_message = "${message}"\n}`;
  expect(await alarms({ "main.tf": `variable "logs" {\ntype = list(string)\n${validation}\n}` })).toHaveLength(count);
});

test.each([
  ["examples/secrets", 0],
  ["live", 1],
])("an account is left to the reader of %s, or was forgotten", async (folder, count) => {
  const main = `
    provider "aws" {}
    resource "aws_iam_policy" "p" {
      policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "iam:PassRole", Resource = "arn:aws:iam::<ACCOUNT>:role/a" }] })
    }`;
  expect(await alarms({ [`${folder}/main.tf`]: main })).toHaveLength(count);
});

test("a list with only a null is one fault", async () => {
  const main = `
    variable "secret" { default = null }
    data "aws_iam_policy_document" "d" {
      statement {
        actions   = ["secretsmanager:GetSecretValue"]
        resources = [var.secret]
      }
    }
    resource "aws_iam_policy" "p" { policy = data.aws_iam_policy_document.d.json }`;
  expect(await alarms({ "main.tf": main })).toEqual(["iam/null-in-document main.tf:5"]);
});
