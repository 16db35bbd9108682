import { itemsOf } from "../../../aws/contents.ts";
import type { Element, Item } from "../../../aws/element.ts";
import { parseOperator } from "../../../aws/operators.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { type Draft, replaceItem, replaceValue } from "../../../edits/index.ts";
import { asReference } from "../../../hcl/walk.ts";
import { wrap } from "../../../source/edit.ts";
import { membersOf } from "../../../values/origin.ts";
import { partsOf } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";
import { graded } from "../../shared/certainty.ts";
import { safe, unsafe } from "../../shared/fixes.ts";
import { shown } from "../../../values/prose.ts";
import { defineRule, type Fix, type Report } from "../../rule.ts";
import { DOCS } from "../evidence.ts";
import { atValue, nameOf, refusal } from "../reports.ts";
import { hclDocument, hclStatement, mended, yamlStatements } from "../samples.ts";
import {
  allMembers,
  callBehind,
  choiceBehind,
  copyOf,
  expressionAt,
  memberFor,
  notationOf,
  spanOf,
  unwrap,
} from "../syntax.ts";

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

  examples: {
    fails: [
      mended(
        yamlStatements(`
          - Effect: Allow
            Action:
              - s3: ListAllMyBuckets
            Resource: "*"`),
        "s3: ",
        "s3:",
      ),
      mended(
        hclStatement(`
          Effect    = "Allow"
          Action    = "s3:ListAllMyBuckets"
          Resource  = "*"
          Condition = [{ Bool = { "aws:SecureTransport" = "true" } }]`),
        /\[\{ Bool.*/,
        '{ Bool = { "aws:SecureTransport" = "true" } }',
      ),
      mended(
        hclDocument(`
          Version   = "2012-10-17"
          Statement = [jsonencode({ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" })]`),
        /\[jsonencode.*/,
        '[{ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" }]',
      ),
    ],
    passes: [
      yamlStatements(`
        - Effect: Allow
          Action: s3:ListBucket
          Resource: "*"
          Condition:
            Bool: { aws:SecureTransport: true }
            NumericLessThan: { s3:max-keys: [10] }`),
    ],
  },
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
      yield misfit(policy, item, `${nameOf(element)} must be an object`, decoding(item));
    }
  }
  for (const list of statement.lists())
    for (const item of list.items().filter(mayMisfit)) {
      const isText = /^(?:Not)?(?:Action|Resource)$/.test(list.name);
      if (item.value.kind === "mapping" || (isText && item.value.kind !== "string" && isScalar(item.value)))
        yield misfit(policy, item, `${nameOf(list)} takes strings`, withoutSpace(item));
      else if (isText && isNullItem(item)) yield nullItem(policy, item, `${nameOf(list)} takes strings`);
      else if (item.value.kind === "string" && item.value.encodes && itemsOf(item.value.encodes))
        yield misfit(policy, item, `${nameOf(list)} takes a list, not the JSON text of one`, decoding(item));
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
  const draft = merged(value);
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
    `${nameOf(element)} must be ${wanted}, not a list`,
    fixes,
  );
}

/** The one item of a list, or its objects as one, if they share no key. */
function merged(list: Value): Draft | undefined {
  const items = allMembers(list)?.map(([, item]) => item) ?? [];
  const [first] = items;
  if (first && items.length === 1) return copyOf(first);
  const objects = items.map((item) => (item.kind === "mapping" && !choiceBehind(item) ? allMembers(item) : undefined));
  const entries = objects.flatMap((members) => members ?? []);
  const isLossless = first && !objects.includes(undefined) && new Map(entries).size === entries.length;
  return isLossless ? { entries: entries.map(([key, entry]) => [key, copyOf(entry)]) } : undefined;
}

/** For JSON text that stands where its value belongs. */
function decoding({ value, container }: Item): Fix[] {
  const call = callBehind(value, "jsonencode");
  const [argument] = call?.arguments ?? [];
  const isHere = call && notationOf(container) === "hcl" && memberFor(container, value)?.valueSpan.start === call.start;
  if (!isHere || !argument) return [];
  const places =
    membersOf(container).length === 1 && container.kind === "sequence" ? [call, spanOf(container)] : [call];
  return places.map((place) => safe("Remove the inner `jsonencode`.", unwrap(place, argument)));
}

/** For a whole policy, or its text, that an HCL list of statements refers to. */
function statementsOf({ value, container }: Item, decoder: "jsondecode" | ""): Fix[] {
  const written = notationOf(container) === "hcl" ? memberFor(container, value)?.valueSpan : undefined;
  const expression = written && expressionAt(written);
  if (!expression || !asReference(expression)) return [];
  const taken = decoder ? wrap(expression, `${decoder}(`, ").Statement") : wrap(expression, "", ".Statement");
  const flattened = container.kind === "sequence" ? wrap(spanOf(container), "flatten(", ")") : [];
  return [safe("Take the statements of that policy.", [...flattened, ...taken])];
}

/** For `s3: GetObject`, which YAML reads as an object. */
function withoutSpace({ value, container }: Item): Fix[] {
  const [entry, ...others] = value.kind === "mapping" && notationOf(value) === "yaml" ? value.entries : [];
  const rest = entry && partsOf(entry[1]);
  if (!entry || !rest || others.length > 0 || !/^[a-z][\w:-]*$/.test(entry[0])) return [];
  const draft = { parts: [{ text: `${entry[0]}:` }, ...rest] };
  const edits = container.kind === "sequence" ? replaceItem(container, value, [draft]) : replaceValue(value, draft);
  return [safe("Remove the space after the colon.", edits)];
}
