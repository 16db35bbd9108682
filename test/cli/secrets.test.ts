import { expect, test } from "vitest";
import { everyOutput, repository } from "../support/cli.ts";

const variable = (name, rest = "") => `variable "${name}" {\n  sensitive = true\n${rest}\n}\n`;
const validation = (condition) => `  validation {\n    condition     = ${condition}\n    error_message = "Wrong."\n  }`;
const policy = (statement) =>
  `resource "aws_iam_policy" "a" {\n  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", ${statement} }] })\n}\n`;

test.each(
  Object.entries({
    "fails a validation": {
      "main.tf": variable("a", validation("length(var.a) > 20")),
      "terraform.tfvars": 'a = "hunter2"\n',
    },
    "is a default that fails": {
      "main.tf": variable("a", `  default = "hunter2"\n${validation("length(var.a) > 20")}`),
    },
    "has the wrong type": { "main.tf": variable("a", "  type = list(string)"), "terraform.tfvars": 'a = "hunter2"\n' },
    "is beside a dropped attribute": {
      "main.tf": variable("a", "  type = object({ password = string, username = optional(string) })"),
      "terraform.tfvars": 'a = { password = "hunter2", usrname = "x" }\n',
    },
    "is given under a misspelt name": {
      "main.tf": variable("password", '  default = ""'),
      "terraform.tfvars": 'pasword = "hunter2"\n',
    },
    "is set twice": { "main.tf": variable("a"), "terraform.tfvars": 'a = { b = "hunter2", b = "hunter22" }\n' },
    "is refused by a function": {
      "main.tf": `${variable("a")}locals {\n  n = tonumber(var.a)\n  c = cidrhost(var.a, 1)\n}\n`,
      "terraform.tfvars": 'a = "hunter2"\n',
    },
    "is a key that is missing": {
      "main.tf": `${variable("a")}locals {\n  n = { b = 1 }[var.a]\n}\n`,
      "terraform.tfvars": 'a = "hunter2"\n',
    },
    "ends up in a policy": {
      "main.tf": variable("a") + policy('Action = "s3:GetObject", Resource = var.a'),
      "terraform.tfvars": 'a = "hunter2"\n',
    },
    "shares its line with another fault": {
      "main.tf": 'locals {\n  a = [sensitive("hunter2"), lenght("a")]\n}\n',
    },
    "is passed from a local beside another fault": {
      "child/main.tf": variable("a"),
      "main.tf":
        'locals {\n  a = { b = "hunter2", c = lenght("a") }\n}\nmodule "c" {\n  source = "./child"\n  a = local.a\n}\n',
    },
    "is an output beside another fault": {
      "main.tf": 'output "a" {\n  sensitive = true\n  value = ["hunter2", lenght("a")]\n}\n',
    },
    "lies between the edits of one fix": {
      "main.tf": `resource "a_b" "c" {\n  for_each = [\n    "a",\n    nonsensitive(sensitive("hunter2")),\n  ]\n}\n`,
    },
    "is on a line that does not parse": {
      "main.tf": variable("db"),
      "terraform.tfvars": 'db = {\n  b = "hunter2\n}\n',
    },
    "is a default that does not parse": { "main.tf": variable("a", '  default = "hunter2') },
    "is the default of a NoEcho parameter": {
      "stack.json": JSON.stringify({
        Parameters: { A: { Type: "String", NoEcho: true, Default: "hunter2" } },
        Resources: { Q: { Type: "AWS::SQS::Queue", Properties: { QueueName: { Ref: "Missing" } } } },
      }),
    },
    "is a Terragrunt input": {
      "module/main.tf": variable("a", "  type = list(string)"),
      "live/terragrunt.hcl": 'terraform {\n  source = "../module"\n}\ninputs = {\n  a = "hunter2"\n}\n',
    },
  }),
)("a sensitive value that %s is reported, and never printed", (_, files) => {
  const project = repository({});
  project.commit();
  project.write(files);
  const review = project.run("review").stdout;
  expect(review).toContain("### Findings");
  expect(everyOutput(project)).not.toContain("hunter");
});

test.each([
  [
    "a name that its variable no longer has",
    { "m/main.tf": 'variable "key" { sensitive = true }', "main.tf": 'module "m" {\nsource = "./m"\npw = "CANARY"\n}' },
  ],
  [
    "a variable whose file does not parse",
    {
      "v.tf": 'variable "pw" { sensitive = true',
      "main.tf": 'variable "size" { default = 1 }',
      "terraform.tfvars": 'pw = "CANARY"\nsize = small\n',
    },
  ],
  [
    "a line that is commented out",
    {
      "main.tf": 'variable "pw" { sensitive = true }\nvariable "size" {}',
      "terraform.tfvars": '# pw = "CANARY"\nsize = small\n',
    },
  ],
  [
    "an ephemeral variable",
    {
      "main.tf": 'variable "pw" { ephemeral = true }\nvariable "size" {}',
      "terraform.tfvars": 'pw = "CANARY"\nsize = small\n',
    },
  ],
])("a secret is not printed from %s", (_, files) => {
  const { run } = repository(files);
  const outputs = [run("check"), run("fix", "--unsafe", "--diff")].map(({ stdout, stderr }) => stdout + stderr);
  expect(outputs[0]).toContain("error");
  expect(outputs.join()).not.toContain("CANARY");
});
