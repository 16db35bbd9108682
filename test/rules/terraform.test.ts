import { describe, expect, test } from "vitest";
import { meant } from "../../src/rules/terraform/names.ts";
import { alarms, check, fixed } from "../support/check.ts";

test("a name with another noun at its end is another thing", () => {
  expect(meant("external_ip", ["external_ip_firewall"])).toBeUndefined();
  expect(meant("external_ip", ["external_ip_address"])).toBe("external_ip_address");
  expect(meant("subnet_ids", ["private_subnet_ids"])).toBe("private_subnet_ids");
});

describe("a conditional that guards against a null", () => {
  const disks = (collection: string) => ({
    "main.tf": `
      variable "disk" { type = object({ size = number }) }
      resource "aws_instance" "web" {
        dynamic "ebs_block_device" {
          for_each = var.disk != null ? ${collection} : []
          content { volume_size = ebs_block_device.value.size }
        }
      }
    `,
  });

  test("keeps its guard when it is fixed", async () => {
    expect((await fixed(disks("var.disk")))["main.tf"]).toContain("var.disk != null ? [var.disk] : []");
  });
});

describe("an empty object in a branch of an argument", () => {
  const calling = (setting: string, meta = "") => ({
    "main.tf": `
      variable "enabled" { ${setting} }
      variable "bucket" {}
      module "cache" {
        source = "./cache"
        bucket = var.enabled ? var.bucket : {}
        ${meta}
      }
    `,
    "cache/main.tf": `variable "bucket" { type = object({ arn = string }) }`,
  });

  test("is reported though nothing takes the branch", async () => {
    expect(await alarms(calling("default = true"))).toEqual(["terraform/module-arguments main.tf:5"]);
    expect((await fixed(calling("default = true")))["main.tf"]).toContain("var.bucket : null");
  });

  test("is reported once where the branch is taken", async () => {
    expect(await alarms(calling("default = false"))).toHaveLength(1);
  });

  test("is left alone where the module may not exist then", async () => {
    expect(await alarms(calling("type = bool", "count = var.enabled ? 1 : 0"))).toEqual([]);
  });
});

describe("a default that its validation refuses", () => {
  const declaring = (fallback: string, condition: string, path = "main.tf") => ({
    [path]: `
      variable "network" {
        default = ${fallback}
        validation {
          condition     = ${condition}
          error_message = "Give one network."
        }
      }
    `,
  });
  const ONE_OR_NONE = "var.network == null || length(var.network) == 1";

  test("is reported in a library if a null would have passed", async () => {
    const library = (condition: string) => alarms(declaring("[]", condition, "modules/a/main.tf"));
    expect(await library(ONE_OR_NONE)).toEqual(["terraform/validation-fails modules/a/main.tf:2"]);
    expect(await library("length(var.network) == 1")).toEqual([]);
  });

  test("is one error in a root", async () => {
    expect(await check(declaring("[]", ONE_OR_NONE))).toMatchObject([{ severity: "error" }]);
  });

  const FORM = declaring("{ id = null }", "var.network.id != null");

  test("is no fault where it is a form to fill in", async () => {
    expect(await check(FORM)).toEqual([]);
  });

  test("is an error for a caller that leaves the form blank, and the demand stays", async () => {
    const [finding] = await check({ "a/main.tf": FORM["main.tf"], "main.tf": `module "a" { source = "./a" }` });
    expect(finding).toMatchObject({ rule: "terraform/validation-fails", severity: "error" });
    expect(finding.fix).toBeUndefined();
  });
});
