import type { Examples, Files } from "../../rule.ts";
import { faulty, validated } from "../shared/examples.ts";

const days = { name: "days", type: "number", default: "30" };
const ports = { name: "ports", type: "list(number)", default: "[443]" };
const using = (type: string, value: string): Files => ({
  "main.tf": `variable "zones" {\n  type = ${type}\n}\n\noutput "zones" {\n  value = ${value}\n}\n`,
});
const reading = (test: string): Files => ({
  "main.tf": `locals {\n  app  = yamldecode(file("app.yaml"))\n  open = ${test}\n}\n`,
});
const fromYaml = (test: string): Files => ({ ...reading(test), "app.yaml": 'public: true\nport: "443"\n' });

export const examples: Examples = {
  fails: [
    {
      files: using("list(string)", 'var.zones == [] ? ["a"] : var.zones'),
      fixed: using("list(string)", 'length(var.zones) == 0 ? ["a"] : var.zones'),
    },
    {
      files: using("map(string)", "var.zones != null && var.zones != {}"),
      fixed: using("map(string)", "var.zones != null && try(length(var.zones), 0) > 0"),
    },
    {
      files: using("set(string)", 'var.zones == ["a", "b"]'),
      fixed: using("set(string)", 'var.zones == toset(["a", "b"])'),
    },
    { files: using("bool", 'var.zones == "true" ? 3 : 1'), fixed: using("bool", "var.zones == true ? 3 : 1") },
    { files: using("bool", 'var.zones != "" ? 3 : 1'), fixed: using("bool", "var.zones ? 3 : 1") },
    { files: using("object({ main = optional(string) })", "var.zones == {}") },
    { files: fromYaml('local.app.public == "true"'), fixed: reading('tostring(local.app.public) == "true"') },
    {
      files: fromYaml("contains([80, 443], local.app.port)"),
      fixed: reading("contains([80, 443], tonumber(local.app.port))"),
    },
    { files: using("string", 'var.zones == ["a", "b"]'), fixed: using("string", 'contains(["a", "b"], var.zones)') },
    faulty(days, 'contains(["7", "30"], var.days)', "contains([7, 30], var.days)"),
    faulty(
      { ...days, beside: { "locals.tf": "locals {\n  prices = { 7 = 1, 30 = 4 }\n}\n" } },
      "contains(keys(local.prices), var.days)",
      "contains(keys(local.prices), tostring(var.days))",
    ),
    faulty(ports, "var.ports == toset(var.ports)", "length(var.ports) == length(toset(var.ports))"),
    faulty(ports, '!contains(var.ports, "22")', "!contains(var.ports, 22)"),
    faulty(ports, "contains([[443], [80, 443]], var.ports)", "contains([tolist([443]), tolist([80, 443])], var.ports)"),
    faulty(
      ports,
      "[for port in var.ports : port if port > 0] == var.ports",
      "tolist([for port in var.ports : port if port > 0]) == var.ports",
    ),
  ],
  passes: [
    fromYaml('local.app.public == true || local.app.public == "true"'),
    fromYaml('contains([true, "true"], local.app.public)'),
    fromYaml('local.app.public == "never"'),
    using("list(string)", "length(var.zones) == 0"),
    using("any", "var.zones == []"),
    using("list(string)", '[for zone in var.zones : zone if zone == "a"] == []'),
    using("list(string)", "distinct(var.zones) == var.zones"),
    using("string", '[for wanted in ["a", 1] : wanted == var.zones]'),
    validated(days, 'contains(["7", "30"], tostring(var.days))'),
    validated(days, 'var.days > "0"'),
  ],
};
