import type { Examples } from "../../rule.ts";
import { faulty, validated } from "../shared/examples.ts";

const emails = { name: "emails", type: "list(string)", default: '["ops@example.com"]' };
const bucket = { name: "bucket", type: "string", default: '"logs"' };

export const examples: Examples = {
  fails: [
    faulty(
      emails,
      '[for email in var.emails : endswith(email, ".com")]',
      'alltrue([for email in var.emails : endswith(email, ".com")])',
    ),
    faulty(bucket, 'regex("^[a-z]+$", var.bucket)', 'can(regex("^[a-z]+$", var.bucket))'),
    faulty(
      bucket,
      'var.bucket == null ? true : regexall("^[a-z]+$", var.bucket)',
      'var.bucket == null ? true : length(regexall("^[a-z]+$", var.bucket)) > 0',
    ),
    faulty(
      emails,
      'alltrue([for email in var.emails : regex("@", email)])',
      'alltrue([for email in var.emails : can(regex("@", email))])',
    ),
    faulty(
      emails,
      'alltrue([for email in var.emails : [for part in split("@", email) : part != ""]])',
      'alltrue([for email in var.emails : alltrue([for part in split("@", email) : part != ""])])',
    ),
    faulty(bucket, 'var.bucket == "logs" || "audit"', 'var.bucket == "logs" || var.bucket == "audit"'),
    faulty({ ...bucket, default: '"10.0.0.0/8"' }, "cidrhost(var.bucket, 0)", "can(cidrhost(var.bucket, 0))"),
    faulty(emails, "length(var.emails)", "length(var.emails) > 0"),
  ],
  passes: [
    validated(emails, 'alltrue(flatten([for email in var.emails : [for part in split("@", email) : part != ""]]))'),
    validated({ name: "accepted", type: "string", default: '"true"' }, "var.accepted"),
    validated(bucket, 'var.bucket == "logs" ? "true" : "false"'),
    validated(bucket, 'regex("^[a-z]*", var.bucket) == var.bucket'),
  ],
};
