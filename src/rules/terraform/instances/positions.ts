import type { Block, Expression, For } from "../../../hcl/ast.ts";
import { referencesIn, unwrapped } from "../../../hcl/walk.ts";
import { afterEdits, type Edit, replace } from "../../../source/edit.ts";
import { encloses, textOf } from "../../../source/span.ts";
import type { Module } from "../../../terraform/module.ts";
import type { BadRepeat } from "../../../terraform/subjects.ts";
import { usesIn } from "../../../terraform/uses.ts";
import { asTerm, freshName } from "../rewrite.ts";
import { definitionOf } from "../syntax.ts";

export const BY_POSITION = "Key the instances by position, so that removing an item renumbers those after it.";

export function withoutToSet(expression: Expression): Expression {
  const inner = unwrapped(expression);
  return inner.kind === "call" && inner.name === "toset" ? (inner.arguments[0] ?? inner) : expression;
}

function keyReadsIn(block: Block): Expression[] {
  return usesIn(block).flatMap(({ reference }) =>
    reference.path.join(".") === "each.key" ? reference.expression : [],
  );
}

/** For a loop that gets other keys: each `each.key` over it is made to give what it gave. Nothing if the value cannot tell that. */
export function keepingKeyReads(loop: For, module: Module): Edit[] | undefined {
  const reads = module.blocks.flatMap((block) => {
    const collection = block.body.attributes.get("for_each")?.value;
    return collection && (encloses(collection, loop) || definitionOf(collection, module) === loop)
      ? keyReadsIn(block)
      : [];
  });
  if (!loop.key || reads.length === 0) return [];
  const roots = referencesIn(loop.key).map(({ root }) => root);
  if (textOf(loop.value) !== loop.valueName || roots.some(({ name }) => name === loop.keyName)) return undefined;
  const items = roots.filter(({ name }) => name === loop.valueName);
  const key = afterEdits(
    loop.key,
    items.map((item) => replace(item, "each.value")),
  );
  const term = key && (asTerm(loop.key) === textOf(loop.key) ? textOf(key) : `(${textOf(key)})`);
  return term === undefined ? undefined : reads.map((read) => replace(read, term));
}

/** Makes a `for_each` go over the positions of a list. `each.key` stood for the member, which is now `each.value`. */
export function keyByPosition(
  { attribute, block }: BadRepeat,
  list: string,
  valueOf = (item: string): string => item,
): Edit[] | undefined {
  if (!block) return undefined;
  const [index, item] = [freshName("index", attribute.value), freshName("item", attribute.value)];
  return [
    replace(attribute.value, `{ for ${index}, ${item} in ${list} : ${index} => ${valueOf(item)} }`),
    ...keyReadsIn(block).map((read) => replace(read, "each.value")),
  ];
}
