import { expect, test } from "vitest";
import { alarms, check, fixed } from "../support/check.ts";

const DECLARATIONS = `
variable "enabled" { type = bool }
variable "copies" { type = number }
variable "names" { type = set(string) }

resource "aws_s3_bucket" "each" { for_each = var.names }
resource "aws_s3_bucket" "counted" { count = var.copies }
resource "aws_s3_bucket" "optional" { count = var.enabled ? 1 : 0 }
`;

const granting = (action, resources) => ({
  "declarations.tf": DECLARATIONS,
  "main.tf": `
    resource "aws_iam_policy" "this" {
      policy = jsonencode({
        Version   = "2012-10-17"
        Statement = [{ Effect = "Allow", Action = "${action}", Resource = ${resources} }]
      })
    }`,
});

const rulesIn = async (files) => (await alarms(files)).map((alarm) => alarm.split(" ")[0]);

test.each([
  "[for bucket in aws_s3_bucket.each : bucket.ATTRIBUTE]",
  "values(aws_s3_bucket.each)[*].ATTRIBUTE",
  "aws_s3_bucket.counted[*].ATTRIBUTE",
  "aws_s3_bucket.optional[*].ATTRIBUTE",
  "one(aws_s3_bucket.optional[*].ATTRIBUTE)",
  'join("", aws_s3_bucket.optional[*].ATTRIBUTE)',
  "element(aws_s3_bucket.counted[*].ATTRIBUTE, var.copies - 1)",
])("instances whose number is unknown are followed through %s", async (resources) => {
  const [wrong, right] = ["id", "arn"].map((name) => granting("s3:ListBucket", resources.replace("ATTRIBUTE", name)));
  expect(await rulesIn(wrong)).toEqual(["iam/not-an-arn"]);
  expect(await check(right)).toEqual([]);
  expect((await fixed(wrong))["main.tf"]).toBe((await fixed(right))["main.tf"]);
});

test("`each.value` is one of the instances that `for_each` is given", async () => {
  const attaching = (attribute) => ({
    "main.tf": `
      variable "names" { type = set(string) }
      resource "aws_iam_role" "each" { for_each = var.names }
      resource "aws_iam_role_policy_attachment" "each" {
        for_each   = aws_iam_role.each
        role       = each.value.${attribute}
        policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
      }`,
  });
  expect(await rulesIn(attaching("arn"))).toEqual(["iam/wrong-identifier"]);
  expect(await check(attaching("name"))).toEqual([]);
});

test.each([
  'formatlist("arn:aws:s3:::%s/*", var.names)',
  '[for name in var.names : "arn:aws:s3:::${name}/*"]',
  '[for arn in aws_s3_bucket.counted[*].arn : "${arn}/*"]',
])("no item of %s can be a bucket", async (resources) => {
  const findings = await check(granting("s3:ListBucket", resources));
  expect(findings).toMatchObject([{ rule: "iam/resource-mismatch", message: expect.stringContaining('>/*"') }]);
  expect(await check(granting("s3:GetObject", resources))).toEqual([]);
});

test.each([
  'concat(tolist(var.names), formatlist("%s/*", var.names))',
  'flatten([for name in var.names : ["arn:aws:s3:::${name}", "arn:aws:s3:::${name}/*"]])',
  '[for name in var.names : var.enabled ? "arn:aws:s3:::${name}" : "arn:aws:s3:::${name}/*"]',
  '[for name in concat(["logs/*"], tolist(var.names)) : "arn:aws:s3:::${name}"]',
  "flatten([for a in aws_s3_bucket.each : [for b in aws_s3_bucket.each : b.arn if a.id != b.id]])",
])("some item of %s may be a bucket", async (resources) => {
  expect(await check(granting("s3:ListBucket", resources))).toEqual([]);
});

test("the output of `terraform_data` has the type of its input before it has a value", async () => {
  const reading = (expression) => ({
    "main.tf": `
      resource "terraform_data" "settings" { input = { size = 1 } }
      resource "terraform_data" "user" { count = ${expression} }`,
  });
  expect(await rulesIn(reading("length(terraform_data.settings.output)"))).toEqual([]);
  expect(await rulesIn(reading("terraform_data.settings.output.size"))).toEqual(["terraform/unknown-until-apply"]);
  expect(await rulesIn(reading("terraform_data.settings.output.sizes"))).toEqual(["terraform/missing-attribute"]);
});

test("the members of a sensitive collection are not printed once it is merged", async () => {
  const merged = 'merge([for name in var.names : sensitive({ for other in var.names : other => "hunter2" })]...)';
  const findings = await check(granting("s3:GetObject", `[for secret in ${merged} : secret]`));
  expect(JSON.stringify(findings.map(({ message }) => message))).not.toContain("hunter2");
});

test("`nonsensitive` frees the members of a collection of unknown length", async () => {
  const files = {
    "main.tf": `
      variable "teams" {
        type      = map(object({ names = set(string) }))
        sensitive = true
      }
      module "team" {
        source   = "./team"
        for_each = nonsensitive({ for key, team in var.teams : key => team })
        names    = each.value.names
      }`,
    "team/main.tf": `
      variable "names" { type = set(string) }
      resource "terraform_data" "member" { for_each = var.names }`,
  };
  expect(await check(files)).toEqual([]);
});
