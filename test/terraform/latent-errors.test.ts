import { expect, test } from "vitest";
import { check, fixed } from "../support/check.ts";

const library = (code) => ({
  "main.tf": `
variable "enabled" { type = bool }
variable "anything" { type = any }
variable "rules" { type = map(object({ port = number, cidrs = list(string) })) }

locals {
  off     = false
  stages  = { dev = { port = 1 }, prod = { port = 2, zone = "a" } }
  stage   = local.stages[terraform.workspace]
  by_port = { for rule in var.rules : tostring(rule.port) => rule }
  pairs   = flatten([for name, rule in var.rules : [for cidr in rule.cidrs : { name = name, port = rule.port }]])
}

${code}
`,
});
const output = (value) => `output "this" { value = ${value} }`;
const each = (collection, input) =>
  `resource "terraform_data" "this" {\n  for_each = ${collection}\n  input = ${input}\n}`;

test.each([
  output("[for rule in var.rules : rule.prot]"),
  output("{ for rule in var.rules : rule.prot => 1 }"),
  output("[for rule in var.rules : 1 if rule.prot > 0]"),
  output("[for rule in var.rules : rule.prot if length(rule.cidrs) > 0]"),
  output("var.enabled ? [for rule in var.rules : rule.prot] : []"),
  output("[for rule in var.rules : [for cidr in rule.cidrs : rule.prot]]"),
  output("[for pair in local.pairs : pair.prot]"),
  output("[for rule in local.by_port : rule.prot]"),
  output("[for pair in (var.enabled ? local.pairs : []) : pair.prot]"),
  output("[for rule in (var.enabled ? var.rules : {}) : rule.prot]"),
  output("[for rule in var.rules : local.stages.dev.prot]"),
  output("[for rule in var.rules : rule.port > 0 ? rule.prot : 0]"),
  output("var.enabled ? local.stages.dev.prot : 0"),
  each("var.rules", "var.enabled ? each.value.prot : 0"),
  each("local.by_port", "each.value.prot"),
  each('{ for pair in local.pairs : "${pair.name}" => pair if pair.port > 0 }', "each.value.prot"),
  each("merge([for name, rule in var.rules : { for cidr in rule.cidrs : cidr => rule }]...)", "each.value.prot"),
])("the types show that it fails once it is reached: %s", async (code) => {
  expect(await check(library(code))).toMatchObject([{ rule: "terraform/missing-attribute", severity: "warning" }]);
  expect(await fixed(library(code))).toEqual(await fixed(library(code.replace("prot", "port"))));
});

test.each([
  [output("[for rule in var.rules : upper(rule.cidrs)]"), "warning", "here once this loop has an element."],
  [output('var.enabled ? upper(var.rules) : ""'), "warning", "when this branch is taken."],
  [each("toset([for rule in var.rules : rule.port])", "1"), "warning", "here once this block is used."],
  [output("local.stages[terraform.workspace].prot"), "error", "here."],
])("the title says what it takes for %s to fail", async (code, severity, ending) => {
  expect(await check(library(code))).toMatchObject([{ severity, title: `The plan will fail ${ending}` }]);
});

test.each([
  output("try([for rule in var.rules : rule.prot], [])"),
  output("can([for rule in var.rules : rule.prot])"),
  output("[for rule in var.rules : try(rule.prot, 0)]"),
  output("[for rule in var.rules : rule.prot if can(rule.prot)]"),
  output("[for rule in var.rules : rule.prot if local.off]"),
  output("local.off ? [for rule in var.rules : rule.prot] : []"),
  output("[for rule in var.anything : rule.prot]"),
  output("[for item in concat(local.pairs, var.anything) : item.prot if item.name == null]"),
  output('[for rule in var.rules : tobool("no such port: ${rule.port}") if rule.port < 0]'),
  output('var.enabled ? file("enabled needs a key") : ""'),
  output("var.enabled ? [][0] : 0"),
  output("can(var.rules.a.port[0]) ? upper(var.rules) : 0"),
  output("[for stage in local.stages : var.enabled == (stage.port > 1) ? stage.zone : null]"),
  output('lookup(local.stage, "prot", null) == null ? 0 : local.stage.prot'),
  output('lookup(local.stage, "prot", "") != "" ? local.stage.prot : 0'),
  output('contains(keys(local.stage), "prot") ? local.stage.prot : 0'),
  each('lookup(local.stage, "prot", {})', "local.stage.prot"),
  output("try(local.stages[terraform.workspace].prot, 0)"),
  each("merge(local.by_port, var.anything)", "each.value.prot"),
  each("{ for rule in var.rules : rule.port => rule... }", "each.value[0].port"),
])("nothing shows a slip in %s", async (code) => {
  expect(await check(library(code))).toEqual([]);
});

test.each([
  output("local.stage.port > 2 ? local.stage.vault : null"),
  output('local.stage.port > 2 ? local.stage["vault"] : null'),
  output("[for rule in var.rules : local.stage.vault if local.stage.port > 2]"),
  each("local.stages[var.anything].port > 2 ? { a = 1 } : {}", "local.stages[var.anything].vault"),
  output("[for name, stage in local.stages : [for key, rule in var.rules : stage.zone if key == name]]"),
  each("local.stages", "[for key, rule in var.rules : each.value.zone if key == each.key]"),
  output("local.off && alltrue([for rule in var.rules : rule.prot > 0])"),
  output("[for rule in var.rules : !can(rule.tags) || (var.enabled ? rule.tags.public : false)]"),
  output("[for item in (var.enabled ? local.pairs : var.anything) : var.enabled ? item.port : item.zone]"),
  output('length(local.pairs) > 0 ? [] : [for item in coalescelist(local.pairs, [{ zone = "a" }]) : item.zone]'),
  output(
    "[for item in try([for one in var.anything : { a = one.a }], [for one in var.anything : { b = 1 }]) : item.a]",
  ),
  each('toset(var.enabled ? [for rule in var.rules : rule.port] : ["all"])', "1"),
])("what would fail may be kept from being reached in %s", async (code) => {
  expect(await check(library(code))).toEqual([]);
});

test.each(["{}", 'yamldecode(file("settings.yaml"))'])("%s may gain a section with its feature", async (settings) => {
  const uses = "[var.enabled ? local.settings.vpc : null, [for rule in var.rules : local.settings.vpc]]";
  const files = library(`locals { settings = ${settings} }\n${output(uses)}`);
  expect(await check({ ...files, "settings.yaml": "vpc_name: main\n" })).toEqual([]);
});

test("a caller's null does not count against a loop that may be empty for that caller", async () => {
  const files = {
    "main.tf": `
      variable "names" { type = list(string) }
      module "named" {
        source = "./named"
        names  = var.names
        prefix = null
      }`,
    "named/main.tf": `
      variable "names" { type = list(string) }
      variable "prefix" { type = string }
      output "names" { value = [for name in var.names : "\${var.prefix}-\${name}"] }`,
  };
  expect(await check(files)).toEqual([]);
});

test("the outputs of a module's instances are known in a loop over them", async () => {
  const files = {
    ...library(
      `module "rule" {\n  source = "./rule"\n  for_each = var.rules\n}\n${output("[for rule in module.rule : rule.arn]")}`,
    ),
    "rule/main.tf": 'output "id" { value = 1 }',
  };
  expect(await check(files)).toMatchObject([{ rule: "terraform/missing-attribute" }]);
});

test.each([
  ["toset([for one in terraform_data.all : one.id])", 1],
  ["{ for name, one in terraform_data.all : one.id => name }", 1],
  ["toset(terraform_data.optional[*].id)", 1],
  ["var.enabled ? toset([for one in terraform_data.all : one.id]) : toset(keys(var.rules))", 1],
  ["var.anything ? toset(terraform_data.optional[*].id) : []", 1],
  ["var.anything && !var.enabled ? toset(var.enabled ? terraform_data.optional[*].id : keys(var.rules)) : []", 0],
  ["{ for name, one in terraform_data.all : name => one.id }", 0],
  ["{ for index, one in terraform_data.optional : index => one.id }", 0],
])("whether the keys of %s wait for apply", async (collection, count) => {
  const resources = `
resource "terraform_data" "all" { for_each = var.rules }
resource "terraform_data" "optional" { count = var.enabled ? 1 : 0 }
`;
  const findings = await check(library(resources + each(collection, "each.key")));
  expect(findings.map(({ rule }) => rule)).toEqual(Array(count).fill("terraform/unknown-until-apply"));
});

test("an attribute that only one stage lacks is a warning for that stage", async () => {
  expect(await check(library(output("local.stages[terraform.workspace].zone")))).toMatchObject([
    { severity: "warning", scenario: ['terraform.workspace is "dev"'] },
  ]);
});
