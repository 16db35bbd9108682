import type { Examples } from "../../rule.ts";
import { faulty, validated } from "../shared/examples.ts";

const size = { name: "size", type: "number", default: "20" };
const sizes = { name: "sizes", type: "list(number)", default: "[20]" };
const login = { name: "login", type: "string", default: '"owner"' };

export const examples: Examples = {
  fails: [
    faulty(login, 'var.login != "admin" || var.login != "root"', 'var.login != "admin" && var.login != "root"'),
    faulty(
      login,
      'var.login == null || var.login != "admin" || var.login != "root"',
      'var.login == null || (var.login != "admin" && var.login != "root")',
    ),
    faulty(login, 'var.login == "owner" && var.login == "guest"', 'var.login == "owner" || var.login == "guest"'),
    faulty(
      login,
      'lower(var.login) != "a" || lower(var.login) != "b"',
      'lower(var.login) != "a" && lower(var.login) != "b"',
    ),
    faulty(size, "var.size >= 1 || var.size <= 100", "var.size >= 1 && var.size <= 100"),
    faulty(size, "var.size >= 100 && var.size <= 1", "var.size >= 1 && var.size <= 100"),
    faulty(login, "length(var.login) < 3 && length(var.login) > 16", "length(var.login) > 3 && length(var.login) < 16"),
    faulty(
      sizes,
      "alltrue([for size in var.sizes : !(size < 1 && size > 100)])",
      "alltrue([for size in var.sizes : !(size < 1 || size > 100)])",
    ),
    faulty(
      login,
      'anytrue([for name in ["admin", "root"] : var.login != name])',
      'alltrue([for name in ["admin", "root"] : var.login != name])',
    ),
    faulty(login, "var.login != null || length(var.login) > 2", "var.login == null || length(var.login) > 2"),
    faulty(login, 'var.login != null || var.login != ""', 'var.login != null && var.login != ""'),
    faulty(
      sizes,
      "length([for size in var.sizes : size > 9]) == length(var.sizes)",
      "alltrue([for size in var.sizes : size > 9])",
    ),
    faulty(login, 'contains(["OWNER", "GUEST"], lower(var.login))', 'contains(["owner", "guest"], lower(var.login))'),
    faulty(sizes, 'can(regex("^2", var.sizes))', 'alltrue([for item in var.sizes : can(regex("^2", item))])'),
    faulty(sizes, "length(var.sizes) >= 0", "length(var.sizes) > 0"),
  ],
  passes: [
    validated(login, 'var.login != "admin" && var.login != "root"'),
    {
      "main.tf": `
        variable "env" { type = string }
        locals { migrated = ["dev", "stage"] }
        resource "terraform_data" "certificate" {
          count = contains(local.migrated, var.env) && var.env == "prod" ? 1 : 0
        }
      `,
    },
    validated(size, "var.size == 0 || (var.size >= 10 && var.size <= 100)"),
    validated(size, "var.size < 1 || var.size > 10"),
    validated({ ...size, default: "0.5" }, "var.size > 0 && var.size < 1"),
    validated({ name: "enabled", type: "bool" }, "var.enabled == true || var.enabled == false"),
    validated(sizes, "length(var.sizes) >= 0 && length(var.sizes) <= 8"),
    validated(
      { name: "range", type: "object({ from = number, to = number })" },
      "var.range.from < 1 && var.range.to > 9",
    ),
  ],
};
