import type { Expression } from "../hcl/ast.ts";
import { asReference, literalText } from "../hcl/walk.ts";
import type { BlockInstance, ModuleInstance, ResourceInstance } from "./instance.ts";

/** The `provider` block that configures a resource, in its own module or in a caller. */
export function providerOf({ block, declaration, module }: ResourceInstance): BlockInstance | undefined {
  const chosen = block.body.attributes.get("provider");
  return configurationIn(module, chosen ? nameIn(chosen.value) : declaration.type.split("_")[0]);
}

/** `name` is `aws` or `aws.replica`. A call with `providers` hands on only those, and one without only the default ones. */
function configurationIn(module: ModuleInstance, name: string | undefined): BlockInstance | undefined {
  if (name === undefined) return undefined;
  const own = module.providers().find(({ block: { labels, body } }) => {
    const alias = literalText(body.attributes.get("alias")?.value);
    return name === [labels[0], alias ?? []].flat().join(".");
  });
  const { caller } = module;
  // A block with nothing but an alias only says that the caller must give one.
  const isProxy = own?.block.body.blocks.length === 0 && [...own.block.body.attributes.keys()].join() === "alias";
  if ((own && !isProxy) || !caller) return own;

  const given = caller.block.body.attributes.get("providers")?.value;
  if (given?.kind !== "object") return name.includes(".") ? undefined : configurationIn(caller.module, name);
  const passed = given.entries.find(({ key }) => nameIn(key) === name);
  return passed && configurationIn(caller.module, nameIn(passed.value));
}

function nameIn(expression: Expression): string | undefined {
  return literalText(expression) ?? asReference(expression)?.path.join(".");
}
