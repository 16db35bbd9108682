import type { Scenario } from "./scenario.ts";
import { type Alternative, takenFrom, type UnknownValue, type Value } from "./value.ts";

/** What a value is in one scenario. */
export interface Variant {
  readonly value: Value;
  readonly scenario: Scenario;
}

export function isOmitted(value: Value): boolean {
  return value.kind === "null" && value.omitted === true;
}

export type Choice = UnknownValue & { readonly alternatives: readonly Alternative[] };

export function isChoice(value: Value): value is Choice {
  return value.kind === "unknown" && value.alternatives !== undefined;
}

/** What the value itself can be, opaque conditions included. Choices inside its members are left alone. */
export function branchesOf(value: Value, scenario: Scenario): Iterable<Variant> {
  return isChoice(value) ? branchesOfChoice(value, scenario) : [{ value, scenario }];
}

function* branchesOfChoice(choice: Choice, scenario: Scenario): Generator<Variant> {
  for (const alternative of choice.alternatives) {
    const narrowed = scenario.assuming(alternative.when);
    if (narrowed) yield* branchesOf(chosen(choice, alternative), narrowed);
  }
}

function chosen(choice: UnknownValue, { value }: Alternative): Value {
  return takenFrom(choice, value, choice.origin.span);
}

/** Up to this many variants are all given. Past it, they are sampled. */
const EXHAUSTIVE_VARIANTS = 32;

/**
 * The value with its choices made at every depth and omitted members gone, once for each way that can occur. Choices on
 * opaque conditions stay unknown. Where there are too many combinations, each branch still appears in some variant, and
 * so does the way that omits the most: a missed combination costs a finding, and never invents one.
 */
export function variantsOf(value: Value, scenario: Scenario): Variant[] {
  if (isSettled(value)) return [{ value, scenario }];
  const variants: Variant[] = [];
  const pending = [scenario];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (variants.length === EXHAUSTIVE_VARIANTS) return sampleVariants(value, scenario);
    const notTaken: Scenario[] = [];
    variants.push(
      settle(value, next, (options) => {
        notTaken.push(...options.slice(1).map((option) => option.scenario));
        return options[0];
      }),
    );
    pending.push(...notTaken);
  }
  return variants;
}

/** It has no choice to make and no member to drop, at any depth. */
function isSettled(value: Value): boolean {
  if (value.kind === "sequence") return value.items.every(isSettled);
  if (value.kind !== "mapping") return isChoice(value) ? value.alternatives.some(isOpaque) : !isOmitted(value);
  for (const entry of value.entries.values()) if (!isSettled(entry)) return false;
  return true;
}

interface Option {
  readonly alternative: Alternative;
  readonly scenario: Scenario;
}

function sampleVariants(value: Value, scenario: Scenario): Variant[] {
  const seen = new Set<Alternative>();
  const variants = [
    settle(
      value,
      scenario,
      (options) => options.find(({ alternative }) => isOmitted(alternative.value)) ?? options.at(-1),
    ),
  ];
  const pending = new Map<Alternative, Scenario>();
  const preferUnseen = (options: readonly Option[]): Option | undefined => {
    const taken = options.find(({ alternative }) => !seen.has(alternative)) ?? options[0];
    for (const option of options)
      if (!pending.has(option.alternative)) pending.set(option.alternative, option.scenario);
    if (taken) seen.add(taken.alternative);
    return taken;
  };
  for (let before = -1; seen.size > before;) {
    before = seen.size;
    variants.push(settle(value, scenario, preferUnseen));
  }
  for (const [alternative, reaching] of pending)
    if (!seen.has(alternative)) variants.push(settle(value, reaching, preferUnseen));
  return variants;
}

/** Makes every choice in the value, in order, by asking `pick` among the options that are still possible. */
function settle(root: Value, start: Scenario, pick: (options: readonly Option[]) => Option | undefined): Variant {
  let scenario = start;
  const visit = (value: Value): Value => {
    if (isSettled(value)) return value;
    if (value.kind === "sequence") {
      const items = value.items.map(visit).filter((item) => !isOmitted(item));
      return { ...value, items };
    }
    if (value.kind === "mapping") {
      const entries = new Map<string, Value>();
      value.entries.forEach((entry, key) => {
        const settled = visit(entry);
        if (!isOmitted(settled)) entries.set(key, settled);
      });
      return { ...value, entries };
    }
    if (!isChoice(value)) return value;
    const options: Option[] = [];
    for (const alternative of value.alternatives) {
      const narrowed = scenario.assuming(alternative.when);
      if (narrowed) options.push({ alternative, scenario: narrowed });
    }
    const option = pick(options);
    if (!option) return value;
    scenario = option.scenario;
    return visit(chosen(value, option.alternative));
  };
  const value = visit(root);
  return { value, scenario };
}

function isOpaque({ when }: Alternative): boolean {
  return when.some((guard) => guard.opaque);
}
