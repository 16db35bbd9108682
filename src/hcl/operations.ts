import type { Binary, Call, Expression, ObjectConstructor } from "./ast.ts";
import { childrenOf } from "./walk.ts";
import { memoizeWeakly } from "../source/lazy.ts";

export type Operation = Call | Binary | ObjectConstructor;

const NONE: readonly Operation[] = [];

function gather(node: Expression, found: Operation[]): Operation[] {
  if (node.kind === "call" || node.kind === "binary" || node.kind === "object") found.push(node);
  for (const child of childrenOf(node)) if (!isPlain(child)) gather(child, found);
  return found;
}

/** A constant or a reference, as most expressions are. */
function isPlain(node: Expression): boolean {
  if (node.kind === "attribute") return isPlain(node.target);
  if (node.kind === "template") return node.parts.length === 1 && node.parts[0]?.kind === "text";
  return node.kind === "variable" || node.kind === "literal";
}

const remembered = memoizeWeakly((root: Expression) => gather(root, []));

/** The calls, operations and objects in an expression, each before those inside it. One walk serves every rule. */
export function operationsIn(root: Expression): readonly Operation[] {
  return isPlain(root) ? NONE : remembered(root);
}
