import type { Scenario } from "../values/scenario.ts";
import { flatText, HOLE, insertedAt, partsOf } from "../values/strings.ts";
import { hasTypicalMembers } from "../values/typical.ts";
import type { Part, Value } from "../values/value.ts";
import { branchesOf, isChoice, isOmitted, type Variant } from "../values/variants.ts";
import { shapeOf } from "./arn.ts";

/** One value in an element, in the scenario in which it is there. */
export interface Item extends Variant {
  /** The list that it is an item of, or else the object in which it is the value. */
  readonly container: Value;
}

/** An item that is a string, or an unknown that may be one. */
export interface StringItem extends Item {
  readonly parts: readonly Part[];
  /** With one `HOLE` for each hole. */
  readonly text: string;
  /** With all that the meanings of its holes tell. */
  readonly shape: string;
  /** It has no holes. */
  readonly isKnown: boolean;
}

/** Past this many ways to fill the holes of one string, they stay holes. */
const MAX_FILLINGS = 16;

/** Both are more than any policy has room for. What lies past them is left unread, as its size alone is the fault. */
const MAX_ITEMS = 2000;
const MAX_TEXT_LENGTH = 32_768;

/** All that one value may hold, in any branch and at any depth of lists. */
export class Contents {
  readonly items: Item[] = [];
  readonly strings: StringItem[] = [];
  /** The items of the outermost list that are lists themselves. */
  readonly innerLists: Item[] = [];
  isClosed = true;

  /** `depth` is the number of lists around the value. False once there is no room for more. */
  add(value: Value, scenario: Scenario, container: Value, depth = 0): boolean {
    if (this.items.length >= MAX_ITEMS) {
      this.isClosed = false;
      return false;
    }
    if (isChoice(value)) {
      for (const branch of branchesOf(value, scenario))
        if (!this.add(branch.value, branch.scenario, container, depth)) return false;
      return true;
    }
    const members = knownItemsOf(value);
    if (members) {
      if (depth === 1) this.innerLists.push({ value, scenario, container });
      if (value.kind === "unknown" && !hasTypicalMembers(value)) this.isClosed = false;
      return members.every((member) => this.add(inheriting(value, member), scenario, value, depth + 1));
    }
    const parts = partsOf(value);
    if (parts) this.#addString(stringItem(value, parts, scenario, container));
    else if (!isOmitted(value)) this.items.push({ value, scenario, container });
    return true;
  }

  #addString(item: StringItem): void {
    if (item.text.length > MAX_TEXT_LENGTH) {
      this.isClosed = false;
      return;
    }
    this.items.push(item);
    const { value, container } = item;
    const ways = item.isKnown ? undefined : fillings(item.parts, item.scenario);
    if (!ways) this.strings.push(item);
    else
      for (const { parts, scenario } of ways)
        this.strings.push(
          stringItem(value.kind === "string" ? { ...value, parts } : value, parts, scenario, container),
        );
  }
}

function stringItem(value: Value, parts: readonly Part[], scenario: Scenario, container: Value): StringItem {
  const text = flatText(parts);
  const isKnown = !text.includes(HOLE);
  return { value, scenario, container, parts, text, shape: isKnown ? text : shapeOf(parts), isKnown };
}

/** A member of a sensitive collection is sensitive too. */
export function inheriting<V extends Value>(collection: Value, member: V): V {
  return collection.sensitive && !member.sensitive ? { ...member, sensitive: true } : member;
}

/** The known items of a list, also of one that may have others. Nothing if it is not known to be a list. */
export function knownItemsOf(value: Value): readonly Value[] | undefined {
  if (value.kind === "sequence") return value.items;
  if (value.kind !== "unknown") return undefined;
  if (value.partial?.kind === "sequence") return value.partial.items;
  const { kind } = value.type;
  return kind === "list" || kind === "set" || kind === "tuple" ? [] : undefined;
}

interface Filling {
  readonly parts: readonly Part[];
  readonly scenario: Scenario;
}

/** The string with each hole that is a choice filled in, once for each way that is proven to occur. Nothing if none is filled. */
function fillings(written: readonly Part[], start: Scenario): Filling[] | undefined {
  if (!written.some(isProvenChoice)) return undefined;
  let ways: Filling[] = [{ parts: [], scenario: start }];
  for (const part of written) {
    ways = ways.flatMap((way) =>
      fillingsOfPart(part, way.scenario).map(({ parts, scenario }) => ({ parts: [...way.parts, ...parts], scenario })),
    );
    if (ways.length > MAX_FILLINGS) return undefined;
  }
  return ways;
}

function fillingsOfPart(part: Part, start: Scenario): Filling[] {
  if (!("hole" in part) || !isProvenChoice(part)) return [{ parts: [part], scenario: start }];
  return Array.from(branchesOf(part.hole, start), ({ value, scenario }) => {
    const parts = (!value.sensitive && partsOf(value)) || [part];
    return { parts: part.site ? insertedAt(parts, part.site) : parts, scenario };
  });
}

function isProvenChoice(part: Part): boolean {
  return "hole" in part && (part.hole.alternatives?.every(({ when }) => !when.some(({ opaque }) => opaque)) ?? false);
}
