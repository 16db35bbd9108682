import type { Policy } from "../../../aws/policy.ts";
import { wrap } from "../../../source/edit.ts";
import { notationOf } from "../../../values/origin.ts";
import { shown } from "../../../values/prose.ts";
import { flatText, soleHole } from "../../../values/strings.ts";
import { defineRule, safe, unsafe } from "../../rule.ts";
import { DOCS } from "../shared/evidence.ts";
import { hclStatement, withFix } from "../shared/examples.ts";
import { refusal } from "../shared/reports.ts";
import { asDocument, documentInstead, withoutEncoding } from "./fixes.ts";

export default defineRule({
  id: "iam/not-a-policy",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "A document is encoded twice or not at all, or is a list or an ARN.",
  why: "A policy is a JSON object. `jsonencode` of text that is already JSON gives one quoted string, which is refused.",
  evidence: [DOCS.grammar],

  *check(policy) {
    const { document, received } = policy;
    const isEncodedTwice = document?.kind === "string" && /^\s*\{/.test(flatText(document.parts));
    if (soleHole(received)?.meaning?.is === "arn")
      yield {
        at: policy.site.span,
        proof: received,
        about: "document",
        title: refusal(policy),
        message: `This takes the policy itself, as JSON, but ${shown(received)} is an ARN.`,
        fixes: [unsafe("Use the document of that policy.", documentInstead(received))],
      };
    else if (isUnencoded(policy))
      yield {
        at: policy.site.span,
        proof: received,
        about: "document",
        stage: "plan",
        title: "This policy is not encoded.",
        message: "The argument takes JSON text, but it gets an object.",
        fixes: [safe("Encode it with `jsonencode`.", wrap(policy.site.span, "jsonencode(", ")"))],
      };
    else if (isEncodedTwice)
      yield {
        at: received,
        about: "document",
        stage: policy.site.resource.language === "terraform" && policy.facts.isParsedByIam ? "plan" : "apply",
        title: "This policy is encoded twice.",
        message: "What is encoded here is already JSON text, so AWS would get one quoted string instead of an object.",
        fixes: [
          safe("Remove the outer `jsonencode`.", withoutEncoding(received)),
          safe("Remove the inner `jsonencode`.", withoutEncoding(document)),
        ],
      };
    else if (document?.kind === "sequence" && (document.items.length > 0 || policy.scenario.isProven))
      yield {
        at: document,
        about: "document",
        title: refusal(policy),
        message: `A policy is an object with a \`Statement\`, but this is a list: ${shown(document)}.`,
        fixes: [unsafe("Make the list the `Statement` of a document.", asDocument(policy, document))],
      };
  },

  examples: {
    fails: [
      withFix(
        {
          "main.tf": `
            data "aws_iam_policy_document" "app" {
              statement {
                actions   = ["s3:ListAllMyBuckets"]
                resources = ["*"]
              }
            }

            resource "aws_iam_policy" "app" {
              policy = jsonencode(data.aws_iam_policy_document.app.json)
            }
          `,
        },
        /jsonencode.*/,
        "data.aws_iam_policy_document.app.json",
      ),
    ],
    passes: [
      hclStatement(`
        Effect   = "Allow"
        Action   = "s3:ListAllMyBuckets"
        Resource = "*"`),
    ],
  },
});

function isUnencoded({ received, site }: Policy): boolean {
  return (
    site.resource.type.startsWith("aws_") &&
    received.kind === "mapping" &&
    received.entries.has("Statement") &&
    notationOf(received) !== "policy-block"
  );
}
