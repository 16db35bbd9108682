import type { Expression } from "../../hcl/ast.ts";
import { literalText } from "../../hcl/walk.ts";
import { replace, wrap } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { stepsOf } from "../../values/origin.ts";
import { code } from "../../values/prose.ts";
import { familyOf } from "../../values/unify.ts";
import type { Value } from "../../values/value.ts";
import { type Fix, unsafe } from "../rule.ts";
import { accessor, asExpression, asTerm } from "./rewrite.ts";

/** A `lookup` or a `try` that was to give a fallback, and gave the null of an attribute that is there but not set. */
function fallbackBehind(value: Value): { call: Expression; read: string; fallback: Expression } | undefined {
  if (value.kind !== "null") return undefined;
  for (const { span } of stepsOf(value.origin)) {
    const call = asExpression(span);
    if (call?.kind !== "call") continue;
    const [first, second, third] = call.arguments;
    const fallback = call.name === "lookup" ? third : call.name === "try" && !third ? second : undefined;
    if (!first || !second || !fallback || (fallback.kind === "literal" && fallback.value === null)) continue;
    const key = literalText(second);
    const step = key === undefined ? `[${textOf(second)}]` : accessor(key);
    // What is null here may be absent elsewhere, unless a type declares it and `lookup` has the object in hand.
    const isDeclared = call.name === "lookup" && value.type.kind !== "any";
    const guarded = `${call.name}(${call.arguments.slice(0, -1).map(textOf).join(", ")}, null)`;
    return { call, fallback, read: isDeclared ? asTerm(first) + step : guarded };
  }
  return undefined;
}

/** A sentence to append where a null came through a fallback that looks as if it would stop it. */
export function whyNull(value: Value | undefined): string {
  const behind = value && fallbackBehind(value);
  if (!behind) return "";
  const what =
    value.kind === "null" && value.type.kind === "any" ? "The attribute" : "An optional attribute that is left out";
  return ` ${what} is there, and null, so ${code(textOf(behind.call))} never uses its fallback.`;
}

/** Fixes for a null where a collection is needed. */
export function emptyFixes(read: Expression, value: Value): Fix[] {
  const family = value.kind === "null" && value.type.kind !== "object" ? familyOf(value.type) : undefined;
  if (family !== "sequence" && family !== "mapping") return [];
  return [unsafe("Take a null as empty.", wrap(read, "coalesce(", family === "sequence" ? ", [])" : ", {})"))];
}

export function nullFixes(value: Value | undefined): Fix[] {
  const behind = value && fallbackBehind(value);
  if (!behind) return [];
  const { call, read, fallback } = behind;
  // `coalesce` skips an empty string as it does a null.
  const text =
    literalText(fallback) === "" ? `(${read} == null ? "" : ${read})` : `coalesce(${read}, ${textOf(fallback)})`;
  return [unsafe("Use the fallback when the attribute is null.", [replace(call, text)])];
}
