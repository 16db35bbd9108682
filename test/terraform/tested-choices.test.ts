import { expect, test } from "vitest";
import { alarms } from "../support/check.ts";

const granting = (resource: string, locals = "") => ({
  "main.tf": `
    variable "own" { type = bool }
    variable "id" { type = string }
    locals {
      model = var.own ? var.id : "nova"
      built = "arn:aws:bedrock:us-east-1::foundation-model/\${local.model}"
      ${locals}
    }
    resource "aws_iam_policy" "invoke" {
      policy = jsonencode({
        Version   = "2012-10-17"
        Statement = [{ Effect = "Allow", Action = "bedrock:InvokeModel", Resource = ${resource} }]
      })
    }
  `,
});

test.each([
  `startswith(local.model, "arn:")`,
  `can(regex("^arn:", local.model))`,
  `substr(local.model, 0, 4) == "arn:"`,
  `!(length(regexall("^arn:", local.model)) < 1) && var.id != ""`,
])("a result never gets the alternative that %s keeps from it", async (isArn) => {
  expect(await alarms(granting(`${isArn} ? local.model : local.built`))).toEqual([]);
  expect(await alarms(granting("local.is_arn ? local.model : local.built", `is_arn = ${isArn}`))).toEqual([]);
  expect(await alarms(granting(`${isArn} ? local.built : local.model`))).toContain("iam/not-an-arn main.tf:4");
});

test("a test that lets the alternative through does not hide it", async () => {
  expect(await alarms(granting(`local.model != "" ? [local.model] : ["*"]`))).toEqual(["iam/not-an-arn main.tf:4"]);
});

test("looking for a choice does not hide a fault in the test itself", async () => {
  const main = `variable "ids" { type = list(string) }\noutput "o" { value = var.ids != [] ? "some" : "none" }`;
  expect(await alarms({ "main.tf": main })).toEqual(["terraform/never-equal main.tf:2"]);
});
