import type { Expression } from "../../hcl/ast.ts";
import { wrap } from "../../source/edit.ts";
import { POLICY_DOCUMENT } from "../../terraform/aws/policy-document.ts";
import { code } from "../../values/prose.ts";
import type { Value } from "../../values/value.ts";
import { explainInterpolation } from "../hcl/explain-interpolation.ts";
import { defineRule, type Files, type Fix, safe, unsafe } from "../rule.ts";
import { defaultFixes, faultIn } from "./shared/failure.ts";

/** Nothing unless the value is a whole resource. */
function resourceFixes(expression: Expression, value: Value): Fix[] | undefined {
  if (value.kind !== "unknown" || !value.resource) return undefined;
  const isInArn =
    value.resource.kind !== undefined && /^\}[/:]/.test(expression.file.text.slice(expression.end, expression.end + 2));
  const attribute = value.resource.type === POLICY_DOCUMENT ? "json" : isInArn ? "arn" : "id";
  return [unsafe(`Use its ${code(attribute)}.`, wrap(expression, "", `.${attribute}`))];
}

const origin = (scheme: string): Files => ({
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

const settings = (zones: string): Files => ({
  "main.tf": `
    variable "zones" { type = list(string) }
    output "settings" {
      value = <<-JSON
        { "zones": ${zones} }
      JSON
    }
  `,
});

const naming = (value: string): Files => ({
  "main.tf": `
    variable "hosts" { type = list(string) }
    resource "terraform_data" "job" {}
    output "name" { value = ${value} }
  `,
});

export default defineRule({
  id: "terraform/invalid-interpolation",
  on: "hcl.error",
  severity: "error",
  stage: "plan",
  summary: "A null, a list or a map inside a string.",
  why: "Only strings, numbers and bools can be put into a string. `terraform validate` misses the others when they come from a root variable.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/strings"],

  *check(failure) {
    const fault = faultIn(failure, "interpolation");
    if (!fault) return;
    const { problem, block, attribute, instance } = fault;
    const [{ expression }, value] = [problem.interpolation, problem.value];
    const { message, fixes = [] } = explainInterpolation(fault);
    const isMessage = block?.body.attributes.has("condition") && attribute.name === "error_message";
    yield {
      ...fault.report,
      proof: value,
      message: message + (isMessage ? " Terraform renders the message even when the condition holds." : ""),
      fixes: [
        ...(isMessage ? [safe("Show it as JSON.", wrap(expression, "jsonencode("))] : []),
        ...(resourceFixes(expression, value) ?? fixes),
        ...(value.kind === "null" ? defaultFixes(value, instance) : []),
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
    defers: [{ files: naming('format("https://%s/", ["a", "b"])'), rule: "terraform/invalid-argument" }],
  },
});
