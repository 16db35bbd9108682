import { describe, expect, test } from "vitest";
import { alarms, check, fixed } from "../support/check.ts";

const project = (blocks: string) => ({
  "main.tf": `${blocks}
    variable "hosts" { default = { web = "10.0.0.1" } }
    variable "script" { default = "later.sh" }
  `,
});
const resource = (body: string) => project(`resource "terraform_data" "a" {\n${body}\n}`);
const run = (body: string) => `provisioner "local-exec" {\n${body}\n}`;
const FAILING = "connection { host = var.hosts.db }";

describe("a provisioner", () => {
  test.each([
    run("command = var.hosts.db"),
    run("command = var.hosts.db\non_failure = continue"),
    run(`command = "true"\n${FAILING}`),
    `${FAILING}\n${run('command = "true"')}`,
    `input = var.hosts\n${run("command = self.input.db")}`,
    `for_each = var.hosts\n${run("command = each.value.address")}`,
    run('command = templatefile("${path.module}/absent.tftpl", {})'),
  ])("fails at apply in %s", async (body) => {
    expect(await check(resource(body))).toMatchObject([{ severity: "error", stage: "apply" }]);
  });

  test.each([
    FAILING,
    `count = 0\n${run("command = var.hosts.db")}`,
    `${FAILING}\n${run('command = "true"\nconnection { host = var.hosts.web }')}`,
    `input = var.hosts\n${run("when = destroy\ncommand = self.input.db")}`,
    run("command = file(var.script)"),
    run('command = tolist(fileset(path.module, "*.zip"))[0]'),
  ])("is not certain to fail in %s", async (body) => {
    expect(await alarms(resource(body))).toEqual([]);
  });
});

describe("an import", () => {
  const importing = (body: string) => project(`import {\n${body}\n}`);

  test.each([
    ["missing-attribute", "to = terraform_data.a\nid = var.hosts.db"],
    ["missing-attribute", "for_each = var.hosts\nto = terraform_data.a[each.key]\nid = each.value.id"],
    ["missing-attribute", "for_each = var.hosts\nto = module.m[each.value.name].terraform_data.a\nid = each.value"],
    ["undeclared-reference", "to = terraform_data.a\nid = var.absent"],
    ["misplaced-iterator", "to = terraform_data.a\nid = each.value"],
  ])("draws %s in %s", async (rule, body) => {
    expect(await check(importing(body))).toMatchObject([{ rule: `terraform/${rule}`, stage: "plan" }]);
  });

  test("may go over a list, and name a resource that is still to be generated", async () => {
    const body = 'for_each = ["x"]\nto = terraform_data.a[each.key]\nid = each.value\nprovider = aws.edge';
    expect(await alarms(importing(body))).toEqual([]);
  });

  test("is fixed", async () => {
    const files = await fixed(importing("to = terraform_data.a\nid = var.host.web"));
    expect(files["main.tf"]).toContain("id = var.hosts.web");
  });
});
