import type { Attribute, Binary, Call, Expression } from "../../hcl/ast.ts";
import { asReference, childrenOf, descendantsOf, unwrapped } from "../../hcl/walk.ts";
import { memoizeWeakly } from "../../source/lazy.ts";
import { encloses, type Span, textOf } from "../../source/span.ts";

export const nodesOf = memoizeWeakly(descendantsOf);

const parentsIn = memoizeWeakly(
  (root: Expression) => new Map(nodesOf(root).flatMap((node) => childrenOf(node).map((child) => [child, node]))),
);

/** The expressions around `node`, innermost first. */
export function parentsOf(node: Expression, root: Expression): Expression[] {
  const parents = parentsIn(root);
  const ancestors: Expression[] = [];
  for (let parent = parents.get(node); parent; parent = parents.get(parent)) ancestors.push(parent);
  return ancestors;
}

export function parentOf(node: Expression, root: Expression): Expression | undefined {
  return parentsIn(root).get(node);
}

/** A call of one of some functions. It is narrower than `Call`, so that failing `isCall` rules out nothing. */
type CallOf<Name extends string> = Call & { readonly name: Name };

export function isCall<Name extends string>(node: Expression | undefined, ...names: Name[]): node is CallOf<Name> {
  return node?.kind === "call" && !node.expandsLast && (names as string[]).includes(node.name);
}

type Operation<Operator extends Binary["operator"]> = Binary & { readonly operator: Operator };

export type EqualityTest = Operation<"==" | "!=">;

export function isOperation<Operator extends Binary["operator"]>(
  node: Expression | undefined,
  ...operators: Operator[]
): node is Operation<Operator> {
  return node?.kind === "binary" && (operators as string[]).includes(node.operator);
}

export function isLiteral(node: Expression, value: number | boolean | null): boolean {
  return node.kind === "literal" && node.value === value;
}

export function isEmptyCollection(node: Expression | undefined): boolean {
  if (isCall(node, "tolist", "toset", "tomap")) return isEmptyCollection(node.arguments[0]);
  return (node?.kind === "tuple" && node.items.length === 0) || (node?.kind === "object" && node.entries.length === 0);
}

/** The operands of a run of one operator, through parentheses. */
export function chainOf(node: Expression, operator: "&&" | "||"): Expression[] {
  const inner = unwrapped(node);
  return isOperation(inner, operator) ? [...chainOf(inner.left, operator), ...chainOf(inner.right, operator)] : [node];
}

/** What `x == null` or `x != null` tests. */
export function nullTested(node: Expression): Expression | undefined {
  const test = unwrapped(node);
  if (!isOperation(test, "==", "!=")) return undefined;
  return isLiteral(test.right, null) ? test.left : isLiteral(test.left, null) ? test.right : undefined;
}

/** The expression's text without white space. It has no position in it, so it may be part of a fingerprint. */
export function spellingOf(node: Expression): string {
  return textOf(unwrapped(node)).replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
}

/** The name of the variable or local that the expression is the whole of. */
export function nameIn(namespace: "var" | "local", node: Expression): string | undefined {
  const path = asReference(node)?.path;
  return path?.length === 2 && path[0] === namespace ? path[1] : undefined;
}

/** The names that a module, or a file of Terragrunt, declares for its expressions. */
interface Declarations {
  readonly locals: ReadonlyMap<string, Attribute>;
  readonly variables?: ReadonlyMap<string, unknown>;
}

/** The expression, or the one that the local which it names is defined as. */
export function definitionOf(node: Expression, { locals }: Declarations): Expression {
  const followed = new Set<Expression>();
  for (let current = unwrapped(node); ;) {
    const local = locals.get(nameIn("local", current) ?? "");
    if (!local || followed.has(current)) return current;
    followed.add(current);
    current = unwrapped(local.value);
  }
}

/** A reference to the variable or local of that name. */
export function valueNamed(name: string, { variables, locals }: Declarations): string | undefined {
  return variables?.has(name) ? `var.${name}` : locals.has(name) ? `local.${name}` : undefined;
}

/** The tests that decide whether `span` is evaluated, each with the result for which it is. */
export function branchesAround(span: Span, whole: Expression): { test: Expression; holds: boolean }[] {
  return nodesOf(whole).flatMap((node) =>
    node.kind === "conditional" && encloses(node, span) && !encloses(node.condition, span)
      ? { test: node.condition, holds: encloses(node.whenTrue, span) }
      : [],
  );
}

/** Whether `try` or `can` catches an error at `span`. */
export function isTried(span: Span, whole: Expression): boolean {
  return nodesOf(whole).some((node) => isCall(node, "try", "can") && encloses(node, span));
}
