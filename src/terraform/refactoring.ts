import type { Attribute } from "../hcl/ast.ts";
import { literalText } from "../hcl/walk.ts";
import { Address, ANY_KEY } from "../resources/address.ts";
import type { Refactoring } from "../resources/refactoring.ts";
import { textOf } from "../source/span.ts";
import { flagOf } from "./declarations.ts";
import { type ModuleInstance, qualified } from "./instance.ts";

/** The `moved`, `removed` and `import` blocks of module instances. */
export function refactoringIn(modules: readonly ModuleInstance[]): Refactoring {
  const blocks = (type: string) =>
    modules.flatMap((instance) =>
      instance.module.blocks
        .filter((block) => block.type === type)
        .map((block) => {
          const [from, to] = ["from", "to"].map((name) => addressIn(block.body.attributes.get(name), instance));
          return { block, from, to };
        }),
    );
  return {
    moves: blocks("moved").flatMap(({ from, to }) => (from && to ? { from, to } : [])),
    removals: blocks("removed").flatMap(({ from, block }) => {
      const lifecycle = block.body.blocks.find(({ body }) => body.attributes.has("destroy"));
      return from ? { from, destroys: lifecycle && flagOf(lifecycle, "destroy") === true } : [];
    }),
    imports: blocks("import").flatMap(({ to }) => to ?? []),
  };
}

/** Only an `import` may compute a key, which then stands for any. */
function addressIn(attribute: Attribute | undefined, instance: ModuleInstance): string | undefined {
  if (!attribute) return undefined;
  const { steps } = new Address(literalText(attribute.value) ?? textOf(attribute.value));
  const plain = steps.map(({ name, key }) => ({
    name: name.trim(),
    key: key === undefined || /^(?:\d+|"[^$]*")$/.test(key.trim()) ? key?.trim() : ANY_KEY,
  }));
  return qualified(instance, Address.of(plain).text);
}
