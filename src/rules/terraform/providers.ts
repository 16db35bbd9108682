import type { Block } from "../../hcl/ast.ts";
import { literalText } from "../../hcl/walk.ts";
import type { Module } from "../../terraform/module.ts";
import type { Use } from "../../terraform/uses.ts";
import { spellingOf } from "./syntax.ts";

/** The configurations that the module's own blocks ask for: `aws`, `aws.edge`. */
function providersUsedBy({ resources, calls }: Module): string[] {
  const ofResources = Array.from(resources.values(), ({ type, block }) => {
    const chosen = block.body.attributes.get("provider")?.value;
    return chosen ? (literalText(chosen) ?? spellingOf(chosen)) : type.replace(/_.*/, "");
  });
  const passed = [...calls.values()].flatMap(({ block }) => {
    const map = block.body.attributes.get("providers")?.value;
    return map?.kind === "object" ? map.entries.map(({ value }) => literalText(value) ?? spellingOf(value)) : [];
  });
  return [...ofResources, ...passed];
}

function isNeeded({ labels: [name = ""], body }: Block, module: Module): boolean {
  const alias = literalText(body.attributes.get("alias")?.value);
  if (providersUsedBy(module).includes(alias === undefined ? name : `${name}.${alias}`)) return true;
  // Called modules inherit the default configurations, and surely need the only one that there is.
  const isSole = module.blocks.every(({ type, labels }) => type !== "provider" || labels[0] === name);
  return alias === undefined && isSole && module.calls.size > 0;
}

/** Terraform never evaluates a provider block that nothing needs, and shared files often bring such blocks along. */
export function mayBePruned({ blocks: [declaration] }: Use, module: Module): boolean {
  return declaration.type === "provider" && !isNeeded(declaration, module);
}
