import { encloses, type Span } from "../source/span.ts";
import { type Member, sourceOf, stepsOf } from "../values/origin.ts";
import type { Scenario } from "../values/scenario.ts";
import { flatText, HOLE, insertedAt, partsOf } from "../values/strings.ts";
import type { MappingValue, Part, Value } from "../values/value.ts";
import { branchesOf, isChoice, isOmitted, type Variant } from "../values/variants.ts";
import { shapeOf } from "./arn.ts";
import type { Slot } from "./deployment.ts";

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

/** A part of a policy that holds one value or a list of them, such as `Action` or the values of a condition key. */
export class Element {
  readonly name: string;
  /** Nothing if the element is absent. */
  readonly value: Value | undefined;
  /** The object that it is an entry of. */
  readonly owner: Value;
  readonly scenario: Scenario;
  /** Its name as a value, in an object that has keys with holes. */
  readonly key: Value | undefined;
  #contents: Contents | undefined;

  constructor(name: string, value: Value | undefined, owner: Value, scenario: Scenario, key?: Value) {
    this.name = name;
    this.key = key;
    this.value = value && isOmitted(value) ? undefined : value;
    this.owner = owner;
    this.scenario = scenario;
  }

  static of(owner: MappingValue, name: string, scenario: Scenario): Element {
    return new Element(name, owner.entries.get(name), owner, scenario);
  }

  static ofSlot({ address, value, scenario }: Slot): Element {
    return new Element(address, value, value, scenario);
  }

  get isAbsent(): boolean {
    return this.value === undefined;
  }

  /** It is surely there, with something in it. */
  get isPresent(): boolean {
    const { value } = this;
    if (value?.kind === "sequence") return value.items.length > 0;
    if (value?.kind !== "unknown") return value !== undefined && value.kind !== "null";
    // A policy block leaves out an element whose list turns out to be empty.
    const source = sourceOf(this.owner.origin);
    const mayVanish = source.kind !== "written" || source.notation === "policy-block" || value.alternatives;
    return !mayVanish || (value.partial?.kind === "sequence" && value.partial.items.length > 0);
  }

  /** True if it surely holds the known strings and no others. An absent element is complete. */
  get isComplete(): boolean {
    return (
      this.#read().isClosed &&
      this.items().every(({ value }) => value.kind === "string") &&
      this.strings().every(({ isKnown, scenario }) => isKnown && scenario.guards.length === this.scenario.guards.length)
    );
  }

  /** True if `items` leaves nothing out, though an item may be unknown, and so may be a list. */
  get isClosed(): boolean {
    return this.#read().isClosed;
  }

  /** Where its name is written, or else where its object is. */
  get keySpan(): Span {
    const source = sourceOf(this.owner.origin);
    const steps = this.key && this.name.includes(HOLE) ? stepsOf(this.key.origin) : [];
    const isOwn = ({ key, keySpan }: Member): boolean =>
      key === this.name || steps.some(({ span }) => keySpan && encloses(keySpan, span));
    return (source.kind === "written" ? source.members?.findLast(isOwn)?.keySpan : undefined) ?? source.span;
  }

  /** Every value that it may hold, in any branch and at any depth of lists. */
  items(): readonly Item[] {
    return this.#read().items;
  }

  /** Every string that it may hold, holes and all. */
  strings(): readonly StringItem[] {
    return this.#read().strings;
  }

  knownStrings(): StringItem[] {
    return this.strings().filter(({ isKnown }) => isKnown);
  }

  /** The items of its list that are lists themselves. */
  innerLists(): readonly Item[] {
    return this.#read().innerLists;
  }

  #read(): Contents {
    if (!this.value) return NO_CONTENTS;
    if (!this.#contents) {
      this.#contents = { items: [], strings: [], innerLists: [], isClosed: true };
      collect(this.#contents, inheriting(this.owner, this.value), this.scenario, this.owner, 0);
    }
    return this.#contents;
  }
}

interface Contents {
  readonly items: Item[];
  readonly strings: StringItem[];
  readonly innerLists: Item[];
  isClosed: boolean;
}

const NO_CONTENTS: Contents = { items: [], strings: [], innerLists: [], isClosed: true };

/** Adds a value that lies inside `depth` lists. False once there is no room for more. */
function collect(contents: Contents, value: Value, scenario: Scenario, container: Value, depth: number): boolean {
  if (contents.items.length >= MAX_ITEMS) return (contents.isClosed = false);
  if (isChoice(value)) {
    for (const branch of branchesOf(value, scenario))
      if (!collect(contents, branch.value, branch.scenario, container, depth)) return false;
    return true;
  }
  const members = itemsOf(value);
  if (!members) {
    if (!isOmitted(value)) addItem(contents, value, scenario, container);
    return true;
  }
  if (depth === 1) contents.innerLists.push({ value, scenario, container });
  if (value.kind === "unknown") contents.isClosed = false;
  return members.every((member) => collect(contents, inheriting(value, member), scenario, value, depth + 1));
}

function addItem(contents: Contents, value: Value, scenario: Scenario, container: Value): void {
  const parts = partsOf(value);
  const item = parts && stringItem(value, parts, scenario, container);
  if (item && item.text.length > MAX_TEXT_LENGTH) {
    contents.isClosed = false;
    return;
  }
  contents.items.push(item ?? { value, scenario, container });
  if (!item) return;
  const ways = item.isKnown ? undefined : fillings(parts, scenario);
  if (!ways) contents.strings.push(item);
  else
    for (const way of ways) {
      const filled = value.kind === "string" ? { ...value, parts: way.parts } : value;
      contents.strings.push(stringItem(filled, way.parts, way.scenario, container));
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
export function itemsOf(value: Value): readonly Value[] | undefined {
  if (value.kind === "sequence") return value.items;
  if (value.kind !== "unknown") return undefined;
  if (value.partial?.kind === "sequence") return value.partial.items;
  const { kind } = value.type;
  return kind === "list" || kind === "set" || kind === "tuple" ? [] : undefined;
}

/** The known entries of an object, as elements. A key that has holes is named by its flat text. */
export function elementsIn({ value, scenario }: Variant): Element[] {
  const elements: Element[] = [];
  if (value.kind === "mapping")
    value.entries.forEach((entry, name) => {
      if (!isOmitted(entry)) elements.push(new Element(name, entry, value, scenario));
    });
  else if (value.kind === "unknown" && value.partial?.kind === "mapping")
    for (const [key, entry] of value.partial.entries)
      elements.push(new Element(flatText(partsOf(key) ?? [{ text: HOLE }]), entry, value, scenario, key));
  return elements;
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
