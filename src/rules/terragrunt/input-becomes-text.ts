import { replaceValue, setType } from "../../edits/index.ts";
import { withMembers } from "../../terragrunt/values.ts";
import { convert } from "../../values/convert.ts";
import { code, shown } from "../../values/prose.ts";
import { ANY, isPrimitive, listOf, mapOf, typeName } from "../../values/type.ts";
import { typeOf, type Value } from "../../values/value.ts";
import { defineRule, unsafe } from "../rule.ts";
import { module, project, unit } from "./shared/examples.ts";

/** Types that take the value unchanged, the most exact first. `list(number)` would turn another unit's "007" into 7. */
function typesFor(value: Value): string[] {
  const type = typeOf(value);
  if (isPrimitive(type)) return [type.kind];
  const members = withMembers(value).slice(1);
  const areStrings = members.length > 0 && members.every(({ kind }) => kind === "string");
  const collection = convert(value, value.kind === "sequence" ? listOf(ANY) : mapOf(ANY));
  return areStrings && collection.kind !== "mismatch" ? [typeName(typeOf(collection)), "any"] : ["any"];
}

export default defineRule({
  id: "terragrunt/input-becomes-text",
  on: "terragrunt.mangled-input",
  severity: "warning",
  stage: "silent",
  summary: "A list, map, number or bool that reaches its variable as a string.",
  why: "Terragrunt sends each input as text, and Terraform decodes it only for a variable whose `type` asks for that. Without a type, whatever the default, and with `string`, the variable holds the JSON text. Modules that decode it, or use it as a document, are not reported.",
  evidence: ["https://terragrunt.gruntwork.io/docs/reference/hcl/attributes"],

  *check({ input, variable, problem }) {
    if (problem.kind !== "becomes-text") return;
    const { name, value } = input;
    const declared = variable.typeAttribute ? "is a `string`" : "declares no `type`";
    const isScalar = value.kind === "number" || value.kind === "bool";
    const consequence = isScalar ? ` The module compares it with a ${value.kind}, which a string never equals.` : "";
    const [only, other] = value.kind === "sequence" ? value.items : [];
    const unwraps = variable.typeAttribute && only?.kind === "string" && !other;
    yield {
      at: input.span,
      proof: value,
      about: name,
      title: "This input will arrive as a string.",
      message: `${code(`var.${name}`)} ${declared}, so it gets the text ${shown({ ...problem.text, sensitive: value.sensitive })}.${consequence}`,
      related: [{ span: variable.block.header, label: "the variable" }],
      fixes: variable.typeAttribute
        ? [unsafe("Pass the one string, without a list.", unwraps ? replaceValue(value, { copy: only }) : undefined)]
        : typesFor(value).map((type) =>
            unsafe(`Declare the variable as ${code(type)}.`, setType(variable.block.body, type)),
          ),
    };
  },

  examples: {
    fails: [
      {
        files: project(`inputs = { tags = { Team = "data" } }`, `variable "tags" {\n  default = {}\n}`),
        fixed: module(`variable "tags" {\n  default = {}\n  type    = map(string)\n}`),
      },
      {
        files: project(
          "inputs = { public = true }",
          `variable "public" {}\noutput "open" { value = var.public == true }`,
        ),
        fixed: module(`variable "public" {\n  type = bool\n}\noutput "open" { value = var.public == true }`),
      },
      {
        files: project(`inputs = { subnet_id = ["subnet-1"] }`, `variable "subnet_id" { type = string }`),
        fixed: unit(`inputs = { subnet_id = "subnet-1" }`),
      },
    ],
    passes: [
      project(`inputs = { ids = ["a", "b"] }`, `variable "ids" { type = string }\noutput "stored" { value = var.ids }`),
      project("inputs = { tags = { a = 1 } }", `variable "tags" {}\noutput "a" { value = jsondecode(var.tags).a }`),
      project("inputs = { size = 3 }", `variable "size" {}\noutput "more" { value = var.size + 1 }`),
      project(`inputs = { event_pattern = { source = ["aws.s3"] } }`, `variable "event_pattern" { type = string }`),
    ],
    defers: [
      {
        files: project(`inputs = { name = "web" }`, `variable "name" { type = any }`),
        rule: "terragrunt/input-read-as-code",
      },
    ],
  },
});
