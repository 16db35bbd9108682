import type { Expression } from "../../../hcl/ast.ts";
import { unwrapped } from "../../../hcl/walk.ts";
import { type Edit, replace } from "../../../source/edit.ts";
import type { BadRepeat } from "../../../terraform/subjects.ts";
import { usesIn } from "../../../terraform/uses.ts";
import { freshName } from "../rewrite.ts";

export const BY_POSITION = "Key the instances by position, so that removing an item renumbers those after it.";

export function withoutToSet(expression: Expression): Expression {
  const inner = unwrapped(expression);
  return inner.kind === "call" && inner.name === "toset" ? (inner.arguments[0] ?? inner) : expression;
}

/** Makes a `for_each` go over the positions of a list. `each.key` stood for the member, which is now `each.value`. */
export function keyByPosition(
  { attribute, block }: BadRepeat,
  list: string,
  valueOf = (item: string): string => item,
): Edit[] | undefined {
  if (!block) return undefined;
  const keys = usesIn(block).filter(({ reference }) => reference.path.join(".") === "each.key");
  const [index, item] = [freshName("index", attribute.value), freshName("item", attribute.value)];
  return [
    replace(attribute.value, `{ for ${index}, ${item} in ${list} : ${index} => ${valueOf(item)} }`),
    ...keys.map(({ reference }) => replace(reference.expression, "each.value")),
  ];
}
