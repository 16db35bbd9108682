import type { Block } from "../hcl/ast.ts";
import { asReference, literalText } from "../hcl/walk.ts";

/** What `ignore_changes` covers is set once, and then keeps whatever value anything else gives it. */
export function ignoresChangesTo({ body }: Block, name: string): boolean {
  const ignored = body.blocks.find(({ type }) => type === "lifecycle")?.body.attributes.get("ignore_changes")?.value;
  if (ignored?.kind !== "tuple") return ignored !== undefined && name !== "name";
  return ignored.items.some((item) => (asReference(item)?.root.name ?? literalText(item)) === name);
}
