import type { StringItem } from "../../../aws/element.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { allOf, type Edits, removeEntry, replaceText, replaceValue } from "../../../edits/index.ts";
import { wrap } from "../../../source/edit.ts";
import { groupBy } from "../../../source/group.ts";
import { encloses, sameSpan, textOf } from "../../../source/span.ts";
import { displayParts } from "../../../values/display.ts";
import { HOLE, sliceParts } from "../../../values/strings.ts";
import { safe, unsafe } from "../../shared/fixes.ts";
import { shown } from "../../../values/prose.ts";
import { defineRule, type Report } from "../../rule.ts";
import { DOCS } from "../evidence.ts";
import { atValue, excerpt, refusal, severityOf, withArticle } from "../reports.ts";
import { hclStatement, mended, yamlStatements } from "../samples.ts";
import { memberFor, notationOf, spanOf } from "../syntax.ts";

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
        message: `The \`Sid\` ${shown(item.value)} has ${character === " " ? "a space" : excerpt(character, item.value)}, which ${withArticle(name)} does not allow there.`,
        fixes: [
          safe(KEEP_LETTERS, respelt(item)),
          // The Sid that is left may be another statement's, which would then repeat or override this one.
          ...numbered(item, sids).map((sid) =>
            safe("Keep only letters and digits, and add a number to set it apart.", replaceValue(item.value, sid)),
          ),
          safe(KEEP_LETTERS, policy.site.resource.language === "terraform" ? stripped(item) : undefined),
        ],
      };
    }
    if (sids.length > 1) yield* repeated(policy, sids);
  },

  examples: {
    fails: [
      mended(
        yamlStatements("- { Sid: list all-buckets, Effect: Allow, Action: s3:ListAllMyBuckets, Resource: '*' }"),
        "list all-buckets",
        "listAllBuckets",
      ),
      mended(
        hclStatement(`
          Sid      = "List\${title("all-buckets")}"
          Effect   = "Allow"
          Action   = "s3:ListAllMyBuckets"
          Resource = "*"`),
        'title("all-buckets")',
        'replace(title("all-buckets"), "/[^0-9A-Za-z]/", "")',
      ),
      mended(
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

interface Sid {
  readonly statement: Statement;
  readonly item: StringItem;
}

/** How many earlier statements with the same Sid each one is compared with. */
const MAX_RIVALS = 64;

const KEEP_LETTERS = "Keep only letters and digits.";

const UNWANTED = new RegExp(`[^A-Za-z0-9${HOLE}]+([a-z]?)`, "g");

/** It is written in the statement, or else under a key of that name in the data that the statement is made from. */
function isWrittenAsSid({ container, value }: StringItem): boolean {
  const { file, start } = spanOf(value);
  const isUnderKey = /\bsid["']?\s*[:=]\s*$/i.test(file.text.slice(Math.max(0, start - 80), start));
  return memberFor(container, value)?.valueSpan.start === start || (isUnderKey && notationOf(value) !== undefined);
}

/** It is all literal text, written as a Sid and used for nothing else. */
function isPlain(item: StringItem): boolean {
  return isWrittenAsSid(item) && !item.parts.some((part) => part.site) && !item.text.includes(HOLE);
}

/** `read-only` becomes `readOnly`. */
function camelCased(text: string): string {
  return text.replace(UNWANTED, (_, letter: string) => letter.toUpperCase());
}

/** The first two numbered forms that the policy lacks. A document that it is merged into may have one. */
function numbered(item: StringItem, sids: readonly Sid[]): string[] {
  if (!isPlain(item)) return [];
  const taken = new Set(sids.map((other) => other.item.text));
  const free: string[] = [];
  for (let suffix = 2; free.length < 2; suffix++) {
    const sid = `${camelCased(item.text)}${suffix}`;
    if (!taken.has(sid)) free.push(sid);
  }
  return free;
}

/** Without the characters, where they are written in the Sid itself and it is used for nothing else. */
function respelt(item: StringItem): Edits {
  const { value, parts, text } = item;
  if (value.kind !== "string" || !isWrittenAsSid(item)) return undefined;
  if (isPlain(item)) return replaceValue(value, camelCased(text));
  const runs = Array.from(
    text.matchAll(/[^A-Za-z0-9\uFDD0]+/g),
    ({ 0: { length }, index }) => [index, index + length] as const,
  );
  const isOwnText = runs.every(([start, end]) => sliceParts(parts, start, end).every((part) => !part.site));
  return isOwnText ? allOf(...runs.map(([start, end]) => replaceText(value, start, end, ""))) : undefined;
}

/** In HCL, the characters are taken out of the interpolation that brings them in, or else out of the whole Sid. */
function stripped({ value, parts, container }: StringItem): Edits {
  const strip = ["replace(", ', "/[^0-9A-Za-z]/", "")'] as const;
  const whole = memberFor(container, value)?.valueSpan;
  const culprits = parts.filter((part) => "text" in part && /[^A-Za-z0-9]/.test(part.text)).map(({ site }) => site);
  const [site] = culprits;
  const isOneInterpolation =
    site && culprits.every((each) => each && sameSpan(each, site)) && /^\$\{[^~].*[^~]\}$/s.test(textOf(site));
  if (isOneInterpolation && whole && encloses(whole, site))
    return wrap({ file: site.file, start: site.start + 2, end: site.end - 1 }, ...strip);
  return whole && ["hcl", "policy-block"].includes(notationOf(container) ?? "") ? wrap(whole, ...strip) : undefined;
}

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
