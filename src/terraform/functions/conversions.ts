import { typeKindOf } from "../../hcl/evaluate-access.ts";
import { knownText } from "../../values/strings.ts";
import { ANY, BOOL, listOf, mapOf, NUMBER, setOf, STRING, type Type } from "../../values/type.ts";
import { unify } from "../../values/unify.ts";
import { holdsSensitive } from "../../values/unknowns.ts";
import { passed, typeOf, type Value } from "../../values/value.ts";
import { type Builtin, builtin, type Builtins, eitherOf } from "./builtin.ts";
import type { Invocation } from "./invocation.ts";
import { isSurelyNotEmpty } from "./lists.ts";
import { NULLABLE, ORDERED, type FunctionParameter } from "./parameters.ts";

/** A null is skipped only if it has the type of a list. */
const ORDERED_OR_NULL: FunctionParameter<Value> = {
  type: ANY,
  takesNull: true,
  read: (value, reject) =>
    value.kind === "null" && value.type.kind === "any"
      ? reject("argument must be a list or tuple")
      : ORDERED.read(value, reject),
};

function conversionTo(type: Type): Builtin {
  return builtin({ takes: [NULLABLE], marks: "own" }, (call, [value]) =>
    passed(call.converted(value, type, 0), call.syntax),
  );
}

function withoutMarks(value: Value): Value {
  if (!holdsSensitive(value)) return value;
  const bare = { ...value, sensitive: undefined };
  switch (bare.kind) {
    case "sequence":
      return { ...bare, items: bare.items.map(withoutMarks) };
    case "mapping":
      return { ...bare, entries: new Map(Array.from(bare.entries, ([key, entry]) => [key, withoutMarks(entry)])) };
    case "string":
      return {
        ...bare,
        parts: bare.parts.map((part) =>
          "hole" in part ? { ...part, hole: { ...part.hole, sensitive: false } } : part,
        ),
      };
    case "unknown":
      // The members that are known of it carry marks of their own, at any depth.
      return {
        ...bare,
        partial: undefined,
        alternatives: bare.alternatives?.map(({ when, value }) => ({ when, value: withoutMarks(value) })),
      };
    default:
      return bare;
  }
}

/** The first candidate that is present. `isPresent` gives nothing where that is not known. */
function firstPresent(
  call: Invocation,
  candidates: readonly Value[],
  type: Type,
  isPresent: (value: Value) => boolean | undefined,
): Value | undefined {
  const possible = candidates.filter((candidate) => isPresent(candidate) !== false);
  const [first, second] = possible;
  if (!first) return undefined;
  if (!second || isPresent(first)) return passed(first, call.syntax);
  const unknown = call.unknown(type, [first]);
  return isPresent(second) ? eitherOf(unknown, first, second) : unknown;
}

function coalesce(call: Invocation, values: readonly Value[]): Value {
  const isUntyped = (value: Value): boolean => value.kind === "unknown" && value.type.kind === "any";
  const typed = values.filter((value) => !isUntyped(value));
  const unified =
    typed.length === 0 ? ANY : (unify(typed.map(typeOf)) ?? call.reject("all arguments must have the same type"));
  // An argument of a type that is not known could turn the others into strings, or their tuples into lists.
  if (typed.length < values.length && unified.kind !== "string") {
    const first = values.find(({ kind }) => kind !== "null");
    return first?.kind === "unknown" ? call.unknown(ANY, [first]) : call.unseen(ANY, "value of an unknown type");
  }
  const candidates = values.map((value, index) => call.converted(value, unified, index));
  const result = firstPresent(call, candidates, unified, (value) => {
    if (value.kind === "null" || knownText(value) === "") return false;
    if (typeKindOf(value) === "string") return isSurelyNotEmpty(value) || undefined;
    return value.kind === "unknown" ? value.notNull || undefined : true;
  });
  return result ?? call.reject("no non-null, non-empty-string arguments");
}

export const conversionFunctions = (): Builtins => ({
  tostring: conversionTo(STRING),
  tonumber: conversionTo(NUMBER),
  tobool: conversionTo(BOOL),
  tolist: conversionTo(listOf(ANY)),
  toset: conversionTo(setOf(ANY)),
  tomap: conversionTo(mapOf(ANY)),

  sensitive: builtin({ takes: [NULLABLE], marks: "own" }, (call, [value]) => ({
    ...passed(value, call.syntax),
    sensitive: true,
  })),
  nonsensitive: builtin({ takes: [NULLABLE], marks: "own" }, (call, [value]) =>
    passed(value.sensitive ? withoutMarks(value) : value, call.syntax),
  ),
  issensitive: builtin({ takes: [NULLABLE], marks: "own" }, (call, [value]) => {
    if (value.sensitive) return true;
    const mayBeMarked = value.kind === "unknown" || (value.kind === "string" && knownText(value) === undefined);
    return mayBeMarked && call.unseen(BOOL, "mark of an unknown value");
  }),
  ephemeralasnull: builtin({ takes: [NULLABLE] }, (call, [value]) => call.unseen(typeOf(value), "ephemeral value")),

  coalesce: builtin({ takes: [NULLABLE], rest: NULLABLE }, (call) => coalesce(call, call.values)),
  coalescelist: builtin(
    { takes: [ORDERED_OR_NULL], rest: ORDERED_OR_NULL },
    (call) =>
      firstPresent(call, call.values, ANY, (list) =>
        list.kind === "unknown" ? undefined : list.kind === "sequence" && list.items.length > 0,
      ) ?? call.reject("no non-null, non-empty arguments"),
  ),
});
