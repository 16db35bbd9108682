import type { Span } from "../../source/span.ts";
import { computedAt, type Member, type Written } from "../../values/origin.ts";
import type { Guard, Scenario } from "../../values/scenario.ts";
import { knownText } from "../../values/strings.ts";
import { ANY, listOf, STRING } from "../../values/type.ts";
import { unknownFrom } from "../../values/unknowns.ts";
import { mappingValue, type MappingValue, sequenceValue, stringValue, unseen, type Value } from "../../values/value.ts";
import { inEachBranch, omitted, when } from "../../values/optional.ts";

/** What is read of an `aws_iam_policy_document` or of a block in it. An object that a module makes one of can stand in. */
export interface DocumentBlock {
  readonly block: Syntax;
  readonly dynamic?: Syntax;
  readonly isRepresentative: boolean;
  readonly scenario: Scenario;
  argument(name: string): Value | undefined;
  blocks(type: string): readonly DocumentBlock[];
}

interface Syntax extends Span {
  readonly header: Span;
  readonly body: { readonly attributes: ReadonlyMap<string, { readonly nameSpan: Span; readonly value: Span }> };
}

const LIST_ELEMENTS = [
  { key: "Action", name: "actions" },
  { key: "NotAction", name: "not_actions" },
  { key: "Resource", name: "resources" },
  { key: "NotResource", name: "not_resources" },
];

const BLOCK_ELEMENTS = [
  { key: "Principal", type: "principals", render: principalOf },
  { key: "NotPrincipal", type: "not_principals", render: principalOf },
  { key: "Condition", type: "condition", render: conditionOf },
];

export function policyBlock(block: Span, members: readonly Member[]): Written {
  return { kind: "written", span: block, notation: "policy-block", members };
}

/** The member that an attribute is, if it is written. */
export function attributeMember({ block }: DocumentBlock, key: string, name: string): Member[] {
  const attribute = block.body.attributes.get(name);
  return attribute ? [{ key, keySpan: attribute.nameSpan, valueSpan: attribute.value }] : [];
}

export function blockMember({ block, dynamic = block }: DocumentBlock, key?: string): Member {
  return { key, keySpan: dynamic.header, valueSpan: dynamic };
}

/** The conditions under which a nested block exists, given that its parent does. */
export function guardsOf(nested: DocumentBlock, parent: DocumentBlock): readonly Guard[] {
  return nested.scenario.guards.slice(parent.scenario.guards.length);
}

/** A string argument. Unset, null or empty, it is its default, or else left out. */
export function textArgument(instance: DocumentBlock, name: string, byDefault?: string): Value | undefined {
  const fallback = byDefault === undefined ? undefined : stringValue(byDefault, computedAt(instance.block.header));
  const value = instance.argument(name);
  if (!value) return fallback;
  return inEachBranch(value, (branch) =>
    branch.kind === "null" || knownText(branch) === "" ? (fallback ?? omitted(branch.origin)) : asText(branch),
  );
}

/** A `statement` block as the provider renders it, except that a list of one is still a list. */
export function statementOf(statement: DocumentBlock): MappingValue {
  const entries = new Map<string, Value>();
  const members = [...attributeMember(statement, "Sid", "sid"), ...attributeMember(statement, "Effect", "effect")];
  const add = (key: string, value: Value | undefined): void => {
    if (value) entries.set(key, value);
  };

  add("Sid", textArgument(statement, "sid"));
  add("Effect", textArgument(statement, "effect", "Allow"));
  for (const { key, name } of LIST_ELEMENTS) {
    const value = statement.argument(name);
    if (!value) continue;
    const element = listOfText(value, key.endsWith("Resource") ? withPolicyVariables : asText);
    add(key, inEachBranch(element, omittedIfEmpty));
    members.push(...attributeMember(statement, key, name));
  }
  for (const { key, type, render } of BLOCK_ELEMENTS) {
    const blocks = statement.blocks(type);
    // Terraform 0.11 took `principals = { ... }` for a block.
    const asArgument = blocks.length === 0 ? statement.argument(type) : undefined;
    if (asArgument?.kind === "mapping") add(key, unseen(ANY, "a block written as an argument", asArgument.origin));
    if (blocks.length === 0) continue;
    add(key, elementOfBlocks(statement, blocks, render));
    members.push(...blocks.map((block) => blockMember(block, key)));
  }
  return mappingValue(entries, policyBlock(statement.block, members));
}

type Blocks = readonly [DocumentBlock, ...DocumentBlock[]];

function elementOfBlocks(
  statement: DocumentBlock,
  blocks: readonly DocumentBlock[],
  render: (blocks: Blocks) => Value,
): Value | undefined {
  const rendered = ([first, ...rest]: readonly DocumentBlock[]): Value | undefined => first && render([first, ...rest]);
  const [uncertain, another] = blocks.filter((block) => block.isRepresentative);
  if (!uncertain) return rendered(blocks);
  const certain = rendered(blocks.filter((block) => !block.isRepresentative));
  const all = another ? undefined : rendered(blocks);
  if (all) return when(guardsOf(uncertain, statement), all, certain);
  return { ...unseen(ANY, "unknown for_each", computedAt(uncertain.block)), notNull: certain !== undefined };
}

function principalOf(blocks: Blocks): Value {
  const [first] = blocks;
  const members = blocks.flatMap((block) => keyedMember(block, "type", "identifiers"));
  const origin = policyBlock(first.block, members);
  const principal = grouped(blocks, "type", origin, (group) => joined(group, "identifiers"));
  const everyone = principal.kind === "mapping" && blocks.length === 1 ? principal.entries.get("*") : undefined;
  return everyone?.kind === "sequence" &&
    everyone.items.length > 0 &&
    everyone.items.every((item) => knownText(item) === "*")
    ? stringValue("*", origin)
    : principal;
}

function conditionOf(blocks: Blocks): Value {
  const members = blocks.flatMap((block) => keyedMember(block, "test"));
  return grouped(blocks, "test", policyBlock(blocks[0].block, members), (tests) => {
    const keys = tests.flatMap((block) => keyedMember(block, "variable", "values"));
    return grouped(tests, "variable", policyBlock(tests[0].block, keys), (group) => joined(group, "values"));
  });
}

/** A member whose key is the value of one argument, and whose value is another argument or else the whole block. */
function keyedMember(instance: DocumentBlock, keyName: string, valueName?: string): Member[] {
  const { attributes } = instance.block.body;
  const valueSpan = valueName === undefined ? instance.block : attributes.get(valueName)?.value;
  const key = instance.argument(keyName);
  const givenKey = key?.origin.kind === "written" ? undefined : key;
  return valueSpan ? [{ key: knownText(key), keySpan: attributes.get(keyName)?.value, givenKey, valueSpan }] : [];
}

/** A mapping from what the blocks give for `keyName` to a value made of the blocks that share it. */
function grouped(blocks: Blocks, keyName: string, origin: Written, render: (group: Blocks) => Value): Value {
  const groups = new Map<string | Value, { key: Value; blocks: [DocumentBlock, ...DocumentBlock[]] }>();
  for (const block of blocks) {
    const key = asText(block.argument(keyName) ?? unseen(STRING, "missing argument", origin));
    const id = knownText(key) ?? key;
    const group = groups.get(id);
    if (group) group.blocks.push(block);
    else groups.set(id, { key, blocks: [block] });
  }
  const known = new Map<string, Value>();
  const entries: [Value, Value][] = [];
  groups.forEach(({ key, blocks: group }, id) => {
    const value = render(group);
    entries.push([key, value]);
    if (typeof id === "string" && !key.sensitive) known.set(id, value);
  });
  if (known.size === entries.length) return mappingValue(known, origin);
  const keys = entries.map(([key]) => key);
  return { ...unknownFrom(keys, ANY, origin), notNull: true, partial: { kind: "mapping", entries } };
}

/** The lists that several blocks give for one key, end to end. */
function joined(blocks: Blocks, name: string): Value {
  const origin = computedAt(blocks[0].block);
  const lists = blocks.map((block) => {
    const list = listOfText(block.argument(name) ?? unseen(ANY, "missing argument", origin), withPolicyVariables);
    return list.kind === "null" ? sequenceValue([], list.origin) : list;
  });
  if (lists.length === 1 && lists[0]) return lists[0];
  const items = lists.flatMap((list) => (list.kind === "sequence" ? list.items : []));
  return lists.every((list) => list.kind === "sequence")
    ? { ...sequenceValue(items, origin), sensitive: lists.some((list) => list.sensitive) }
    : { ...unknownFrom(lists, listOf(STRING), origin), notNull: true, partial: { kind: "sequence", items } };
}

/** What is not a list of strings is kept as it is, so that the rules can say what is wrong with it. */
function listOfText(value: Value, convert: (item: Value) => Value): Value {
  const converted = (items: readonly Value[]): Value[] =>
    items.filter((item) => item.kind !== "null").map((item) => inEachBranch(item, convert));
  return inEachBranch(value, (list) => {
    if (list.kind === "sequence") return { ...list, items: converted(list.items) };
    if (list.kind !== "unknown" || list.partial?.kind !== "sequence") return list;
    return { ...list, partial: { ...list.partial, items: converted(list.partial.items) } };
  });
}

function omittedIfEmpty(list: Value): Value {
  if (list.kind === "null" || (list.kind === "sequence" && list.items.length === 0)) return omitted(list.origin);
  const mayBeEmpty = list.kind === "unknown" && !(list.partial?.kind === "sequence" && list.partial.items.length > 0);
  return mayBeEmpty ? { ...list, notNull: undefined } : list;
}

function asText(value: Value): Value {
  if (value.kind !== "number" && value.kind !== "bool") return value;
  return { ...stringValue(String(value.value), value.origin), sensitive: value.sensitive };
}

/** The provider's own escape: `&{aws:username}` is the policy variable `${aws:username}`. */
function withPolicyVariables(value: Value): Value {
  if (value.kind !== "string") return value.kind === "null" ? omitted(value.origin) : asText(value);
  if (!value.parts.some((part) => "text" in part && part.text.includes("&"))) return value;
  const parts = value.parts.map((part, index) => {
    if ("hole" in part) return part;
    const next = value.parts[index + 1];
    const opensNext = next && "text" in next && next.text.startsWith("{");
    return { ...part, text: part.text.replace(opensNext ? /&(?=\{|$)/g : /&(?=\{)/g, "$$") };
  });
  return { ...value, parts };
}
