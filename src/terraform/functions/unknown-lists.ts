import type { Expression } from "../../hcl/ast.ts";
import { descendantsOf, referencesIn } from "../../hcl/walk.ts";
import { stepsOf } from "../../values/origin.ts";
import { knownText } from "../../values/strings.ts";
import type { UnknownValue, Value } from "../../values/value.ts";
import type { Builtin } from "./builtin.ts";

/** The unknown that `one` makes of a list, with the attribute that it is if the list is not empty. */
export function asSoleItem(result: UnknownValue, list: Value): UnknownValue {
  const [item, other] = possibleItems(list) ?? [];
  const [read] = item && !other ? stepsOf(item.origin).flatMap((step) => ("read" in step && step.read) || []) : [];
  const { origin } = result;
  return read && origin.kind === "computed" ? { ...result, origin: { ...origin, optionalRead: read } } : result;
}

/** The items of all the branches of a list. Nothing if it may have others. */
function possibleItems(list: Value): readonly Value[] | undefined {
  if (list.kind !== "unknown") return list.kind === "sequence" ? list.items : undefined;
  if (list.partial?.kind === "sequence" && list.partial.isTypical) return list.partial.items;
  const branches = list.alternatives?.map(({ value }) => possibleItems(value));
  return branches?.every((items) => items !== undefined) ? branches.flat() : undefined;
}

/** Makes `join` note on an unknown result what it was given. Without a delimiter, it is the older way to write `one`. */
export function notingList(join: Builtin): Builtin {
  return (values, syntax, scope, files) => {
    const result = join(values, syntax, scope, files);
    const [delimiter, list, written] = [knownText(values[0]), values[1], syntax.arguments[1]];
    if (result.kind !== "unknown" || delimiter === undefined || !list || !written) return result;
    if (delimiter === "" && values.length === 2) return asSoleItem(result, list);
    return isFromVariable(written) ? { ...result, joins: { delimiter, list } } : result;
  };
}

/** A splat is left out, since it is often over a `count` of 0 or 1, and is joined to get the one item or an empty string. */
function isFromVariable(list: Expression): boolean {
  return (
    referencesIn(list).some(({ path }) => path[0] === "var") &&
    !descendantsOf(list).some(({ kind }) => kind === "splat")
  );
}
