import type { Examples } from "../../rule.ts";
import { faulty, validated } from "../shared/examples.ts";

const zone = { name: "zone", type: "string", default: "null" };
const beforeShortCircuits = { "versions.tf": 'terraform {\n  required_version = "~> 1.5.0"\n}\n' };
const queues = {
  name: "queues",
  type: "map(object({ delay = optional(number), tries = optional(number) }))",
  beside: { "terraform.tfvars": "queues = { audit = {} }\n" },
};

export const examples: Examples = {
  fails: [
    faulty(zone, "length(var.zone) == 1", "var.zone == null ? true : length(var.zone) == 1"),
    faulty(
      { ...zone, beside: beforeShortCircuits },
      "var.zone == null || length(var.zone) == 1",
      "var.zone == null ? true : length(var.zone) == 1",
    ),
    faulty(
      { ...zone, beside: { "versions.tf": 'terraform {\n  required_version = ">= 1.5"\n}\n' } },
      'var.zone == null || contains(["a"], var.zone)',
      'var.zone == null ? true : contains(["a"], var.zone)',
    ),
    faulty(
      queues,
      "alltrue([for queue in var.queues : queue.tries >= 1 && queue.tries <= 9])",
      "alltrue([for queue in var.queues : queue.tries >= 1 && queue.tries <= 9 if queue.tries != null])",
    ),
    faulty(
      queues,
      "alltrue([for q in var.queues : q.tries >= 1 && q.delay >= 0])",
      "alltrue([for q in var.queues : (q.tries == null ? true : q.tries >= 1) && (q.delay == null ? true : q.delay >= 0)])",
    ),
    faulty(
      { name: "backup", type: "object({ days = number })", default: "null" },
      "var.backup.days > 0",
      "var.backup == null ? true : var.backup.days > 0",
    ),
  ],
  passes: [
    validated(zone, "var.zone == null ? true : length(var.zone) == 1"),
    validated(zone, "var.zone == null || length(var.zone) == 1"),
    validated(zone, "try(length(var.zone) == 1, true)"),
    validated(queues, "alltrue([for queue in var.queues : coalesce(queue.tries, 1) >= 1])"),
  ],
};
