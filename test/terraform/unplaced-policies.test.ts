import { describe, expect, test } from "vitest";
import { alarms, fixed } from "../support/check.ts";

describe("a template with directives on unknowns", () => {
  const policy = (...lines) => ({
    "main.tf": [
      'variable "queue" {}',
      'variable "shared" {}',
      'resource "aws_iam_policy" "app" {',
      "policy = <<EOF",
      '{ "Version": "2012-10-17", "Statement": [',
      ...lines,
      "] }",
      "EOF",
      "}",
      "",
    ].join("\n"),
  });
  const grant = (action) => `{ "Effect": "Allow", "Action": "${action}", "Resource": "*" }`;

  test("is checked in each branch, at any depth, and outside them", async () => {
    const files = policy(
      '%{ if var.queue != "" }',
      `${grant("sqs:SendMesage")},`,
      "%{ else }%{ if var.shared }%{ else }",
      `${grant("sns:Publsh")},`,
      "%{ endif }%{ endif }",
      grant("s3:GetObjcet"),
    );
    expect(await alarms(files)).toEqual([7, 9, 11].map((line) => `iam/unknown-action main.tf:${line}`));
    expect((await fixed(files))["main.tf"]).toMatch(/SendMessage[^]*Publish[^]*GetObject/);
  });

  test.each([
    ["an element", '{ "Effect": "Allow", "Action": "sqs:*"', ', "Resource": "*"', "}"],
    ["a comma", grant("sqs:*"), ",", grant("sns:*")],
  ])("is not blamed when conditions that exclude each other each give %s", async (_, before, given, after) => {
    const either = ["1", "2"].map((value) => `%{ if var.queue == "${value}" }${given}%{ endif }`);
    expect(await alarms(policy(before, ...either, after))).toEqual([]);
  });
});

test.each([
  ["are checked", 'actions = ["sqs:SendMesage"], resources = ["*"]', ["iam/unknown-action main.tf:3"]],
  ["are left alone if it must complete them", 'actions = ["SendMessage"], resources = ["*"]', []],
  ["are left alone if they are of its own design", 'actions = ["sqs:SendMesage"], queue = "jobs"', []],
])("statements that are handed to any remote module %s", async (_, body, expected) => {
  const files = { "main.tf": `module "app" {\nsource = "acme/app/aws"\ntask_statements = [{ ${body} }]\n}` };
  expect(await alarms(files)).toEqual(expected);
});

test.each([
  ["[]", []],
  ['[{ actions = ["sqs:SendMessage"] }]', ["iam/missing-element main.tf:4"]],
])("an assumable role's inline statements are %s", async (statements, expected) => {
  const source = 'source = "terraform-aws-modules/iam/aws//modules/iam-assumable-role"';
  const call = `module "app" {\n${source}\ncreate_role = true\ninline_policy_statements = ${statements}\n}`;
  expect(await alarms({ "main.tf": call })).toEqual(expected);
});

test("a policy under an unknown key of a remote module's argument is checked", async () => {
  const policy = 'jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:GetObjcet", Resource = "*" }] })';
  const call = `module "app" {\nsource = "acme/app/aws"\npolicies = { "\${var.name}-read" = ${policy} }\n}`;
  expect(await alarms({ "main.tf": `${call}\nvariable "name" {}` })).toEqual(["iam/unknown-action main.tf:3"]);
});
