import { textOf } from "../source/span.ts";
import { elementsOf } from "../values/iteration.ts";
import { numberOrUnknown } from "../values/numbers.ts";
import { computedAt, type Member, type Written } from "../values/origin.ts";
import { withinLimits } from "../values/size.ts";
import { knownText } from "../values/strings.ts";
import { ANY, STRING } from "../values/type.ts";
import { BARE_NULL, familyOf } from "../values/unify.ts";
import { unknownFrom } from "../values/unknowns.ts";
import { boolValue, nullValue, passed, sequenceValue, stringValue, type Value } from "../values/value.ts";
import type { Call, Expression, Literal, ObjectConstructor, Tuple, Variable } from "./ast.ts";
import { marked, nameFrom } from "./choices.ts";
import { getAttribute, getIndex, throughReference } from "./evaluate-access.ts";
import { evaluateConditional } from "./evaluate-conditional.ts";
import { loop } from "./evaluate-for.ts";
import { evaluateBinary, evaluateUnary } from "./evaluate-operators.ts";
import { splat, SPLAT_ITEM } from "./evaluate-splat.ts";
import { evaluateTemplate } from "./evaluate-template.ts";
import { EvaluationError } from "./evaluation-error.ts";
import { afterIterating } from "./loops.ts";
import { asOperand, kindOf } from "./operands.ts";
import { boundValue, type Scope } from "./scope.ts";
import { asReference } from "./walk.ts";

/** Throws an `EvaluationError` where Terraform is certain to fail, and a `LimitError` where the work is too much. */
export function evaluate(expression: Expression, scope: Scope): Value {
  scope.host.budget.spend();
  const value = valueOf(expression, scope);
  scope.host.trace?.(expression, value);
  return value;
}

function valueOf(expression: Expression, scope: Scope): Value {
  switch (expression.kind) {
    case "literal":
      return literal(expression);
    case "template":
      return evaluateTemplate(expression, scope);
    case "tuple":
      return tuple(expression, scope);
    case "object":
      return object(expression, scope);
    case "variable":
      return variable(expression, scope);
    case "attribute":
      return getAttribute(evaluate(expression.target, scope), expression);
    case "index":
      return getIndex(evaluate(expression.target, scope), evaluate(expression.key, scope), expression);
    case "splat":
      return splat(evaluate(expression.target, scope), expression, scope);
    case "splat-item":
      return boundValue(scope, SPLAT_ITEM) ?? unknownFrom([], ANY, computedAt(expression));
    case "call":
      return call(expression, scope);
    case "unary":
      return evaluateUnary(expression, scope);
    case "binary":
      return evaluateBinary(expression, scope);
    case "conditional":
      return evaluateConditional(expression, scope);
    case "for":
      return loop(evaluate(expression.collection, scope), expression, scope);
    case "parentheses":
      return evaluate(expression.inner, scope);
  }
}

function written(span: Expression, members?: readonly Member[]): Written {
  return { kind: "written", span, notation: "hcl", members };
}

function literal(expression: Literal): Value {
  const { value } = expression;
  if (value === null) return nullValue(BARE_NULL, written(expression));
  return typeof value === "number"
    ? numberOrUnknown(value, written(expression))
    : boolValue(value, written(expression));
}

function tuple(expression: Tuple, scope: Scope): Value {
  const items = expression.items.map((item) => evaluate(item, scope));
  const members = expression.items.map((valueSpan) => ({ valueSpan }));
  return withinLimits(sequenceValue(items, written(expression, members)));
}

function object(expression: ObjectConstructor, scope: Scope): Value {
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

function variable(reference: Variable, scope: Scope): Value {
  const { name } = reference;
  const local = boundValue(scope, name);
  if (local) return passed(local, reference);
  const value = scope.host.variable(reference);
  if (value) return value.kind === "unknown" && value.attribute ? value : throughReference(value, reference);

  const declared: string[] = [];
  for (let { bindings } = scope; bindings; bindings = bindings.outer) declared.push(bindings.name);
  throw new EvaluationError(`There is no variable named \`${name}\`.`, reference, {
    kind: "undeclared",
    name,
    declared,
  });
}

function call(expression: Call, scope: Scope): Value {
  const { name, nameSpan } = expression;
  const callee = scope.host.function(name);
  if (!callee)
    throw new EvaluationError(`There is no function named \`${name}\`.`, nameSpan, {
      kind: "unknown-function",
      call: expression,
    });
  if ("callLazily" in callee) return callee.callLazily(expression, scope);

  let values = expression.arguments.map((argument) => evaluate(argument, scope));
  const last = expression.expandsLast ? expression.arguments.at(-1) : undefined;
  const expanded = last && values.at(-1);
  if (expanded) {
    if (expanded.kind === "unknown" && (familyOf(expanded.type) ?? "sequence") === "sequence")
      return unknownFrom([...values, afterIterating(expanded)], ANY, computedAt(expression));
    if (expanded.kind !== "sequence") {
      const problem = { kind: "operand", expression: last, value: expanded } as const;
      throw new EvaluationError(`\`...\` expands a list, but this is ${kindOf(expanded)}.`, last, problem);
    }
    values = values.slice(0, -1).concat((elementsOf(expanded, last) ?? []).map(([, item]) => item));
  }

  const result = callee.call(values, expression, scope);
  if (result.kind !== "unknown" || result.name !== undefined || !values.some(({ kind }) => kind === "unknown"))
    return result;
  const callName = nameFrom(values, (terms) => `${name}(${terms.join(", ")})`);
  return callName === undefined ? result : { ...result, name: callName };
}
