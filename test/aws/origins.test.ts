import { expect, test } from "vitest";
import { blockStatement, hclStatement } from "../../src/rules/iam/shared/examples.ts";
import { check, fixed } from "../support/check.ts";

const beside = (files, text: string) => ({ "main.tf": `${files["main.tf"]}\n${text}\n` });
const rulesOf = async (files) => (await check(files)).map(({ rule }) => rule);
const granting = (action: string, resource: string) =>
  blockStatement(`actions = ["${action}"]\nresources = ${resource}`);

test.each(["var.n", "var.n > 0 ? 1 : 0"])("the one ARN of a `count` of %s is known to be a bucket's", async (count) => {
  const bucket = `variable "n" {}\nresource "aws_s3_bucket" "logs" {\n  count = ${count}\n}`;
  for (const arn of ["one(aws_s3_bucket.logs[*].arn)", 'join("", aws_s3_bucket.logs.*.arn)']) {
    expect(await rulesOf(beside(granting("s3:ListBucket", `["\${${arn}}/*"]`), bucket))).toEqual([
      "iam/resource-mismatch",
    ]);
    expect(await rulesOf(beside(granting("s3:GetObject", `["\${${arn}}/*"]`), bucket))).toEqual([]);
  }
});

test.each(['"logs"', '"${var.stage}-logs"'])("a bucket's name of %s is no ARN in an interpolation", async (name) => {
  const bucket = `variable "stage" {}\nresource "aws_s3_bucket" "logs" {\n  bucket = ${name}\n}`;
  const files = beside(granting("s3:GetObject", '["${aws_s3_bucket.logs.bucket}/*"]'), bucket);
  expect(await rulesOf(files)).toEqual(["iam/not-an-arn"]);
  expect((await fixed(files))["main.tf"]).toContain('"${aws_s3_bucket.logs.arn}/*"');
});

test.each([
  ["var.it", 'default = ["none"]'],
  ["[var.it.arn]", 'type = object({ arn = optional(string, "none") })\ndefault = {}'],
])("a filler in %s is excused as a default, and not where it is given", async (resources, declaration) => {
  const files = beside(granting("kms:Decrypt", resources), `variable "it" {\n${declaration}\n}`);
  const given = resources === "var.it" ? '["none"]' : '{ arn = "none" }';
  const called = (argument: string) => ({
    "app/main.tf": files["main.tf"],
    "main.tf": `module "app" {\nsource = "./app"\n${argument}\n}\n`,
  });
  expect(await rulesOf(called(""))).toEqual([]);
  expect(await rulesOf(called(`it = ${given}`))).toEqual(["iam/not-an-arn"]);
});

test.each([
  ["var.arns", ["iam/joined-arns"]],
  ["aws_s3_bucket.logs[*].arn", []],
])("a join of %s", async (list, rules) => {
  const rest =
    'variable "arns" {\n  type = list(string)\n}\nresource "aws_s3_bucket" "logs" {\n  count = length(var.arns)\n}';
  const statement = hclStatement(`Effect = "Allow"\nAction = "s3:*"\nResource = join(",", ${list})`);
  expect(await rulesOf(beside(statement, rest))).toEqual(rules);
});

test("of two conditions that data gives one test, only the one with a pattern gets another", async () => {
  const statement = blockStatement(`
    actions   = ["s3:ListAllMyBuckets"]
    resources = ["*"]
    dynamic "condition" {
      for_each = local.conditions
      content {
        test     = condition.value.test
        variable = condition.value.key
        values   = [condition.value.is]
      }
    }`);
  const site = '{ test = "StringEquals", key = "aws:PrincipalTag/site", is = "cork" }';
  const team = (test: string) => `{ test = "${test}", key = "aws:PrincipalTag/team", is = "data-*" }`;
  const files = beside(statement, `locals {\n  conditions = [${site}, ${team("StringEquals")}]\n}`);
  expect((await fixed(files))["main.tf"]).toContain(`[${site}, ${team("StringLike")}]`);
});
