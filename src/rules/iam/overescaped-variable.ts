import { allOf, replaceText } from "../../edits/index.ts";
import { shown } from "../../values/prose.ts";
import { defineRule, type Files, unsafe } from "../rule.ts";
import { DOCS } from "./shared/evidence.ts";
import { blockStatement, hclStatement, withFix, yamlStatements } from "./shared/examples.ts";
import { atCharacter, shownText } from "./shared/reports.ts";

/** The opening of a policy variable, as another place would have it escaped. */
const ESCAPED = /(&\{|\$\$\{|\$\{!|\\\$\{)(?=[\w.-]+:[\w./:-]+(?:,[^{}]*)?\})/g;

const READ_ONLY_BY = new Map([
  ["&{", "only `aws_iam_policy_document` turns `&{` into `${`, and only in its own `statement` blocks"],
  ["$${", "`$${` is an escape only in Terraform's strings and templates"],
  ["${!", "`${!` is an escape only in `Fn::Sub`"],
  ["\\${", "a backslash escapes nothing here"],
]);

const HOME = "arn:aws:s3:::homes/";
const encoded = (variable: string): Files =>
  hclStatement(`Effect   = "Allow"\nAction   = "s3:GetObject"\nResource = "${HOME}${variable}/*"`);
const inTemplate = (variable: string): Files =>
  yamlStatements(`- Effect: Allow\n  Action: s3:GetObject\n  Resource: ${HOME}${variable}/*`);

export default defineRule({
  id: "iam/overescaped-variable",
  on: "iam.statement",
  severity: "error",
  stage: "silent",
  summary: "A policy variable is escaped in a way that nothing undoes, so it reaches AWS as plain text.",
  why: "AWS needs `${aws:username}`. That is written `$${...}` in Terraform's strings and templates, `${!...}` in `Fn::Sub`, `&{...}` in the blocks of an `aws_iam_policy_document`, and as it is everywhere else.",
  evidence: ["https://github.com/hashicorp/terraform-provider-aws/issues/17095", DOCS.variables],
  explains: ["iam/invalid-policy-variable"],

  *check(statement) {
    for (const item of statement.bracedStrings()) {
      const { value, text } = item;
      const openings = [...text.matchAll(ESCAPED)];
      const [first] = openings;
      if (!first || value.kind !== "string") continue;
      const edits = openings.map(({ 0: opening, index }) => replaceText(value, index, index + opening.length, "${"));
      yield {
        ...atCharacter(item, first.index),
        title: "AWS will not fill in this policy variable.",
        message: `AWS gets ${shown(value)}, with ${shownText(first[0], value)} as plain text: ${READ_ONLY_BY.get(first[0]) ?? ""}.`,
        fixes: [
          unsafe(
            "Write the variable as this place needs it. The statement then applies to what it stands for.",
            allOf(...edits),
          ),
        ],
      };
    }
  },

  examples: {
    fails: [withFix(encoded("&{aws:username}"), "&{", "$${"), withFix(inTemplate("$${aws:username}"), "$${", "${")],
    passes: [
      encoded("$${aws:username}"),
      inTemplate("${aws:username}"),
      blockStatement(`actions   = ["s3:GetObject"]\nresources = ["${HOME}&{aws:username}/*"]`),
    ],
  },
});
