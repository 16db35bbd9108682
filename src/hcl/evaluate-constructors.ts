import { textOf } from "../source/span.ts";
import { numberOrUnknown } from "../values/numbers.ts";
import { computedAt, type Member, type Written } from "../values/origin.ts";
import { withinLimits } from "../values/size.ts";
import { knownText } from "../values/strings.ts";
import { ANY, STRING } from "../values/type.ts";
import { BARE_NULL, familyOfValue } from "../values/unify.ts";
import { unknownFrom } from "../values/unknowns.ts";
import { boolValue, nullValue, sequenceValue, stringValue, type Value } from "../values/value.ts";
import type { Expression, Literal, ObjectConstructor, Tuple } from "./ast.ts";
import { marked } from "./choices.ts";
import { evaluate } from "./evaluate.ts";
import { EvaluationError } from "./evaluation-error.ts";
import { asOperand } from "./operands.ts";
import type { Scope } from "./scope.ts";
import { asReference } from "./walk.ts";

function written(span: Expression, members?: readonly Member[]): Written {
  return { kind: "written", span, notation: "hcl", members };
}

export function literal(expression: Literal): Value {
  const { value } = expression;
  if (value === null) return nullValue(BARE_NULL, written(expression));
  return typeof value === "number"
    ? numberOrUnknown(value, written(expression))
    : boolValue(value, written(expression));
}

export function tuple(expression: Tuple, scope: Scope): Value {
  const items = expression.items.map((item) => evaluate(item, scope));
  if (scope.host.flattensLists && items.some(mayBeList)) return flattened(items, expression);
  const members = expression.items.map((valueSpan) => ({ valueSpan }));
  return withinLimits(sequenceValue(items, written(expression, members)));
}

function mayBeList(value: Value): boolean {
  return (familyOfValue(value) ?? "sequence") === "sequence";
}

function flattened(items: readonly Value[], expression: Tuple): Value {
  const origin = computedAt(expression);
  const known = items.flatMap((item) => (item.kind === "sequence" ? item.items : mayBeList(item) ? [] : item));
  const open = items.filter((item) => item.kind !== "sequence" && mayBeList(item));
  if (open.length === 0) return withinLimits(sequenceValue(known, origin));
  return withinLimits({
    ...unknownFrom(open, ANY, origin),
    notNull: true,
    partial: { kind: "sequence", items: known },
  });
}

export function object(expression: ObjectConstructor, scope: Scope): Value {
  const members: Member[] = [];
  const entries = new Map<string, Value>();
  const pairs: (readonly [key: Value, value: Value])[] = [];
  const unknownKeys: Value[] = [];
  let sensitive = false;
  let shadowed: [string, Value][] | undefined;
  for (const entry of expression.entries) {
    const key = objectKey(entry.key, scope);
    const value = evaluate(entry.value, scope);
    const name = knownText(key);
    members.push({ key: name, keySpan: entry.key, valueSpan: entry.value });
    pairs.push([key, value]);
    sensitive ||= key.sensitive === true;
    if (name === undefined) {
      unknownKeys.push(key);
      continue;
    }
    const earlier = entries.get(name);
    if (earlier) (shadowed ??= []).push([name, earlier]);
    entries.set(name, value);
  }

  const origin = written(expression, members);
  if (unknownKeys.length === 0) return marked(withinLimits({ kind: "mapping", entries, shadowed, origin }), sensitive);
  const replaced = new Set(shadowed?.map(([, value]) => value));
  const kept = pairs.filter(([, value]) => !replaced.has(value));
  const partial = { kind: "mapping", entries: kept } as const;
  return marked(withinLimits({ ...unknownFrom(unknownKeys, ANY, origin), notNull: true, partial }), sensitive);
}

function objectKey(key: Expression, scope: Scope): Value {
  if (key.kind === "variable") return stringValue([{ text: key.name, span: key }], computedAt(key));
  if (key.kind !== "template" && asReference(key)) {
    const problem = { kind: "operand", expression: key, value: stringValue(textOf(key), computedAt(key)) } as const;
    throw new EvaluationError(
      "A reference needs parentheses to be a key, and a name with dots needs quotes.",
      key,
      problem,
    );
  }
  return asOperand(evaluate(key, scope), STRING, key, "A key");
}
