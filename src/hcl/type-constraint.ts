import { Budget } from "../source/limits.ts";
import { asDefault } from "../values/defaults.ts";
import { ANY, BOOL, listOf, mapOf, NUMBER, STRING, type Type } from "../values/type.ts";
import type { Value } from "../values/value.ts";
import type { Expression, ObjectConstructor } from "./ast.ts";
import { evaluate } from "./evaluate.ts";
import { attempt, EvaluationError } from "./evaluation-error.ts";

/** A bare `list` or `map` is how Terraform 0.11 wrote them, and is still accepted as a variable's whole type. */
const SHORTHANDS = new Map<string, Type>([
  ["list", listOf(ANY)],
  ["map", mapOf(ANY)],
]);

const KEYWORDS = new Map([
  ["string", STRING],
  ["number", NUMBER],
  ["bool", BOOL],
  ["any", ANY],
]);

/** The type that a variable's `type` argument names, or nothing if it is not a valid constraint. */
export function typeConstraint(expression: Expression): Type | undefined {
  return (expression.kind === "variable" ? SHORTHANDS.get(expression.name) : undefined) ?? typeFrom(expression);
}

function typeFrom(expression: Expression): Type | undefined {
  if (expression.kind === "parentheses") return typeFrom(expression.inner);
  if (expression.kind === "variable") return KEYWORDS.get(expression.name);
  if (expression.kind !== "call") return undefined;
  const { name } = expression;
  const [argument, extra] = expression.arguments;
  if (!argument || extra) return undefined;
  if (name === "object") return argument.kind === "object" ? objectType(argument) : undefined;
  if (name === "tuple" && argument.kind === "tuple") {
    const elements = argument.items.map(typeFrom);
    return elements.every((element) => element !== undefined) ? { kind: "tuple", elements } : undefined;
  }
  if (name !== "list" && name !== "set" && name !== "map") return undefined;
  const element = typeFrom(argument);
  return element && { kind: name, element };
}

function objectType({ entries }: ObjectConstructor): Type | undefined {
  const attributes = new Map<string, Type>();
  const optional = new Map<string, Value | undefined>();
  for (const { key, value } of entries) {
    const isOptional = value.kind === "call" && value.name === "optional";
    const [written, fallback, extra] = isOptional ? value.arguments : [value];
    const type = written && typeFrom(written);
    if (key.kind !== "variable" || !type || extra) return undefined;
    attributes.set(key.name, type);
    const defaultValue = fallback && constant(fallback);
    if (defaultValue instanceof EvaluationError) return undefined;
    if (isOptional) optional.set(key.name, defaultValue && asDefault(defaultValue));
  }
  return optional.size > 0 ? { kind: "object", attributes, optional } : { kind: "object", attributes };
}

function constant(expression: Expression): Value | EvaluationError {
  const host = { variable: () => undefined, function: () => undefined, budget: new Budget() };
  return attempt(() => evaluate(expression, { host }));
}
