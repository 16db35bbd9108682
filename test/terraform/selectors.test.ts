import { expect, test } from "vitest";
import { check } from "../support/check.ts";

const root = (body: string) => ({ "main.tf": `terraform {\nbackend "local" {}\n}\n${body}` });
const found = async (body: string) =>
  (await check(root(body))).map(({ severity, scenario }) => [severity, ...scenario]);
const settings = (dev: string, prod: string, more = "") =>
  `locals {\nall = { ${more} dev = ${dev}, prod = ${prod} }\n}\n`;

test.each([
  ["", "local.all[terraform.workspace]", "terraform.workspace"],
  ["", 'local.all["${terraform.workspace}"]', "terraform.workspace"],
  ["", "lookup(local.all, terraform.workspace)", "terraform.workspace"],
  [
    'locals { env = terraform.workspace == "default" ? "dev" : terraform.workspace }',
    "local.all[local.env]",
    "terraform.workspace",
  ],
  ['variable "env" { type = string }', "local.all[var.env]", "var.env"],
])("each key is a scenario: %s %s", async (declaration, picked, selector) => {
  const use = `${declaration}\noutput "o" { value = cidrsubnet(${picked}.range, 8, 1) }`;
  const [good, bad] = ['{ range = "10.0.0.0/16" }', '{ range = "10.0.0.0" }'];
  expect(await found(settings(good, good) + use)).toEqual([]);
  expect(await found(settings(good, bad) + use)).toEqual([["warning", `${selector} is "prod"`]]);
  expect((await found(settings("{}", "{}") + use)).map(([severity]) => severity)).toEqual(["error"]);
});

test("settings that go together are tried together", async () => {
  const use = `locals { own = local.all[terraform.workspace] }\noutput "o" { value = local.own.on ? local.own.size : 0 }`;
  expect(await found(settings("{ on = false }", "{ on = true, size = 1 }") + use)).toEqual([]);
});

test("a stage that one of two tables lacks is found, but a table of regions may have more than are used", async () => {
  const tables = (selector: string, [a, b]: string[]) =>
    `variable "key" {}\nlocals {\nsize = { ${a} = 1, ${b} = 2 }[${selector}]\nzone = { ${a} = 1 }[${selector}]\n}`;
  expect(await found(tables("terraform.workspace", ["dev", "prod"]))).toEqual([
    ["warning", 'terraform.workspace is "prod"'],
  ]);
  expect(await found(tables("var.key", ["eu-west-1", "us-east-1"]))).toEqual([]);
});

test("an entry that the others fall back on is no scenario", async () => {
  const use = `output "o" { value = merge(local.all.default, local.all[terraform.workspace]).size }`;
  expect(await found(settings("{ size = 1 }", "{ size = 2 }", "default = { zone = 1 },") + use)).toEqual([]);
});

test("nor is a key that the variable refuses, or any key once it has a value", async () => {
  const use = `${settings("{ size = 1 }", "{}")}output "o" { value = local.all[var.env].size }\n`;
  const validation = 'validation {\ncondition = var.env != "prod"\nerror_message = "Not yet."\n}';
  expect(await found(`${use}variable "env" {\n${validation}\n}`)).toEqual([]);
  expect(await found(`${use}variable "env" { default = "dev" }`)).toEqual([]);
});
