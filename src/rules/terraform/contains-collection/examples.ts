import type { Examples } from "../../rule.ts";
import { faulty, validated } from "../shared/examples.ts";

const logs = { name: "logs", type: "list(string)", default: '["audit"]' };
const grants = { name: "grants", type: "map(object({ capabilities = set(string) }))" };
const tags = { name: "tags", type: "map(string)", default: '{ team = "web" }' };

export const examples: Examples = {
  fails: [
    faulty(
      logs,
      'contains(["audit", "error"], var.logs)',
      'alltrue([for log in var.logs : contains(["audit", "error"], log)])',
    ),
    faulty(
      grants,
      'alltrue([for grant in var.grants : contains(["read"], grant.capabilities)])',
      'alltrue([for grant in var.grants : alltrue([for capability in grant.capabilities : contains(["read"], capability)])])',
    ),
    faulty(
      { ...logs, beside: { "locals.tf": 'locals {\n  banned = ["debug"]\n}\n' } },
      "!contains(local.banned, var.logs)",
      "!anytrue([for log in var.logs : contains(local.banned, log)])",
    ),
    faulty(
      tags,
      'contains(["team", "owner"], keys(var.tags))',
      'alltrue([for item in keys(var.tags) : contains(["team", "owner"], item)])',
    ),
    faulty(
      logs,
      'contains(["audit"], [for log in var.logs : lower(log)])',
      'alltrue([for item in [for log in var.logs : lower(log)] : contains(["audit"], item)])',
    ),
    faulty(
      grants,
      'contains(["read"], flatten([for grant in var.grants : grant.capabilities]))',
      'alltrue([for item in flatten([for grant in var.grants : grant.capabilities]) : contains(["read"], item)])',
    ),
    faulty(
      { name: "roles", type: "map(any)", default: '{ web = { scopes = ["read"] } }' },
      'alltrue([for role in var.roles : contains(["read"], role.scopes)])',
      'alltrue([for role in var.roles : alltrue([for scope in role.scopes : contains(["read"], scope)])])',
    ),
    faulty(
      { ...logs, type: "any" },
      '!contains(["debug"], var.logs)',
      '!anytrue([for log in var.logs : contains(["debug"], log)])',
    ),
    faulty(
      logs,
      'contains(var.logs, ["audit", "error"])',
      'alltrue([for item in var.logs : contains(["audit", "error"], item)])',
    ),
    faulty(
      { name: "rule", type: "object({ protocol = string })" },
      'contains(["tcp"], var.rule)',
      'contains(["tcp"], var.rule.protocol)',
    ),
    faulty(logs, 'contains(var.logs, ["audit"])', 'contains(var.logs, "audit")'),
  ],
  passes: [
    validated(logs, 'alltrue([for log in var.logs : contains(["audit", "error"], log)])'),
    validated(logs, 'contains([tolist(["audit"]), tolist(["audit", "error"])], var.logs)'),
    validated({ name: "logs", type: "any" }, 'contains(["all"], var.logs) || length(var.logs) > 0'),
  ],
};
