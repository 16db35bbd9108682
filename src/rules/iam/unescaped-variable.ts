import { isPolicyVariable, variablesIn } from "../../aws/variables.ts";
import { insertBefore } from "../../source/edit.ts";
import { code } from "../../values/prose.ts";
import { defineRule, type Files, safe } from "../rule.ts";
import { PLAN_FAILS } from "../shared/certainty.ts";
import { DOCS } from "./shared/evidence.ts";

const MAIN = `
  resource "aws_iam_policy" "homes" {
    policy = templatefile("\${path.module}/homes.json.tftpl", { bucket = "homes" })
  }
`;

const template = (variable: string): Files => ({
  "homes.json.tftpl": `
    {
      "Version": "2012-10-17",
      "Statement": [{ "Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::\${bucket}/${variable}/*" }]
    }
  `,
});

export default defineRule({
  id: "iam/unescaped-variable",
  on: "hcl.error",
  severity: "error",
  stage: "plan",
  summary: "A template has a policy variable that Terraform takes for one of its own.",
  why: "`templatefile` reads every `${...}` as an expression. A policy variable gets past it as `$${aws:username}`.",
  evidence: [DOCS.variables, "https://github.com/hashicorp/terraform-provider-aws/issues/17095"],
  explains: ["terraform/template-fails"],

  *check(failure) {
    const { problem } = failure.error;
    // Outside a module's instance the template is Terragrunt's, which has a rule for all its errors.
    if (!("instance" in failure) || problem.kind !== "template" || problem.inner) return;
    const { at, call } = problem;
    const { file } = at;
    if (file === call.file || !/\bEffect\b/.test(file.text)) return;
    const variables = variablesIn(file.text).filter(
      (variable) =>
        isPolicyVariable(variable) && file.text[variable.start - 1] !== "$" && !/^[^,]*\s/.test(variable.body.trim()),
    );
    const first = variables.find(({ start, end }) => start <= at.start && at.start < end);
    if (!first) return;
    yield {
      at: { file, start: first.start, end: first.end },
      about: file.path,
      title: PLAN_FAILS,
      message: `${code(`\${${first.body}}`)} is meant for AWS, but \`templatefile\` reads it first, and it is no Terraform expression. Write ${code(`$\${${first.body}}`)}.`,
      related: [{ span: call, label: "the template is rendered here" }],
      fixes: [
        safe(
          "Escape the policy variables.",
          variables.map(({ start, end }) => insertBefore({ file, start, end }, "$")),
        ),
      ],
    };
  },

  examples: {
    fails: [{ files: { "main.tf": MAIN, ...template("${aws:username}") }, fixed: template("$${aws:username}") }],
    passes: [{ "main.tf": MAIN, ...template("$${aws:username}") }],
    defers: [{ files: { "main.tf": MAIN, ...template("${aws username}") }, rule: "terraform/template-fails" }],
  },
});
