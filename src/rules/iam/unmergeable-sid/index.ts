import { groupBy } from "../../../source/group.ts";
import { spanOf } from "../../../values/origin.ts";
import { code, shown } from "../../../values/prose.ts";
import { knownText } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";
import { defineRule, type Files, safe, unsafe } from "../../rule.ts";
import { PLAN_FAILS } from "../../shared/certainty.ts";
import type { Subjects } from "../../subjects.ts";
import { POLICY_DOCUMENT_SOURCE } from "../shared/evidence.ts";
import { withSuffix } from "./fixes.ts";

const merging = (sid: string, argument = "source_policy_documents"): Files => ({
  "main.tf": `
    data "aws_iam_policy_document" "buckets" {
      statement {
        sid       = "List"
        actions   = ["s3:ListAllMyBuckets"]
        resources = ["*"]
      }
    }

    data "aws_iam_policy_document" "queues" {
      statement {
        sid       = "${sid}"
        actions   = ["sqs:ListQueues"]
        resources = ["*"]
      }
    }

    data "aws_iam_policy_document" "all" {
      ${argument} = [data.aws_iam_policy_document.buckets.json, data.aws_iam_policy_document.queues.json]
    }
  `,
});

export default defineRule({
  id: "iam/unmergeable-sid",
  on: "terraform.policy-document",
  severity: "error",
  stage: "plan",
  summary: "A `Sid` is repeated in the statements of an `aws_iam_policy_document`, or across its sources.",
  why: "The provider merges statements by `Sid`. It stops with `duplicate Sid` if two of a document's own statements share one, or two in its `source_policy_documents`, whatever the policy is for.",
  evidence: [POLICY_DOCUMENT_SOURCE],
  explains: ["iam/invalid-sid"],

  *check({ sources, own, overrides, document }) {
    const taken = new Set(
      [...sources, own, ...overrides].flatMap(({ statements }) => sidsOf(statements).map(knownText)),
    );
    const isOverridden = (sid: string): boolean =>
      overrides.some(({ statements }) => sidsOf(statements).map(knownText).includes(sid));
    const groups = [
      [`that ${code(document.address)} merges`, sources.flatMap(({ statements }) => statements)],
      ["of this document", own.statements],
    ] as const;
    for (const [where, statements] of groups)
      for (const [text, [first, ...repeats]] of groupBy(sidsOf(statements), (sid) => [knownText(sid) ?? ""]))
        for (const sid of repeats)
          yield {
            at: sid,
            about: text,
            title: PLAN_FAILS,
            message: `The provider stops with \`duplicate Sid\`, because two statements ${where} have the \`Sid\` ${shown(sid)}.`,
            related: [
              { span: spanOf(first), label: "the first use" },
              { span: document.block.header, label: document.address },
            ],
            fixes: [
              (isOverridden(text) ? unsafe : safe)(
                `Tell them apart by a suffix.${isOverridden(text) ? " The override then replaces only the first." : ""}`,
                withSuffix(sid, first, taken, document),
              ),
            ],
          };
  },

  examples: {
    fails: [{ files: merging("List"), fixed: merging("List2") }],
    passes: [merging("ListQueues"), merging("List", "override_policy_documents")],
  },
});

/** The known Sids of the statements that are sure to be there. */
function sidsOf(statements: Subjects["terraform.policy-document"]["own"]["statements"]): Value[] {
  return statements.flatMap(({ statement, guards }) => {
    const sid = statement.kind === "mapping" && guards.length === 0 ? statement.entries.get("Sid") : undefined;
    return sid && knownText(sid) ? [sid] : [];
  });
}
