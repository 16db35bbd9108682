import { allOf, replaceText, setType } from "../../edits/index.ts";
import { wrap } from "../../source/edit.ts";
import { encloses } from "../../source/span.ts";
import { code, shown } from "../../values/prose.ts";
import { flatText } from "../../values/strings.ts";
import { inCode } from "../hcl/rewrite.ts";
import { defineRule, unsafe } from "../rule.ts";
import { module, project, unit } from "./shared/examples.ts";

const VERSION = `variable "release" {\n  type = any\n}`;
const FORMATS = `variable "formats" { type = list(string) }`;

export default defineRule({
  id: "terragrunt/input-read-as-code",
  on: "terragrunt.mangled-input",
  severity: "error",
  stage: "plan",
  summary: "A string input that Terraform reads as an expression or a template.",
  why: "For a variable of type `any`, Terraform parses the `TF_VAR_` text as an expression, and Terragrunt sends a string without quotes: `hello` fails, and `1.30` becomes 1.3. Inside a list or a map, `%{` starts a template directive.",
  evidence: ["https://terragrunt.gruntwork.io/docs/reference/hcl/attributes"],

  *check({ input: { name, value, span, writtenIn }, variable, problem }) {
    if (problem.kind === "becomes-text") return;
    const report = {
      at: span,
      proof: value,
      about: name,
      related: [{ span: variable.block.header, label: "the variable" }],
    };
    if (problem.kind === "directive") {
      const { string } = problem;
      const offsets = string.kind === "string" ? [...flatText(string.parts).matchAll(/(?<!%)%\{/g)] : [];
      const edits = offsets.map(({ index }) =>
        string.kind === "string" ? replaceText(string, index, index + 2, "%%{") : undefined,
      );
      const escapes = allOf(...edits);
      // Text from a local or a file may also be passed as a plain string, where the escape would stay.
      const isOnlyHere = escapes?.every((edit) => encloses(span, edit.span));
      yield {
        ...report,
        title: "This input will fail to parse.",
        message: `Terraform reads the strings in a list or a map as templates, and takes the \`%{\` in ${shown({ ...string, sensitive: value.sensitive ?? string.sensitive })} for a directive.`,
        fixes: [unsafe("Escape it once more, for Terraform.", isOnlyHere ? escapes : undefined)],
      };
      return;
    }
    const cause = `${code(`var.${name}`)} is of type \`any\`, so Terraform reads ${shown(value)} as an expression, without its quotes`;
    const fixes = [
      unsafe("Declare the variable as a `string`.", setType(variable.block.body, "string")),
      unsafe("Send the string with its quotes.", writtenIn && inCode(wrap(span, "jsonencode("))),
    ];
    if (problem.kind === "not-an-expression")
      yield {
        ...report,
        fixes,
        title: "This input will fail to parse.",
        message: `${cause}, and it is not a valid one.`,
      };
    else
      yield {
        ...report,
        fixes,
        severity: "warning",
        stage: "silent",
        title: "This input will arrive changed.",
        message: `${cause}, and gets ${shown({ ...problem.as, sensitive: value.sensitive })}.`,
      };
  },

  examples: {
    fails: [
      {
        files: project(`inputs = { release = "stable" }`, VERSION),
        fixed: module(`variable "release" {\n  type = string\n}`),
      },
      {
        files: project(`inputs = { release = "1.30" }`, VERSION),
        fixed: module(`variable "release" {\n  type = string\n}`),
      },
      {
        files: project(`inputs = { formats = ["%%{time}"] }`, FORMATS),
        fixed: unit(`inputs = { formats = ["%%%{time}"] }`),
      },
    ],
    passes: [
      project(`inputs = { release = { channel = "stable" } }`, VERSION),
      project(`inputs = { release = jsonencode(["stable"]) }`, VERSION),
      project(`inputs = { release = "12" }`, VERSION),
    ],
    defers: [
      {
        files: project(`inputs = { release = ["stable"] }`, `variable "release" { type = string }`),
        rule: "terragrunt/input-becomes-text",
      },
    ],
  },
});
