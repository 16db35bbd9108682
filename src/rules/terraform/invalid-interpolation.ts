import type { Expression, Interpolation } from "../../hcl/ast.ts";
import { kindOf } from "../../hcl/operands.ts";
import { descendantsOf } from "../../hcl/walk.ts";
import { replace, wrap } from "../../source/edit.ts";
import { encloses, textOf } from "../../source/span.ts";
import { POLICY_DOCUMENT } from "../../terraform/aws/policy-document.ts";
import { code, shown } from "../../values/prose.ts";
import { familyOf } from "../../values/unify.ts";
import { typeOf, type Value } from "../../values/value.ts";
import { nullFixes, whyNull } from "../hcl/nulls.ts";
import { freshName } from "../hcl/rewrite.ts";
import { defineRule, type Fix } from "../rule.ts";
import { safe, unsafe } from "../shared/fixes.ts";
import { defaultFixes, faultIn } from "./shared/failure.ts";

const LOOK_AROUND = 200;

/** Where the interpolation is a whole value of a JSON document, it is replaced together with its quotes and brackets. */
function jsonFixes(interpolation: Interpolation, value: Value, whole: Expression): Fix[] {
  const template = descendantsOf(whole).findLast((node) => node.kind === "template" && encloses(node, interpolation));
  if (!template || !/^(?:<<-?\w+\s+|")?\s*[[{]\s*[\\"{%]/.test(textOf(template))) return [];
  const { file, start, end } = interpolation;
  const before = file.text.slice(Math.max(template.start, start - LOOK_AROUND), start);
  const after = file.text.slice(end, Math.min(template.end, end + LOOK_AROUND));
  const isList = familyOf(typeOf(value)) === "sequence";
  const resolver: readonly (readonly [RegExp, RegExp])[] = [
    ...(isList ? [[/\[\s*(?:\\?")?$/, /^(?:\\?")?\s*\]/] as const] : []),
    [/(?<=:\s*)\\?"$/, /^\\?"/],
    [/(?<=":\s*)$/, /^(?=\s*[,}])/],
  ];
  for (const [opening, closing] of resolver) {
    const [left, right] = [opening.exec(before)?.[0], closing.exec(after)?.[0]];
    if (left === undefined || right === undefined) continue;
    const span = { file, start: start - left.length, end: end + right.length };
    const encoded = `jsonencode(${textOf(interpolation.expression)})`;
    if (!left.endsWith('"') || left.startsWith("["))
      return [safe("Write it as JSON.", [replace(span, `\${${encoded}}`)])];
    // The value of an environment variable or a tag must stay a string.
    if (/"value\\?"\s*:\s*\\?"$/i.test(before))
      return isList ? [] : [unsafe("Write it as JSON text.", [replace(span, `\${jsonencode(${encoded})}`)])];
    return [unsafe("Write it as JSON, taking the quotes not to be meant.", [replace(span, `\${${encoded}}`)])];
  }
  return [];
}

/** A list whose only item is the string becomes a list with such a string for each member. */
function loopFixes({ expression }: Interpolation, whole: Expression): Fix[] {
  const list = descendantsOf(whole).findLast((node) => node.kind === "tuple" && encloses(node, expression));
  const [only, another] = list?.kind === "tuple" ? list.items : [];
  if (only?.kind !== "template" || another) return [];
  const item = freshName("item", only);
  const edits = wrap(only, `for ${item} in ${textOf(expression)} : `, "");
  return [unsafe("Make a string for each item.", [...edits, replace(expression, item)])];
}

function textFixes(interpolation: Interpolation, value: Value, whole: Expression): Fix[] {
  const { expression } = interpolation;
  if (value.kind === "unknown" && value.resource) {
    const isInArn =
      value.resource.kind !== undefined &&
      /^\}[/:]/.test(expression.file.text.slice(expression.end, expression.end + 2));
    const attribute = value.resource.type === POLICY_DOCUMENT ? "json" : isInArn ? "arn" : "id";
    return [unsafe(`Use its ${code(attribute)}.`, wrap(expression, "", `.${attribute}`))];
  }
  const asJson = unsafe("Write it as JSON, taking that for the form that is wanted.", wrap(expression, "jsonencode("));
  if (familyOf(typeOf(value)) !== "sequence") return [asJson];
  if (expression.kind === "splat" && value.kind === "sequence" && value.items.length === 1)
    return [unsafe("Take the only item.", wrap(expression, "one("))];
  // An ARN or a URL that is built around a list is one for each item, which joining would not give.
  const { file, start } = expression;
  if (/(?:arn:|:\/\/)[^\s"]*$/.test(file.text.slice(Math.max(0, start - LOOK_AROUND), start)))
    return loopFixes(interpolation, whole);
  return [unsafe("Join the items, taking a comma for the separator.", wrap(expression, 'join(",", ')), asJson];
}

const origin = (scheme: string): Record<string, string> => ({
  "main.tf": `
    variable "backend" {
      type    = object({ host = string, scheme = optional(string) })
      default = { host = "api.example.com" }
    }
    output "url" {
      value = "\${${scheme}}://\${var.backend.host}"
    }
  `,
});

const settings = (zones: string): Record<string, string> => ({
  "main.tf": `
    variable "zones" { type = list(string) }
    output "settings" {
      value = <<-JSON
        { "zones": ${zones} }
      JSON
    }
  `,
});

const naming = (value: string): Record<string, string> => ({
  "main.tf": `
    variable "hosts" { type = list(string) }
    resource "terraform_data" "job" {}
    output "name" { value = ${value} }
  `,
});

export default defineRule({
  id: "terraform/invalid-interpolation",
  on: "terraform.error",
  severity: "error",
  stage: "plan",
  summary: "A null, a list or a map inside a string.",
  why: "Only strings, numbers and bools can be put into a string. `terraform validate` misses the others when they come from a root variable.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/strings"],

  *check(failure) {
    const fault = faultIn(failure, "interpolation");
    if (!fault) return;
    const { interpolation, value } = fault.problem;
    const what =
      value.kind === "unknown" && value.resource
        ? "a whole resource"
        : value.kind === "null" || value.kind === "unknown"
          ? kindOf(value)
          : `${kindOf(value)}, ${shown(value)}`;
    const asJson =
      value.kind === "null" || (value.kind === "unknown" && value.resource)
        ? []
        : jsonFixes(interpolation, value, fault.whole);
    const isMessage = failure.block?.body.attributes.has("condition") && failure.attribute.name === "error_message";
    const why = isMessage ? " Terraform renders the message even when the condition holds." : whyNull(value);
    yield {
      ...fault.report,
      proof: value,
      message: `${code(textOf(interpolation.expression))} is ${what}, which cannot be part of a string.${why}`,
      fixes: [
        ...(isMessage ? [safe("Show it as JSON.", wrap(interpolation.expression, "jsonencode("))] : []),
        ...(value.kind === "null"
          ? [...nullFixes(value), ...defaultFixes(value, failure.instance)]
          : asJson.length > 0
            ? asJson
            : textFixes(interpolation, value, fault.whole)),
      ],
    };
  },

  examples: {
    fails: [
      {
        files: origin('lookup(var.backend, "scheme", "https")'),
        fixed: origin('coalesce(var.backend.scheme, "https")'),
      },
      { files: settings('"${var.zones}"'), fixed: settings("${jsonencode(var.zones)}") },
      { files: settings('["${var.zones}"]'), fixed: settings("${jsonencode(var.zones)}") },
      {
        files: {
          "main.tf": `module "site" {\n  source = "./site"\n  prefix = null\n}`,
          "site/main.tf": 'output "name" { value = "${var.prefix}-site" }',
          "site/variables.tf": `variable "prefix" {\n  default = "app"\n}`,
        },
        fixed: { "site/variables.tf": `variable "prefix" {\n  default  = "app"\n  nullable = false\n}` },
      },
      { files: naming('"job-${terraform_data.job}"'), fixed: naming('"job-${terraform_data.job.id}"') },
      {
        files: naming('["https://${var.hosts}/"]'),
        fixed: naming('[for item in var.hosts : "https://${item}/"]'),
      },
    ],
    passes: [{ "main.tf": `output "zones" { value = "\${["a", "b"]}" }` }],
  },
});
