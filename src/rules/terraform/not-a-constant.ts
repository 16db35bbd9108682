import type { Expression } from "../../hcl/ast.ts";
import { descendantsOf, referencesIn } from "../../hcl/walk.ts";
import { doubt } from "../../project/doubt.ts";
import { isPlaceholderText } from "../../project/placeholders.ts";
import { wrap } from "../../source/edit.ts";
import { type Span, textOf } from "../../source/span.ts";
import { code } from "../../values/prose.ts";
import { defineRule, type Files, unsafe } from "../rule.ts";
import { PLAN_FAILS } from "../shared/certainty.ts";

const sized = (value: string): Files => ({ "terraform.tfvars": `size = ${value}` });
const MODULE = { "main.tf": `variable "size" {}` };

function isExpression(span: Span): span is Expression {
  return "kind" in span && !span.file.path.endsWith(".json");
}

export default defineRule({
  id: "terraform/not-a-constant",
  on: "terraform.assignment",
  severity: "error",
  stage: "plan",
  summary: "A reference or a function call in a variable file or in a default.",
  why: "Terraform reads variable files and defaults before anything else exists, and stops with `Variables not allowed` or `Function calls not allowed`. A word without quotes is a reference.",
  evidence: ["https://developer.hashicorp.com/terraform/language/values/variables"],

  *check({ assignment: { by, span, value } }) {
    if ((by !== "var-file" && by !== "default") || value.kind !== "unknown" || !isExpression(span)) return;
    const [reference] = referencesIn(span);
    const at = reference?.expression ?? descendantsOf(span).find(({ kind }) => kind === "call");
    if (!at) return;
    const isWord = reference?.steps.length === 0;
    const isInterpolated = at.file.text.slice(at.start - 2, at.start) === "${";
    const isToken = isWord && (isInterpolated || isPlaceholderText(textOf(at)));
    const where = by === "default" ? "A default" : "A variable file";
    yield {
      at,
      title: PLAN_FAILS,
      message: isWord
        ? `${code(textOf(at))} is read as a reference, which ${where.toLowerCase()} cannot have.${isInterpolated ? "" : " Text needs quotes."}`
        : `${where} cannot ${reference ? "refer to anything" : "call a function"}. Work the value out in a local.`,
      about: "constant",
      proof: value,
      doubts: isToken ? [doubt("rendered-first", "a person or a tool must fill it in first", at)] : [],
      fixes: isWord && !isInterpolated ? [unsafe("Put it in quotes.", wrap(at, '"', '"'))] : [],
    };
  },

  examples: {
    fails: [
      { files: { ...MODULE, ...sized("small") }, fixed: sized('"small"') },
      { files: { ...MODULE, ...sized('lower("SMALL")') } },
      { files: { "main.tf": 'variable "zone" {}\nvariable "name" { default = "app-${var.zone}" }' } },
    ],
    passes: [
      { ...MODULE, ...sized("[for n in [1, 2] : n * 2]") },
      { ...MODULE, ...sized('"${SIZE}"') },
    ],
  },
});
