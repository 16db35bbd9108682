import type { Call, Expression } from "../../../../hcl/ast.ts";
import type { Type } from "../../../../values/type.ts";
import { familyOf, memberTypes } from "../../../../values/unify.ts";
import { typeOf, type Value } from "../../../../values/value.ts";
import { isCall } from "../../syntax.ts";

export type Search = Call & { readonly arguments: readonly [list: Expression, sought: Expression] };

export function isSearch(node: Expression): node is Search {
  return isCall(node, "contains") && node.arguments.length === 2;
}

/** The types of what a list, set or tuple can hold, nulls aside. None for any other value. */
export function heldTypes(list: Value): readonly Type[] {
  if (list.kind === "sequence" && !list.type) return list.items.filter(({ kind }) => kind !== "null").map(typeOf);
  const type = typeOf(list);
  return familyOf(type) === "sequence" ? memberTypes(type) : [];
}
