import { describe, expect, test } from "vitest";
import { check, fixed } from "../support/check.ts";

const filesOf = (code) => (typeof code === "string" ? { "main.tf": code } : code);
const policy = (statements: string, type = "aws_iam_policy") =>
  `resource "${type}" "p" {\npolicy = jsonencode({ Version = "2012-10-17", Statement = [${statements}] })\n}`;
const guard = (condition: string) =>
  policy(
    `{ Principal = "*", Action = "s3:*", Resource = "arn:aws:s3:::a/*", Condition = { ${condition} } }`,
    "aws_s3_bucket_policy",
  );
const validated = (type: string, condition: string, message: string) =>
  `variable "v" {\ntype = ${type}\nvalidation {\ncondition = ${condition}\nerror_message = "${message}"\n}\n}`;
const output = (value: string) => `locals { names = ["a", "b"] }\noutput "o" { value = ${value} }`;
const repeated = (body: string, name = "a") => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const calling = (argument: string, variable: string) => ({
  "main.tf": `module "m" {\nsource = "./m"\n${argument}\n}`,
  "m/main.tf": variable,
});
const LIST = `{ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" }`;
const NAMES = `variable "names" { default = ["a"] }\n`;

test.each([
  ["grant what was meant to be denied", guard(`StringNotEquals = { "aws:SourceVpc" = "vpc-0123abcd" }`)],
  ["drop a denial that has no exceptions", policy(`${LIST}, { Effect = "Deny", Action = "s3:*", NotResource = [] }`)],
  ["read one instance for a second", repeated("") + output("terraform_data.a[1].id")],
  ["negate twice", `variable "off" { type = bool }\n${output(`!var.off == ""`)}`],
  ["read the opposite", `variable "private_subnet" { default = 1 }\n${output("var.public_subnet")}`],
  ["read the negation", `variable "skip_snapshot" { default = true }\n${output("var.snapshot")}`],
  ["drop what the negation waits for", calling("snapshot = true", `variable "skip_snapshot" { default = true }`)],
])("no fix is offered that would %s", async (_, code) => {
  expect((await check(filesOf(code))).map(({ fix }) => fix?.description)).toEqual([undefined]);
});

test.each([
  ["a policy in YAML", policy(LIST).replace("jsonencode", "yamlencode"), "policy = jsonencode({"],
  [
    "an encoded list in quotes",
    String.raw`resource "aws_iam_policy" "p" {
      policy = format("{\"Version\":\"2012-10-17\",\"Statement\":{\"Effect\":\"Allow\",\"Resource\":\"*\",\"Action\":\"%s\"}}", jsonencode(["s3:ListAllMyBuckets"]))
    }`,
    String.raw`\"Action\":%s}`,
  ],
  ["a guard without an effect", guard(`Bool = { "aws:SecureTransport" = "false" }`), `Effect = "Deny"`],
  [
    "a bucket's name for its objects",
    `resource "aws_s3_bucket" "b" {}\n${policy(`{ Effect = "Allow", Action = "s3:GetObject", Resource = [aws_s3_bucket.b.id] }`)}`,
    '["${aws_s3_bucket.b.arn}/*"]',
  ],
  [
    "computed objects for their buckets",
    `locals { arns = ["arn:aws:s3:::a/*"] }\n${policy(`{ Effect = "Allow", Action = "s3:ListBucket", Resource = [for a in local.arns : lower(a)] }`)}`,
    `[for arn in [for a in local.arns : lower(a)] : split("/", arn)[0]]`,
  ],
  [
    "a role that leaves through an output",
    `resource "aws_iam_role" "r" {
      assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
    }
    resource "aws_lambda_function" "f" { role = aws_iam_role.r.arn }
    ${output("aws_iam_role.r.arn")}`,
    `["ec2.amazonaws.com", "lambda.amazonaws.com"]`,
  ],
  [
    "tests of which one will do",
    validated("list(string)", `[for x in var.v : x == "a"]`, "At least one must be a."),
    "anytrue(",
  ],
  ["tests that must all hold", validated("list(string)", `[for x in var.v : x == "a"]`, "Each must be a."), "alltrue("],
  ["letters in both cases", validated("string", `can(regex("^[aA-zZ]+$", var.v))`, "Use letters."), "^[a-zA-Z]+$"],
  ["a percent sign", output(`format("%d is 80% disk", 3)`), `"%d is 80%% disk"`],
  ["braces for a verb", output(`format("queue-{}", "a")`), `"queue-%s"`],
  [
    "an ARN around a list",
    output(`[format("arn:aws:s3:::%s", local.names)]`),
    `= formatlist("arn:aws:s3:::%s", local.names) }`,
  ],
  ["a list in a sentence", output(`format("names: %s", local.names)`), `join(",", local.names)`],
  ["a format that comes last", output(`formatlist(local.names, "x-%s")`), `formatlist("x-%s", local.names)`],
  [
    "the first of any number of instances",
    `variable "n" { default = 0 }\n${repeated("count = var.n")}${output("terraform_data.a[0].id")}`,
    "try(terraform_data.a[0].id, null)",
  ],
  [
    "too few instances",
    `variable "n" { default = 1 }\n${repeated("count = var.n")}${repeated("count = 2\ninput = terraform_data.a[count.index].id", "b")}`,
    "element(terraform_data.a, count.index).id",
  ],
  [
    "a key that is read and must grow",
    repeated(
      `for_each = { for r in [{ name = "a", port = 1 }, { name = "a", port = 2 }] : r.name => r }\ninput = each.key`,
    ),
    "input = each.value.name",
  ],
  [
    "instances for text with commas",
    `locals { text = "a,b" }\n${repeated("for_each = local.text")}`,
    `toset(split(",", local.text))`,
  ],
  [
    "a count that guards against null",
    `variable "m" { default = null }\n${repeated("count = var.m != null ? 1 : 0\nfor_each = var.m")}`,
    "for_each = var.m != null ? var.m : {}",
  ],
  [
    "each.key over a counted list",
    NAMES + repeated("count = length(var.names)\ninput = each.key"),
    "var.names[count.index]",
  ],
  [
    "count.index in a sum",
    NAMES + repeated("for_each = toset(var.names)\ninput = count.index + 1"),
    "index(tolist(var.names), each.key) + 1",
  ],
  [
    "a key that YAML reads as a bool",
    { "main.tf": output(`yamldecode(file("a.yaml")).on`), "a.yaml": "on: push" },
    `"on": push`,
  ],
  [
    "a value that a script takes from its template",
    {
      "main.tf": `variable "REGION" { default = "a" }\n${output(`templatefile("a.sh", {})`)}`,
      "a.sh": "REGION=${REGION}",
    },
    "{ REGION = var.REGION }",
  ],
  [
    "an encoded list",
    calling(`names = jsonencode(["a"])`, `variable "names" { type = list(string) }`),
    `names = ["a"]`,
  ],
])("%s is mended", async (_, code, expected) => {
  expect(Object.values(await fixed(filesOf(code))).join("\n")).toContain(expected);
});

describe("an identifier that a module also uses for something else", () => {
  const passing = (reference: string, ...blocks: string[]) =>
    Object.assign(calling(`given = ${reference}`, `variable "given" {}\n${blocks.join("\n")}`), {
      "things.tf": `data "aws_iam_role" "app" {}\nresource "aws_s3_bucket" "logs" {}`,
    });
  const OTHER = `resource "other_thing" "a" { source = var.given }`;

  test("is changed where it is used, and not where it is passed", async () => {
    const attachment = `resource "aws_iam_role_policy_attachment" "a" { role = var.given }`;
    expect((await fixed(passing("data.aws_iam_role.app.arn", attachment)))["main.tf"]).toContain("app.name");
    const files = await fixed(passing("data.aws_iam_role.app.arn", attachment, OTHER));
    expect(files["main.tf"]).toContain("app.arn");
    expect(files["m/main.tf"]).toContain(`role = regex("[^/]+$", var.given)`);
  });

  test.each([
    ["aws_s3_bucket.logs.id", "var.given"],
    ["aws_s3_bucket.logs.arn", '"arn:aws:s3:::${var.given}"'],
  ])("stays %s though a policy has %s", async (reference, resource) => {
    const grant = policy(`{ Effect = "Allow", Action = "s3:ListBucket", Resource = ${resource} }`);
    expect(await check(passing(reference, grant, OTHER))).toHaveLength(1);
    expect((await fixed(passing(reference, grant, OTHER)))["main.tf"]).toContain(reference);
  });
});
