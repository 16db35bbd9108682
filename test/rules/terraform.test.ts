import { describe, expect, test } from "vitest";
import { suggestName } from "../../src/values/spelling/suggest-name.ts";
import { alarms, check, fixed } from "../support/check.ts";

test("a name with another noun at its end is another thing", () => {
  expect(suggestName("external_ip", ["external_ip_firewall"], "related")).toBeUndefined();
  expect(suggestName("external_ip", ["external_ip_address"], "related")).toBe("external_ip_address");
  expect(suggestName("subnet_ids", ["private_subnet_ids"], "related")).toBe("private_subnet_ids");
});

test("a word that merely begins like a qualifier is another word", () => {
  expect(suggestName("namespace", ["project_name"], "related")).toBeUndefined();
  expect(suggestName("names", ["project_name"], "related")).toBe("project_name");
});

test.each([
  ["{}", "warning"],
  ['{ a = { db = "x" } }', "error"],
])("an `each.value` of the wrong type, from %s, is of severity %s", async (fallback, severity) => {
  const findings = await check({
    "main.tf": `
      variable "grants" {
        type    = map(object({ db = string }))
        default = ${fallback}
      }
      module "user" {
        source   = "./user"
        for_each = var.grants
        grant    = each.value
      }
    `,
    "user/main.tf": `variable "grant" { type = object({ db = string, kind = string }) }`,
  });
  expect(findings).toMatchObject([{ rule: "terraform/wrong-type", severity }]);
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

  test("is not blamed on another variable that makes no difference", async () => {
    const files = declaring("[]", 'length(var.network) == 1 && var.stage == "prod"');
    const stage = { "stage.tf": 'variable "stage" {}', "terraform.tfvars": 'stage = "prod"' };
    expect(await alarms({ ...files, ...stage })).toEqual(["terraform/validation-fails main.tf:2"]);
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

test("an expression in a template is fixed, whatever the template's extension", async () => {
  const files = await fixed({
    "main.tf": `output "o" { value = templatefile("\${path.module}/hosts.yaml", { hosts = ["a", "b"] }) }`,
    "hosts.yaml": "hosts: ${hosts}\n",
  });
  expect(files["hosts.yaml"]).toBe('hosts: ${join(",", hosts)}\n');
});

test("a condition in JSON syntax is fixed", async () => {
  const validation = { condition: '${can(var.name != "")}', error_message: "Give a name." };
  const files = await fixed({ "main.tf.json": JSON.stringify({ variable: { name: { type: "string", validation } } }) });
  expect(JSON.parse(files["main.tf.json"]).variable.name.validation.condition).toBe('${try(var.name != "", false)}');
});

test("a call that fails for its types gets no guard against a null", async () => {
  const findings = await check({
    "main.tf": `
      variable "pools" {
        type = list(object({ nodes = optional(map(object({ size = number }))) }))
        validation {
          condition     = alltrue([for pool in var.pools : length(coalesce(pool.nodes, [])) < 9])
          error_message = "Too many nodes."
        }
      }
    `,
  });
  expect(findings.map(({ message, fix }) => [message, fix])).toEqual([
    [expect.stringContaining("same type"), undefined],
  ]);
});

test("instances that may be deployed keep their keys", async () => {
  const findings = await check({
    "main.tf": `
      terraform {
        backend "s3" {}
      }
      resource "terraform_data" "key" {}
      resource "terraform_data" "grant" { for_each = toset([terraform_data.key.id]) }
    `,
  });
  expect(findings.map(({ severity, fix }) => [severity, fix])).toEqual([["note", undefined]]);
});

test("the empty result is only a guess beside a value that has no declared type", async () => {
  const findings = await check({
    "main.tf": `
      variable "sizes" { default = { web = 1 } }
      output "sizes" { value = length(var.sizes) > 0 ? var.sizes : [] }
    `,
  });
  expect(findings).toMatchObject([{ rule: "terraform/inconsistent-conditional", fix: { safety: "unsafe" } }]);
});

test.each([
  ["vpc", "vpc_endpoints", false],
  ["vpc_cidr", "vpc_id", false],
  ["host_userdata", "mgmt_userdata", false],
  ["vpc", "vpc_id", true],
  ["subnet_id", "subnet_ids", true],
  ["instance_tpye", "instance_type", true],
  ["bucket_nme", "bucket_name", true],
])("whether %s may mean %s", (name, candidate, isMeant) => {
  expect(suggestName(name, [candidate], "related")).toBe(isMeant ? candidate : undefined);
});

test.each<[string, Record<string, string>, string]>([
  [
    "an attribute of an iterator is read from its value",
    {
      "main.tf": `variable "peers" {}
        resource "x_zone" "a" {
          dynamic "peer" {
            for_each = var.peers
            content { key_id = peer.tsig_key }
          }
        }`,
    },
    "peer.value.tsig_key",
  ],
  [
    "a fallback for a null still covers what is absent",
    {
      "main.tf": `variable "db" {
          type    = object({ replicas = optional(number) })
          default = {}
        }
        resource "terraform_data" "a" { count = try(var.db.replicas, 0) }`,
    },
    "coalesce(try(var.db.replicas, null), 0)",
  ],
  [
    "pairs are told apart by their other item",
    {
      "main.tf": `resource "terraform_data" "a" { for_each = { for p in setproduct(["a"], ["r", "w"]) : p[0] => p } }`,
    },
    '"${p[0]}/${p[1]}"',
  ],
  [
    "an argument goes to the variable whose name holds its own",
    {
      "main.tf": `module "a" {\n  source = "./a"\n  alarm_topic_arn = "x"\n}`,
      "a/main.tf": `variable "api_gateway_alarm_topic_arn" { default = "" }`,
    },
    'api_gateway_alarm_topic_arn = "x"',
  ],
])("%s", async (_, files, expected) => {
  expect((await fixed(files))["main.tf"]).toContain(expected);
});

test("a message that cannot be rendered fails although its condition holds", async () => {
  const files = (shown: string) => ({
    "main.tf": `variable "zone" {
      default = null
      validation {
        condition     = var.zone == null ? true : length(var.zone) > 2
        error_message = "There is no zone \${${shown}}."
      }
    }`,
  });
  expect(await alarms(files("var.zone"))).toEqual(["terraform/invalid-interpolation main.tf:5"]);
  expect(await fixed(files("var.zone"))).toEqual(files("jsonencode(var.zone)"));
});
