import type { StringItem } from "../../../aws/element.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { removeEntry, replaceValue } from "../../../edits/index.ts";
import { groupBy } from "../../../source/group.ts";
import { sameSpan } from "../../../source/span.ts";
import { displayParts } from "../../../values/display.ts";
import { spanOf } from "../../../values/origin.ts";
import { shown } from "../../../values/prose.ts";
import { HOLE } from "../../../values/strings.ts";
import { defineRule, type Report, safe, unsafe } from "../../rule.ts";
import { DOCS } from "../shared/evidence.ts";
import { hclStatement, withFix, yamlStatements } from "../shared/examples.ts";
import { atValue, refusal, severityOf, shownText, withArticle } from "../shared/reports.ts";
import { memberFor } from "../shared/syntax.ts";
import { isWrittenAsSid, KEEP_LETTERS, numberedSids, strippedByReplace, withoutRefusedText } from "./fixes.ts";

export default defineRule({
  id: "iam/invalid-sid",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "A `Sid` has characters that its kind of policy refuses, or is used twice.",
  why: "In IAM's own policies a `Sid` has only letters and digits, and is unique. Most resource policies allow more.",
  evidence: [DOCS.sid, DOCS.grammar, "https://github.com/thinkinglabs/aws-iam-policy/issues/5"],

  *check(policy) {
    const { notInSid, name } = policy.facts;
    const sids: Sid[] = [];
    for (const statement of policy.statements)
      for (const item of statement.element("Sid").strings()) sids.push({ statement, item });
    for (const { item } of sids) {
      const character = notInSid?.is.exec(item.text.replaceAll(HOLE, ""))?.[0];
      if (!notInSid || character === undefined) continue;
      const place = isWrittenAsSid(item) ? undefined : memberFor(item.container, item.value)?.valueSpan;

      yield {
        ...atValue(item),
        ...(place && { at: place, proof: item.value }),
        severity: severityOf(notInSid),
        title: refusal(policy),
        message: `The \`Sid\` ${shown(item.value)} has ${character === " " ? "a space" : shownText(character, item.value)}, which ${withArticle(name)} does not allow there.`,
        fixes: [
          safe(KEEP_LETTERS, withoutRefusedText(item)),
          // The Sid that is left may be another statement's, which would then repeat or override this one.
          ...numberedSids(item, sids).map((sid) =>
            safe("Keep only letters and digits, and add a number to set it apart.", replaceValue(item.value, sid)),
          ),
          safe(KEEP_LETTERS, policy.site.resource.language === "terraform" ? strippedByReplace(item) : undefined),
        ],
      };
    }
    if (sids.length > 1) yield* repeated(policy, sids);
  },

  examples: {
    fails: [
      withFix(
        yamlStatements("- { Sid: list all-buckets, Effect: Allow, Action: s3:ListAllMyBuckets, Resource: '*' }"),
        "list all-buckets",
        "listAllBuckets",
      ),
      withFix(
        hclStatement(`
          Sid      = "List\${title("all-buckets")}"
          Effect   = "Allow"
          Action   = "s3:ListAllMyBuckets"
          Resource = "*"`),
        'title("all-buckets")',
        'replace(title("all-buckets"), "/[^0-9A-Za-z]/", "")',
      ),
      withFix(
        yamlStatements(`
          - { Sid: Read, Effect: Allow, Action: s3:ListBucket, Resource: '*' }
          - { Sid: Read, Effect: Allow, Action: s3:GetObject, Resource: '*' }`),
        /Read(?=.*GetObject)/,
        "Read2",
      ),
    ],
    passes: [
      hclStatement(
        `
        Sid       = "Let the auditors list"
        Effect    = "Allow"
        Principal = { AWS = "111122223333" }
        Action    = "s3:ListBucket"
        Resource  = aws_s3_bucket.data.arn`,
        "s3",
      ),
      yamlStatements(`
        - !If
          - IsProd
          - { Sid: Read, Effect: Allow, Action: s3:ListBucket, Resource: '*' }
          - { Sid: Read, Effect: Allow, Action: s3:GetObject, Resource: '*' }`),
    ],
  },
});

export interface Sid {
  readonly statement: Statement;
  readonly item: StringItem;
}

/** How many earlier statements with the same Sid each one is compared with. */
const MAX_RIVALS = 64;

function* repeated(policy: Policy, sids: readonly Sid[]): Generator<Report> {
  const { sids: unique } = policy.facts;
  if (!unique) return;
  const isNamed = ({ parts, text }: StringItem): boolean =>
    text !== "" && parts.every((part) => "text" in part || part.hole.name);
  const bySid = groupBy(sids, ({ item }) =>
    isNamed(item) && item.text !== HOLE && item.scenario.isProven ? [displayParts(item.parts)] : [],
  );
  for (const [sid, same] of bySid) {
    let suffix = 1;
    for (const [index, { statement, item }] of same.entries()) {
      const earlier = same
        .slice(0, Math.min(index, MAX_RIVALS))
        .find((other) => other.statement.item !== statement.item && other.item.scenario.and(item.scenario));
      if (!earlier) continue;
      do suffix++;
      while (bySid.has(`${sid}${suffix}`));
      const isOwn = item.isKnown && !sameSpan(spanOf(earlier.item.value), spanOf(item.value));
      yield {
        ...atValue(item),
        about: `${sid} again`,
        scenario: earlier.item.scenario.and(item.scenario),
        related: [{ span: spanOf(earlier.item.value), label: "the first use" }],
        severity: severityOf(unique),
        title: refusal(policy),
        message: `Two statements have the \`Sid\` ${shown(item.value)}, and in ${withArticle(policy.facts.name)} each must have its own.`,
        fixes: [
          isOwn
            ? safe("Number the second.", replaceValue(item.value, `${sid}${suffix}`))
            : unsafe("Remove the `Sid`, which is only a label.", removeEntry(statement.value, "Sid")),
        ],
      };
    }
  }
}
