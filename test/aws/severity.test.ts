import { expect, test } from "vitest";
import {
  blockStatement,
  hclStatement,
  jsonStatement,
  yamlGrant,
  yamlStatements,
} from "../../src/rules/iam/shared/examples.ts";
import { check } from "../support/check.ts";

const BUCKET = "arn:aws:s3:::reports";

test.each([
  ["a spare action at the wrong level", yamlGrant("[s3:ListBucket, s3:AbortMultipartUpload]", BUCKET), "note"],
  ["an essential action at the wrong level", yamlGrant("[s3:ListBucket, s3:PutObject]", BUCKET), "warning"],
  ["a stream's action on its table", yamlGrant("dynamodb:GetRecords", "arn:aws:dynamodb:*:*:table/jobs"), "warning"],
  [
    "a denial of uploads that names no object",
    yamlStatements(`- { Effect: Deny, Action: s3:PutObject, Resource: "${BUCKET}" }`),
    "warning",
  ],
  [
    "an API call whose action another statement gives",
    yamlStatements(`
      - { Effect: Allow, Action: [s3:GetObject, s3:ListObjectsV2], Resource: "${BUCKET}/*" }
      - { Effect: Allow, Action: s3:ListBucket, Resource: "${BUCKET}" }`),
    undefined,
  ],
  [
    "a trust policy's effect in lower case",
    yamlStatements(
      "- { Effect: allow, Action: sts:AssumeRole, Principal: { Service: backup.amazonaws.com } }",
      "trust",
    ),
    "note",
  ],
  [
    "a queue's statement for nobody",
    hclStatement('Effect = "Allow"\nAction = "sqs:SendMessage"\nResource = "*"\nPrincipal = { AWS = [] }', "sqs"),
    "note",
  ],
  ["a transaction beside a write", yamlGrant("[dynamodb:PutItem, dynamodb:TransactWriteItems]", '"*"'), undefined],
  ["a transaction without one", yamlGrant("[dynamodb:GetItem, dynamodb:TransactWriteItems]", '"*"'), "warning"],
  ["a queue's statement with no action", hclStatement('Effect = "Allow"\nPrincipal = "*"', "sqs"), "warning"],
  [
    "an empty action in another service's policy",
    {
      "main.tf": `resource "aws_glue_resource_policy" "app" {
        policy = jsonencode({ Statement = [{ Effect = "Allow", Principal = "*", Action = "", Resource = "*" }] })
      }`,
    },
    "warning",
  ],
  [
    "a name that only starts like a filler",
    yamlGrant("sqs:SendMessage", "arn:aws:sqs:::jobs-unused-images"),
    "warning",
  ],
  [
    "another service's statement in a queue's policy",
    hclStatement(
      'Effect = "Allow"\nPrincipal = "*"\nAction = "kms:Decrypt"\nResource = "arn:aws:kms:*:*:key/*"',
      "sqs",
    ),
    "warning",
  ],
  ["an unlisted action beside a real one", yamlGrant("[s3:GetObject, s3:ReadObject]", "'*'"), "note"],
  ["an unlisted action on its own", yamlGrant("s3:ReadObject", "'*'"), "warning"],
])("%s", async (_, files, severity) => {
  expect((await check(files)).map((finding) => finding.severity)).toEqual(severity ? [severity] : []);
});

const SECRET = 'variable "secret" {\n  sensitive = true\n  default   = "hunter2"\n}\n';

test.each([
  ["jsonencode", hclStatement('Effect = "Allow"\nAction = "sqs:SendMesage"\nResource = "queue/${var.secret}"')],
  ["a heredoc", jsonStatement('"Effect": "Allow", "Action": "sqs:SendMesage", "Resource": "queue/${var.secret}"')],
])("a sensitive value in %s hides only itself", async (_, files) => {
  const messages = (await check({ ...files, "variables.tf": SECRET })).map(({ message }) => message).join("\n");
  expect(messages).toContain("`SendMesage`");
  expect(messages).toContain("(sensitive)");
  expect(messages).not.toContain("hunter2");
});

test.each([
  ["undefined", []],
  ["reports", ["iam/not-an-arn"]],
])("a resource whose variable defaults to %s", async (text, rules) => {
  const files = hclStatement('Effect = "Allow"\nAction = "sqs:SendMessage"\nResource = var.queue');
  const findings = await check({ ...files, "variables.tf": `variable "queue" {\n  default = "${text}"\n}\n` });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ["a variable", "var.target", []],
  ["the files", '"arn:aws:sqs:eu-west-1:111122223333:jobs"', ["iam/resource-mismatch"]],
])("the actions of a topic and a queue, on a queue that is given by %s", async (_, resource, rules) => {
  const files = hclStatement(`Effect = "Allow"\nAction = ["sns:Publish", "sqs:SendMessage"]\nResource = ${resource}`);
  const variable = 'variable "target" {\n  default = "arn:aws:sqs:eu-west-1:111122223333:jobs"\n}\n';
  expect((await check({ ...files, "variables.tf": variable })).map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ["is checked", "templatefile", "s3:GetObjcet", ["iam/unknown-action"]],
  ["is left alone while it has placeholders", "file", "s3:GetObjcet", []],
])("a policy file that is handed to a remote module %s", async (_, read, action, rules) => {
  const policy = read === "file" ? 'file("read.json")' : 'templatefile("read.json", { bucket = "reports" })';
  const findings = await check({
    "main.tf": `module "read" {\n  source = "acme/policy/aws"\n  policy_string = ${policy}\n}\n`,
    "read.json": `{ "Statement": { "Effect": "Allow", "Action": "${action}", "Resource": "arn:aws:s3:::\${bucket}/*" } }`,
  });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ["[null]", false],
  ['["*", null]', true],
])("resources of %s are compacted only if one is left", async (resources, isFixed) => {
  const findings = await check(blockStatement(`actions = ["s3:ListBucket"]\nresources = ${resources}`));
  expect(findings.find(({ rule }) => rule === "iam/null-in-document")).toSatisfy(
    (finding) => finding !== undefined && (finding.fix !== undefined) === isFixed,
  );
});
