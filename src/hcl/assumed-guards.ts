import { memoizeWeakly } from "../source/lazy.ts";
import type { Guard } from "../values/scenario.ts";
import { type Alternative, takenFrom, type Value } from "../values/value.ts";
import { type Choice, isChoice } from "../values/variants.ts";
import type { Conditional, Expression } from "./ast.ts";
import { bounded } from "./choices.ts";
import { evaluate } from "./evaluate.ts";
import { attempt, EvaluationError } from "./evaluation-error.ts";
import type { Scope } from "./scope.ts";
import { referencesIn } from "./walk.ts";

/** Each assumed guard at least doubles the work. */
const MAX_ASSUMED = 4;

const readsOf = memoizeWeakly((expression: Expression) => referencesIn(expression).map((read) => read.expression));

function choicesIn(expression: Expression, scope: Scope): Choice[] {
  // A trace has one value for each time that Terraform would evaluate a node.
  const untraced = scope.host.trace ? { ...scope, host: { ...scope.host, trace: undefined } } : scope;
  return readsOf(expression).flatMap((read) => {
    const value = attempt(() => evaluate(read, untraced));
    return !(value instanceof EvaluationError) && isGuardedChoice(value) ? value : [];
  });
}

function isGuardedChoice(value: Value): value is Choice {
  return isChoice(value) && value.alternatives.every(({ when }) => when.length > 0);
}

function conditionOf({ alternatives }: Choice): string | undefined {
  return alternatives[0]?.when[0]?.condition;
}

/** A choice that the test examines and a result uses, as `id` in `startswith(id, "arn:") ? id : "arn:…/${id}"`. */
export function testedChoice({ condition, whenTrue, whenFalse }: Conditional, scope: Scope): Choice | undefined {
  const tested = choicesIn(condition, scope);
  if (tested.length === 0) return undefined;
  const used = [whenTrue, whenFalse].flatMap((result) => choicesIn(result, scope).map(conditionOf));
  return tested.find((choice) => used.includes(conditionOf(choice)));
}

/** An undecided test of a choice becomes a choice itself, so that a conditional elsewhere sees what it is about. */
export function withTestedChoice(value: Value, expression: Expression, scope: Scope): Value {
  if (value.kind !== "unknown" || value.type.kind !== "bool" || value.alternatives) return value;
  const [choice] = choicesIn(expression, scope);
  return choice ? { ...value, alternatives: bounded(assumingEach(choice, expression, scope)) } : value;
}

/** What an expression gives for each way that a choice can go. Nothing proves that one is taken, so errors are dropped. */
export function assumingEach({ alternatives }: Choice, expression: Expression, scope: Scope): Alternative[] {
  const { assumedGuards = [] } = scope.host;
  if (assumedGuards.length >= MAX_ASSUMED) return [];
  return alternatives.flatMap(({ when }) => {
    const host = {
      ...scope.host,
      assumedGuards: [...assumedGuards, ...when],
      latentErrors: undefined,
      trace: undefined,
    };
    const value = attempt(() => evaluate(expression, { ...scope, host }));
    return value instanceof EvaluationError ? [] : { when, value };
  });
}

/** The value with those choices made that the guards decide. */
export function asAssumed(value: Value, assumedGuards: readonly Guard[]): Value {
  if (!isGuardedChoice(value)) return value;
  const isAssumed = ({ condition, holds }: Guard): boolean =>
    assumedGuards.some((guard) => guard.condition === condition && guard.holds === holds);
  const taken = value.alternatives.find(({ when }) => when.every(isAssumed));
  return taken ? asAssumed(takenFrom(value, taken.value, value.origin.span), assumedGuards) : value;
}
