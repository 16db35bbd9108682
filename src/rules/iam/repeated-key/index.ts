import { inheriting, knownItemsOf } from "../../../aws/contents.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { groupBy } from "../../../source/group.ts";
import { textOf } from "../../../source/span.ts";
import { display } from "../../../values/display.ts";
import { membersOf, notationOf } from "../../../values/origin.ts";
import { listed, shown } from "../../../values/prose.ts";
import { areSame } from "../../../values/sameness.ts";
import type { Scenario } from "../../../values/scenario.ts";
import { HOLE } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";
import { branchesOf, isChoice, type Variant } from "../../../values/variants.ts";
import { defineRule, type Report, safe, unsafe } from "../../rule.ts";
import { dropEarlier, mergeRepeated, type Repeat, separateStatements } from "../../shared/repeated-keys.ts";
import { DOCS } from "../shared/evidence.ts";
import { atKey, refusal, shownName, shownText } from "../shared/reports.ts";
import { examples } from "./examples.ts";
import { asOwnStatement, mergeValues } from "./fixes.ts";

export default defineRule({
  id: "iam/repeated-key",
  on: "iam.policy",
  severity: "error",
  stage: "silent",
  summary: "A key is repeated in one object of a policy, so the earlier value is lost.",
  why:
    "Terraform's objects and CloudFormation's mappings keep only the last value of a key. A second `StringEquals` drops " +
    "the first restriction, and a statement that lacks its dash replaces the one above it.",
  evidence: [
    DOCS.grammar,
    "https://github.com/hashicorp/terraform-provider-aws/issues/33026",
    "https://github.com/aws-cloudformation/cfn-lint/issues/35",
  ],
  explains: ["terraform/repeated-key", "terraform/repeated-data-key"],

  *check(policy) {
    if (!policy.document) return;
    for (const object of objectsWithRepeats(policy.document, policy.scenario)) {
      const repeats = repeatsIn(object.value);
      const losses = repeats.filter((repeat) => !isHarmless(object.value, repeat));
      const statement = policy
        .element("Statement")
        .items()
        .findLast(({ value }) => membersOf(value) === membersOf(object.value));
      if (statement && losses.length > 0 && repeats.filter(({ key }) => key !== "Sid").length > 1)
        yield runTogether(object, repeats, statement.container);
      else
        for (const repeat of refusesRepeats(policy, object.value) ? repeats : losses)
          yield lostValue(policy, object, repeat);
    }
    for (const statement of policy.statements)
      if (statement.conditions().some(({ key }) => key.name.includes(HOLE))) yield* keysWithHoles(statement);
  },

  examples,
});

function objectsWithRepeats(value: Value, scenario: Scenario, found: Variant[] = []): Variant[] {
  if (isChoice(value)) {
    for (const branch of branchesOf(value, scenario)) objectsWithRepeats(branch.value, branch.scenario, found);
    return found;
  }
  if (value.kind === "mapping" && value.shadowed?.length) found.push({ value, scenario });
  (value.kind === "mapping" ? value.entries : knownItemsOf(value))?.forEach((member: Value) => {
    if (member.kind !== "string") objectsWithRepeats(inheriting(value, member), scenario, found);
  });
  return found;
}

function repeatsIn(object: Value): Repeat[] {
  if (object.kind !== "mapping") return [];
  return (object.shadowed ?? []).flatMap(([key, lost]) => {
    const kept = object.entries.get(key);
    return kept ? [{ key, lost: inheriting(object, lost), kept }] : [];
  });
}

function secondKey(object: Value, keys: readonly string[]): Report["at"] {
  const members = membersOf(object).filter(({ key }) => key !== undefined && keys.includes(key));
  return members.find(({ key }, index) => members.findIndex((other) => other.key === key) < index)?.keySpan ?? object;
}

function runTogether({ value, scenario }: Variant, repeats: readonly Repeat[], list: Value): Report {
  const keys = [...new Set(repeats.map(({ key }) => key))];
  return {
    at: secondKey(value, keys),
    proof: value,
    about: "statement",
    scenario,
    title: "This statement replaces the one above it.",
    message:
      `The two have run together into one object, which keeps only the last ${listed(keys.map((key) => shownText(key, value)))}. ` +
      "What the first statement says is lost.",
    fixes: [separateStatements(value), asOwnStatement(value, repeats, list)].map((edits) =>
      unsafe("Make them separate statements. The first then takes effect too.", edits),
    ),
  };
}

/** JSON text reaches the provider as it is written, and the provider refuses a repeated key in an IAM policy. */
function refusesRepeats({ received, site, facts }: Policy, object: Value): boolean {
  const isText = notationOf(object) === "json" && received.kind === "string" && !received.encodes;
  return isText && site.resource.language === "terraform" && facts.isParsedByIam === true;
}

function isHarmless(object: Value, { key, lost, kept }: Repeat): boolean {
  const spellings = membersOf(object).flatMap((member) => (member.key === key ? [textOf(member.valueSpan)] : []));
  return areSame(lost, kept) || (spellings.length > 1 && new Set(spellings).size === 1);
}

function lostValue(policy: Policy, { value, scenario }: Variant, repeat: Repeat): Report {
  const { key, lost } = repeat;
  const isRefused = refusesRepeats(policy, value);
  const name = shownText(key, value);
  return {
    at: secondKey(value, [key]),
    proof: value,
    about: key,
    scenario,
    stage: isRefused ? "apply" : "silent",
    title: isRefused ? refusal(policy) : `The first ${name} is lost.`,
    message: `${name} appears twice in one object${isRefused ? "" : `, and only the last counts: AWS never gets ${shown(lost)}`}.`,
    fixes: [
      isHarmless(value, repeat)
        ? safe("Remove the first.", dropEarlier(value, key))
        : unsafe("Merge the two. What the first says then takes effect too.", mergeRepeated(value, repeat)),
    ],
  };
}

/** Two keys with the same holes are the same key, as with `"${provider}:sub"`. */
function* keysWithHoles(statement: Statement): Generator<Report> {
  const named = groupBy(statement.conditions(), ({ operator, key }) => {
    const name = key.key && key.name.includes(HOLE) && notationOf(key.owner) !== "policy-block" ? display(key.key) : "";
    return name === "" || /<unknown|\(sensitive\)/.test(name) ? [] : [`${operator.name} ${name}`];
  });
  for (const [{ key: first }, second] of named.values()) {
    if (!first.value || !second?.key.value || areSame(first.value, second.key.value)) continue;
    if (second.key.owner === first.owner && second.key.keySpan !== first.keySpan)
      yield {
        ...atKey(second.key),
        title: `The first ${shownName(first)} is lost.`,
        message: `${shownName(first)} appears twice in one object, and only the last counts: AWS never gets ${shown(first.value)}.`,
        fixes: [
          unsafe(
            "List both values under one key. Either then satisfies the condition.",
            mergeValues(first, second.key),
          ),
        ],
      };
  }
}
