import { encloses, type Span } from "../source/span.ts";
import { type Member, membersOf, sourceOf, stepsOf } from "../values/origin.ts";
import type { Scenario } from "../values/scenario.ts";
import { flatText, HOLE, partsOf } from "../values/strings.ts";
import type { MappingValue, Value } from "../values/value.ts";
import { isOmitted, type Variant } from "../values/variants.ts";
import { Contents, inheriting, type Item, type StringItem } from "./contents.ts";
import type { Slot } from "./sites.ts";

export type { Item, StringItem };

const NO_CONTENTS = new Contents();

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

  /** Its object, as it is written where the entry is. For the result of a `merge`, that is one of the arguments. */
  get writtenOwner(): Value {
    const { owner, value, name } = this;
    if (!value || sourceOf(owner.origin).kind === "written") return owner;
    for (const step of stepsOf(value.origin)) {
      const origin = step.kind === "passed" ? step.within : undefined;
      if (origin && membersOf({ origin }).some(({ key }) => key === name)) return { ...owner, origin };
    }
    return owner;
  }

  /** Where its name is written, or else where its object is. */
  get keySpan(): Span {
    const source = sourceOf(this.writtenOwner.origin);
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
      this.#contents = new Contents();
      this.#contents.add(inheriting(this.owner, this.value), this.scenario, this.owner);
    }
    return this.#contents;
  }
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
