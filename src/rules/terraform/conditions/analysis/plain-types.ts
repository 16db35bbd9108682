import type { Expression } from "../../../../hcl/ast.ts";
import { asReference } from "../../../../hcl/walk.ts";
import type { Module } from "../../../../terraform/module.ts";
import { isPrimitive } from "../../../../values/type.ts";
import { definitionOf, isCall, nameIn } from "../../syntax.ts";

/** `string`, `number` or `bool`, where the way that an expression is written settles it. */
function plainTypeOf(written: Expression, module: Module): string | undefined {
  const node = definitionOf(written, module);
  if (node.kind === "literal") return typeof node.value === "boolean" ? "bool" : typeof node.value;
  if (node.kind === "template" || isCall(node, "substr", "lower", "upper", "trimspace", "replace")) return "string";
  if (isCall(node, "length")) return "number";
  if (asReference(node)?.root.name === "terraform") return "string";
  const type = module.variables.get(nameIn("var", node) ?? "")?.type;
  return type && isPrimitive(type) ? type.kind : undefined;
}

/** Whether both are surely of one type, as in most comparisons, which then need no evaluating. */
export function arePlainlyAlike(a: Expression, b: Expression, module: Module): boolean {
  const type = plainTypeOf(a, module);
  return type !== undefined && type === plainTypeOf(b, module);
}
