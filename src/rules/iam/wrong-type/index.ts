import { knownItemsOf } from "../../../aws/contents.ts";
import type { Element, Item } from "../../../aws/element.ts";
import { parseOperator } from "../../../aws/operators.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { replaceValue } from "../../../edits/index.ts";
import { wrap } from "../../../source/edit.ts";
import { notationOf, spanOf } from "../../../values/origin.ts";
import { shown } from "../../../values/prose.ts";
import type { Value } from "../../../values/value.ts";
import { defineRule, type Fix, type Report, safe, unsafe } from "../../rule.ts";
import { graded } from "../../shared/certainty.ts";
import { DOCS } from "../shared/evidence.ts";
import { atValue, refusal, shownName } from "../shared/reports.ts";
import { memberFor } from "../shared/syntax.ts";
import { examples } from "./examples.ts";
import { decoding, mergedItems, statementsOf, withoutSpace } from "./fixes.ts";

export default defineRule({
  id: "iam/wrong-type",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "An element is a list, an object or text where the grammar wants another of these.",
  why:
    "Statements, `Condition` and its operators are objects; actions, resources and condition values are strings or " +
    "lists of strings. In YAML, a space after the colon turns `s3: GetObject` into an object.",
  evidence: [
    DOCS.grammar,
    DOCS.checks,
    "https://github.com/functionalone/serverless-iam-roles-per-function/issues/120",
  ],
  explains: ["iam/not-an-arn", "iam/invalid-principal"],

  *check(policy) {
    if (isList(policy.element("Version"))) yield notSingle(policy, policy.element("Version"), "a string");
    for (const item of policy.element("Statement").items()) {
      const { value } = item;
      if (value.kind === "mapping" && value.entries.has("Statement"))
        yield misfit(
          policy,
          item,
          "An item of `Statement` must be one statement, not a whole policy",
          statementsOf(item, ""),
        );
      else if (isScalar(value) && item.scenario.isProven)
        yield misfit(policy, item, "A statement must be an object", [
          ...decoding(item),
          ...statementsOf(item, "jsondecode"),
        ]);
      else if (isNullItem(item)) yield nullItem(policy, item, "A statement must be an object");
    }
    for (const statement of policy.statements) yield* misfitsIn(statement);
  },

  examples,
});

function* misfitsIn(statement: Statement): Generator<Report> {
  const { policy } = statement;
  for (const element of [statement.element("Sid"), statement.element("Effect")].filter(isList))
    yield notSingle(policy, element, "a string");
  for (const element of [
    statement.element("Condition"),
    ...statement.operators().filter(({ name }) => parseOperator(name)),
  ]) {
    if (isList(element)) yield notSingle(policy, element, "an object");
    if (element.value && isScalar(element.value)) {
      const item = { value: element.value, scenario: element.scenario, container: element.owner };
      yield misfit(policy, item, `${shownName(element)} must be an object`, decoding(item));
    }
  }
  for (const list of statement.lists())
    for (const item of list.items().filter(mayMisfit)) {
      const isText = /^(?:Not)?(?:Action|Resource)$/.test(list.name);
      if (item.value.kind === "mapping" || (isText && item.value.kind !== "string" && isScalar(item.value)))
        yield misfit(policy, item, `${shownName(list)} takes strings`, withoutSpace(item));
      else if (isText && isNullItem(item)) yield nullItem(policy, item, `${shownName(list)} takes strings`);
      else if (item.value.kind === "string" && item.value.encodes && knownItemsOf(item.value.encodes))
        yield misfit(policy, item, `${shownName(list)} takes a list, not the JSON text of one`, decoding(item));
    }
}

function mayMisfit({ value }: Item): boolean {
  return value.kind === "string" ? value.encodes !== undefined : value.kind !== "unknown";
}

function isNullItem({ value, container, scenario }: Item): boolean {
  return value.kind === "null" && container.kind === "sequence" && scenario.isProven;
}

/** `jsonencode` keeps a `null` in a list, such as the one from `var.enabled ? statement : null`. */
function nullItem(policy: Policy, item: Item, rule: string): Report {
  const { container } = item;
  const edits =
    notationOf(container) === "hcl" ? wrap(spanOf(container), "[for item in ", " : item if item != null]") : undefined;
  return {
    ...misfit(policy, item, rule, [unsafe("Leave out the items that are null, if none is an oversight.", edits)]),
    ...graded("warning", refusal(policy)),
  };
}

function isScalar({ kind }: Value): boolean {
  return kind === "string" || kind === "number" || kind === "bool";
}

function misfit(policy: Policy, item: Item, rule: string, fixes: Fix[]): Report {
  const at = memberFor(item.container, item.value)?.valueSpan ?? item.value;
  return {
    ...atValue(item),
    at,
    proof: item.value,
    title: refusal(policy),
    message: `${rule}, but this is ${shown(item.value)}.`,
    fixes,
  };
}

function isList({ value, scenario }: Element): boolean {
  return value?.kind === "sequence" && (value.items.length > 0 || scenario.isProven);
}

function notSingle(policy: Policy, element: Element, wanted: string): Report {
  const { scenario, owner, value = owner } = element;
  const draft = mergedItems(value);
  const edits = draft === undefined ? undefined : replaceValue(value, draft);
  const isSeveral = value.kind === "sequence" && value.items.length > 1;
  const fixes = [
    isSeveral
      ? unsafe("Merge the objects. The statement then applies only where all of them hold.", edits)
      : safe("Take away the list.", edits),
  ];
  return misfit(
    policy,
    { value, scenario, container: owner },
    `${shownName(element)} must be ${wanted}, not a list`,
    fixes,
  );
}
