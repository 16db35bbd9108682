import { evaluate } from "../../../hcl/evaluate.ts";
import { attempt, EvaluationError } from "../../../hcl/evaluation-error.ts";
import { referencesIn } from "../../../hcl/walk.ts";
import { textOf } from "../../../source/span.ts";
import { holds } from "../../../terraform/conditions.ts";
import { code, listed, shown } from "../../prose.ts";
import { defineRule } from "../../rule.ts";
import { MANUAL } from "../manual.ts";
import { itSays, placesOf } from "./validation/wording.ts";

const cluster = (nodes: number): Record<string, string> => ({
  "main.tf": `
    variable "nodes" { type = number }
    resource "terraform_data" "cluster" {
      lifecycle {
        precondition {
          condition     = var.nodes % 2 == 1
          error_message = "A quorum needs an odd number of nodes."
        }
      }
    }
  `,
  "terraform.tfvars": `nodes = ${nodes}`,
});

export default defineRule({
  id: "terraform/condition-fails",
  on: "terraform.condition",
  severity: "error",
  stage: "plan",
  summary: "A precondition, postcondition or check that is false for the values in the repository.",
  why: "A false precondition or postcondition stops the plan. A false `check` only warns, on every run.",
  evidence: [MANUAL.validate],

  *check({ kind, instance, outcome, expression, block, scope, scenario }) {
    if (kind === "validation" || !scenario.isProven || holds(outcome) !== false) return;
    const inputs = referencesIn(expression).flatMap((reference) => {
      const value = attempt(() => evaluate(reference.expression, scope));
      return value instanceof EvaluationError || value.kind === "unknown"
        ? []
        : { text: textOf(reference.expression), value };
    });
    if (inputs.length === 0 || (instance.isAlone && instance.circumstances.isDetached)) return;
    const facts = new Set(inputs.map(({ text, value }) => `${code(text)} is ${shown(value)}`));
    yield {
      at: expression,
      title: kind === "check" ? "This check will warn on every plan." : `This ${kind} will stop the plan.`,
      message: `It is false, because ${listed([...facts], "and", 3)}.${itSays(block)}`,
      about: kind,
      proof: inputs[0]?.value,
      severity: kind === "check" ? "warning" : "error",
      related: placesOf({ expression, instance }),
    };
  },

  examples: { fails: [{ files: cluster(4) }], passes: [cluster(3)] },
});
