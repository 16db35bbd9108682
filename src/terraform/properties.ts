import type { Block } from "../hcl/ast.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import { computedAt } from "../values/origin.ts";
import { mappingValue, sequenceValue, type Value } from "../values/value.ts";
import { omitted, when } from "../values/optional.ts";
import type { BlockInstance } from "./instance.ts";
import { LazyEntries } from "./memo.ts";
import { nestedTypeOf } from "./overrides.ts";

/** Arguments and blocks that tell Terraform how to manage a resource, and are no part of it. */
const META = new Set("count for_each depends_on provider providers lifecycle provisioner connection".split(" "));

const namesIn = memoizeWeakly(({ body }: Block): ReadonlyMap<string, true> => {
  const names = [...body.attributes.keys(), ...body.blocks.map(nestedTypeOf)];
  return new Map(names.filter((name) => !META.has(name)).map((name) => [name, true]));
});

/** A block's arguments and nested blocks, of which only those that are read are evaluated. */
export class BlockEntries extends LazyEntries {
  readonly block: Block;

  constructor(instance: BlockInstance) {
    super(namesIn(instance.block), (name) => {
      const argument = instance.argument(name);
      return argument?.kind === "null" ? omitted(argument.origin) : (argument ?? nestedIn(instance, name));
    });
    this.block = instance.block;
  }
}

export function objectOf(instance: BlockInstance): Value {
  return mappingValue(new BlockEntries(instance), computedAt(instance.block.header));
}

function nestedIn(parent: BlockInstance, type: string): Value {
  const items = parent.blocks(type).map((nested) => {
    const item = when(nested.scenario.guards.slice(parent.scenario.guards.length), objectOf(nested));
    return item.kind === "unknown" ? { ...item, reason: "unknown instances" } : item;
  });
  const first = parent.block.body.blocks.find((block) => nestedTypeOf(block) === type) ?? parent.block;
  const origin = computedAt(first.header);
  return items.length > 0 ? sequenceValue(items, origin) : omitted(origin);
}
