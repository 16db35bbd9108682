import type { Fact } from "../../../aws/kinds.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { replace } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { notationOf, spanOf } from "../../../values/origin.ts";
import { defineRule, type Report, unsafe } from "../../rule.ts";
import { graded } from "../../shared/certainty.ts";
import { DOCS } from "../shared/evidence.ts";
import { blockStatement, hclStatement, withFix, yamlStatements } from "../shared/examples.ts";
import { refusal, severityOf, withArticle } from "../shared/reports.ts";
import { hasStrayElement, ignoredTitle, isIgnoredWithout, requiredIn } from "../shared/required-elements.ts";
import { choiceBehind } from "../shared/syntax.ts";
import { elementAdditions } from "./fixes.ts";

export default defineRule({
  id: "iam/missing-element",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "A statement lacks an element that its kind of policy needs, or a policy has no statement.",
  why:
    "Every statement needs an `Effect` and an `Action`. An identity's policy also needs a `Resource`, and a trust or " +
    "resource policy a `Principal`. KMS accepts a statement without a `Resource`, and ignores it.",
  evidence: [
    DOCS.grammar,
    DOCS.checks,
    "https://sdk.amazonaws.com/kotlin/api/latest/kms/aws.sdk.kotlin.services.kms.model/-put-key-policy-request/policy.html",
  ],

  *check(policy) {
    if (hasNoStatement(policy))
      yield {
        at: policy.document ?? policy.received,
        about: "Statement",
        title: refusal(policy),
        message: "It has no `Statement`.",
      };
    const halves = new Set<Statement>();
    for (const [index, statement] of policy.statements.entries()) {
      if (halves.has(statement) || hasStrayElement(statement) || !isCertain(statement)) continue;
      const next = policy.statements[index + 1];
      if (next && areHalves(statement, next)) {
        halves.add(next);
        yield tornApart(statement, next);
        continue;
      }
      for (const { name, fact } of requiredIn(statement))
        if (!isWritten(statement, name) && !isWritten(statement, `Not${name}`)) yield missing(statement, name, fact);
    }
  },

  examples: {
    fails: [
      withFix(
        blockStatement(`actions = ["ecr:GetAuthorizationToken"]`),
        /actions.*/,
        'actions   = ["ecr:GetAuthorizationToken"]\n    resources = ["*"]',
      ),
      { files: yamlStatements("- { Effect: Allow, Action: s3:GetObject }") },
      { files: yamlStatements("- { Effect: Allow, Action: sts:AssumeRole }", "trust") },
    ],
    passes: [
      hclStatement(
        `
        Effect    = "Allow"
        Principal = { AWS = "111122223333" }
        Action    = "ecr:BatchGetImage"`,
        "ecr",
      ),
    ],
  },
});

function hasNoStatement({ document, facts, scenario }: Policy): boolean {
  if (document?.kind !== "mapping" || !scenario.isProven) return false;
  const keys = [...document.entries.keys()];
  // Where a policy is optional, `{}` stands for none.
  return keys.every((key) => key === "Version" || key === "Id") && (keys.length > 0 || facts.isParsedByIam === true);
}

/** An element is missing in every scenario only from a statement that is written out. A computed one may have lost it. */
function isCertain({ value, scenario }: Statement): boolean {
  return scenario.isProven || (notationOf(value) !== undefined && value.entries.size > 0);
}

/** An element that turns out empty counts, and is left to `iam/empty-list`. */
function isWritten({ item: { value } }: Statement, key: string): boolean {
  return value.kind === "mapping" && value.entries.has(key);
}

/** Two neighbours that share no element, and of which neither is a statement by itself. */
function areHalves(first: Statement, second: Statement): boolean {
  const lacksOne = ({ value: { entries } }: Statement): boolean =>
    !entries.has("Effect") || !(entries.has("Action") || entries.has("NotAction"));
  return (
    first.container === second.container &&
    (lacksOne(first) || lacksOne(second)) &&
    [...second.value.entries.keys()].every((key) => !first.value.entries.has(key)) &&
    !choiceBehind(first.value) &&
    !choiceBehind(second.value)
  );
}

function tornApart(first: Statement, second: Statement): Report {
  const { file, start } = spanOf(second.value);
  const dash = { file, start: start - 2, end: start };
  const isAligned = file.positionAt(start).column === file.positionAt(spanOf(first.value).start).column;
  const edits = textOf(dash) === "- " && file.text[start] !== "{" && isAligned ? [replace(dash, "  ")] : undefined;
  return {
    at: second.value,
    about: "statement",
    scenario: second.scenario,
    title: refusal(second.policy),
    message: "This item has the elements that the one above it lacks, so neither is a whole statement.",
    fixes: [unsafe("Remove the dash, which makes the two one statement.", edits)],
  };
}

function missing(statement: Statement, name: string, fact: Fact<unknown>): Report {
  const { policy, scenario, value } = statement;
  const isIgnored = isIgnoredWithout(policy, name);
  return {
    at: value,
    about: name,
    scenario,
    ...(isIgnored
      ? { severity: policy.kind === "sqs" ? "warning" : severityOf(fact), stage: "silent", title: ignoredTitle(policy) }
      : graded(severityOf(fact), refusal(policy))),
    message: `This statement has no \`${name}\`, which every statement of ${withArticle(policy.facts.name)} needs.`,
    fixes: elementAdditions(statement, name, value),
  };
}
