import type { Origin } from "../values/origin.ts";
import type { Scenario } from "../values/scenario.ts";
import { ANY, listOf, STRING, type Type } from "../values/type.ts";
import { type Alternative, unseen, type Value } from "../values/value.ts";
import { branchesOf, isChoice } from "../values/variants.ts";

/** A function is worked out for up to this many combinations of its arguments. Further choices stay holes. */
const MAX_COMBINATIONS = 16;

export const LIST: Type = listOf(STRING);

export function isList(value: Value): boolean {
  return value.kind === "sequence" || (value.kind === "unknown" && value.type.kind === "list");
}

export function isScalar(value: Value): boolean {
  const kind = value.kind === "unknown" ? value.type.kind : value.kind;
  return kind === "string" || kind === "number" || kind === "bool";
}

/** The type of something that is one of these values. */
export function commonType(values: readonly Value[]): Type {
  return values.every(isScalar) ? STRING : values.every(isList) ? LIST : ANY;
}

/** One of the alternatives, or the only one if nothing guards it. */
function choiceOf(alternatives: readonly Alternative[], origin: Origin): Value {
  const [first] = alternatives;
  if (!first) return unseen(ANY, "undecided condition", origin);
  if (alternatives.length === 1 && first.when.length === 0) return first.value;
  const type = commonType(alternatives.map(({ value }) => value));
  return { kind: "unknown", type, until: "unseen", reason: "conditional value", origin, alternatives };
}

/** What `compute` gives in each of the scenarios, which are narrower than `outer`. */
export function choiceAmong<T extends { readonly scenario: Scenario }>(
  cases: readonly T[],
  outer: Scenario,
  origin: Origin,
  compute: (each: T) => Value,
): Value {
  const alternatives = cases.map((each) => ({
    when: each.scenario.guards.slice(outer.guards.length),
    value: compute(each),
  }));
  return choiceOf(alternatives, origin);
}

/** Applies a function to each combination of its arguments that can occur. */
export function distribute(
  values: readonly Value[],
  outer: Scenario,
  origin: Origin,
  compute: (values: readonly Value[], scenario: Scenario) => Value,
): Value {
  if (!values.some(isChoice)) return compute(values, outer);
  let combinations = [{ chosen: values, scenario: outer }];
  values.forEach((value, index) => {
    if (!isChoice(value) || value.alternatives.length > MAX_COMBINATIONS) return;
    const widened = [];
    for (const { chosen, scenario } of combinations)
      for (const branch of branchesOf(value, scenario))
        widened.push({ chosen: chosen.with(index, branch.value), scenario: branch.scenario });
    if (widened.length <= MAX_COMBINATIONS) combinations = widened;
  });
  return choiceAmong(combinations, outer, origin, ({ chosen, scenario }) => compute(chosen, scenario));
}
