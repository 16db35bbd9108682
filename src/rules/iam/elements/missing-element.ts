import { findAction } from "../../../aws/catalogue/services.ts";
import type { Fact } from "../../../aws/kinds.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Condition, Statement } from "../../../aws/statement.ts";
import { addEntry } from "../../../edits/index.ts";
import { replace } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { display } from "../../../values/display.ts";
import type { Value } from "../../../values/value.ts";
import { graded } from "../../shared/certainty.ts";
import { unsafe } from "../../shared/fixes.ts";
import { defineRule, type Fix, type Report } from "../../rule.ts";
import { DOCS } from "../evidence.ts";
import { refusal, severityOf, withArticle } from "../reports.ts";
import { ownBucketArns } from "../resources/own-bucket.ts";
import { blockStatement, hclStatement, mended, yamlStatements } from "../samples.ts";
import { choiceBehind, notationOf, spanOf } from "../syntax.ts";
import { usesOfRole } from "../wiring/identity.ts";
import { inferred, principalOf, servicesFor } from "../wiring/trust/split.ts";
import { hasStrayElement, ignoring, isIgnoredWithout, requiredIn } from "./required.ts";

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
      mended(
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

/** Also if it turns out empty, which is another rule's concern. */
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
      ? { severity: policy.kind === "sqs" ? "warning" : severityOf(fact), stage: "silent", title: ignoring(policy) }
      : graded(severityOf(fact), refusal(policy))),
    message: `This statement has no \`${name}\`, which every statement of ${withArticle(policy.facts.name)} needs.`,
    fixes: additions(statement, name, value),
  };
}

/** It holds for requests without TLS or MFA, which nobody means to single out for a grant. */
function isInsecure({ parsed, key }: Condition): boolean {
  return (
    parsed?.family === "Bool" &&
    /SecureTransport|MultiFactor/i.test(key.name) &&
    key.items().every(({ value }) => display(value).includes("false"))
  );
}

/** It is for everyone, or for all but a few, as denials are. As a grant it could open far more than was meant. */
function mayBeDenial(statement: Statement): boolean {
  const conditions = statement.conditions();
  const excludes = ({ parsed, key }: Condition): boolean =>
    !parsed || parsed.isNegated || parsed.family === "Null" || /TlsVersion/i.test(key.name);
  const isForAll = [statement.element("Principal"), ...statement.principals()].some((element) =>
    element.knownStrings().some(({ text }) => text === "*"),
  );
  return (
    /deny|block|prevent|refuse/i.test(statement.sid ?? "") ||
    /^[sr]cp$/.test(statement.policy.kind) ||
    ["NotPrincipal", "NotAction", "NotResource"].some((name) => statement.value.entries.has(name)) ||
    (conditions.length > 0 ? conditions.every(excludes) : isForAll)
  );
}

function additions(statement: Statement, name: string, value: Value): Fix[] {
  const add = (description: string, text: string): Fix[] => [unsafe(description, addEntry(value, name, text))];
  if (name === "Effect" && statement.conditions().some(isInsecure))
    return add("Add `Effect: Deny`, taking the statement for a guard.", "Deny");
  if (name === "Effect" && !mayBeDenial(statement))
    return add("Add `Effect: Allow`, which grants what the statement lists.", "Allow");
  if (
    name === "Action" &&
    statement.policy.kind === "trust" &&
    statement.principals().every((type) => type.name !== "Federated")
  )
    return add("Add `sts:AssumeRole`, which lets these principals assume the role.", "sts:AssumeRole");
  const uses = name === "Principal" && statement.effect === "Allow" ? usesOfRole(statement.policy) : [];
  if (uses.length > 0 && statement.policy.statements.length === 1)
    return [unsafe(`${inferred(uses, "Trust ")}.`, addEntry(value, name, principalOf(servicesFor(uses))))];
  if (name !== "Resource") return [];
  if (statement.policy.kind === "kms")
    return add("Add `*`, which in a key policy means this key. The statement then takes effect.", "*");
  const arns = ownBucketArns(statement);
  if (arns) return [unsafe("Name the whole bucket, which the statement then applies to.", addEntry(value, name, arns))];
  const actions = statement.element("Action");
  const takeNone =
    actions.isComplete && actions.strings().every(({ text }) => findAction(text)?.resourceTypes.length === 0);
  return takeNone && actions.isPresent ? add("Add `*`, the only resource that these actions take.", "*") : [];
}
