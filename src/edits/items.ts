import { encloses } from "../source/span.ts";
import { sourceOf } from "../values/origin.ts";
import type { Value } from "../values/value.ts";
import { type Collection, collectionOf, concatenatedTailOf, holdsItems, memberText } from "./collection.ts";
import { type Draft, isListDraft } from "./draft.ts";
import { replaceValue } from "./entries.ts";
import { every } from "./every.ts";
import { expressionWrittenAt } from "./hcl-tree.ts";
import { asList, isBranchOfIf, OMITTED } from "./lists.ts";
import { type Edits, editsFor } from "./plan.ts";
import { addStatements, policyBlockOf, removeStatement } from "./policy-block.ts";
import { shapeFor } from "./shape.ts";
import type { Splice } from "./splice.ts";
import { inTermsOfUse, splitsReference, type MemberUse, useOf } from "./use.ts";
import { joinedList } from "./whole-list.ts";
import { writeAt } from "./write.ts";

function spliceOf(collection: Collection, index: number, count: 0 | 1, drafts: readonly Draft[]): Splice | undefined {
  const place = { ...collection, span: (count === 1 && collection.members[index]?.valueSpan) || collection.span };
  const shapes = every(drafts.map((draft) => shapeFor(draft, place)));
  const near = count === 1 ? index : Math.max(index - 1, 0);
  const inserted = shapes?.map((shape) => [index + count, memberText(collection, near, shape)] as const);
  return inserted && { collection, removed: [], inserted };
}

/** `index` counts the items as they are written. Without it, the item goes last. */
export function addItem(sequence: Value, draft: Draft, index?: number): Edits {
  const block = policyBlockOf(sequence);
  if (block) return editsFor(addStatements(block, [draft], index));
  const collection = collectionOf(sequence) ?? (index === undefined ? concatenatedTailOf(sequence) : undefined);
  if (!collection || !holdsItems(collection)) return undefined;
  return editsFor([spliceOf(collection, Math.min(index ?? Infinity, collection.members.length), 0, [draft])]);
}

export function removeItem(sequence: Value, item: Value): Edits {
  const block = policyBlockOf(item);
  if (block) return editsFor(removeStatement(block));
  const use = useOf(sequence, item);
  if (!use || !holdsItems(use.collection) || use.holds === "input") return undefined;
  if (use.holds === "branch") return isBranchOfIf(item, use) ? replaceValue(item, OMITTED) : undefined;
  return editsFor([{ collection: use.collection, removed: [use.index], inserted: [] }]);
}

export function replaceItem(sequence: Value, item: Value, drafts: readonly Draft[]): Edits {
  const [first, second] = drafts;
  if (first === undefined) return removeItem(sequence, item);
  if (policyBlockOf(item)) return replaceValue(item, drafts);
  return second === undefined ? replaceMember(sequence, item, first) : replaceWithList(sequence, item, drafts);
}

/**
 * Replaces an item or an entry's value. One that comes through a reference is edited at its source, unless the draft is
 * built around it: then the source is right as it is, and this use of it is not.
 */
export function replaceMember(container: Value, value: Value, draft: Draft): Edits {
  if (splitsReference(draft, value)) return undefined;
  const use = useOf(container, value);
  if (use?.holds === "itself" || (use?.holds === "branch" && isMadeIn(value, use))) return replaceValue(value, draft);
  const wrapped = inTermsOfUse(draft, value, use?.span ?? value.origin.span);
  if (wrapped === undefined) return replaceValue(value, draft);
  return use && use.holds !== "branch" ? editsFor([writeAt(use, wrapped)]) : undefined;
}

function isMadeIn(value: Value, { span }: MemberUse): boolean {
  return encloses(span, sourceOf(value.origin).span);
}

/** One string becomes several: spliced in where it is an item, and a list where it is an entry's value. */
export function replaceWithList(container: Value, value: Value, drafts: readonly Draft[]): Edits {
  const use = useOf(container, value);
  if (!use) return undefined;
  const special = asList(use, value, drafts);
  if (special || use.holds === "branch" || drafts.some((draft) => splitsReference(draft, value)))
    return editsFor(special);
  const wrapped = use.holds === "itself" ? undefined : inTermsOfUse(drafts, value, use.span);
  // The items that a list has here and now are no substitute for that list.
  const joined = joinedList(expressionWrittenAt(sourceOf(value.origin).span));
  if ((use.holds === "input" && wrapped === undefined) || (joined && joined.kind !== "tuple")) return undefined;
  const items = wrapped !== undefined && isListDraft(wrapped) ? wrapped : drafts;
  if (!holdsItems(use.collection)) return editsFor([writeAt(use, items)]);
  const [first, ...rest] = items;
  return first === undefined
    ? undefined
    : editsFor([writeAt(use, first), spliceOf(use.collection, use.index, 1, rest)]);
}
