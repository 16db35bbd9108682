import type { Expression } from "../../hcl/ast.ts";
import { descendantsOf, referencesIn } from "../../hcl/walk.ts";
import { type Edit, insertAfter, insertBefore, replace } from "../../source/edit.ts";
import { encloses, type Span, textOf } from "../../source/span.ts";
import type { Fix } from "../rule.ts";

/** For one slip in several places: the fixes that every place has, each making its change in all of them. */
export function together([first = [], ...others]: readonly (readonly Fix[])[]): Fix[] {
  return first.flatMap((fix, rank) => {
    const edits = [fix.edits, ...others.map((fixes) => fixes[rank]?.edits)];
    return edits.every((some) => some !== undefined) ? { ...fix, edits: edits.flat() } : [];
  });
}

/** A span in a data file is a JSON or YAML node, which takes no expression. */
export function isHcl({ file }: Span): boolean {
  return !/(?<!\.tf|\.tofu|\.hcl)\.json$|\.ya?ml$/.test(file.path);
}

/** Every node of the syntax tree is its own span, so an origin leads back to the expression that it stands for. */
export function expressionAt(span: Span): Expression | undefined {
  return "kind" in span && isHcl(span) ? (span as Expression) : undefined;
}

export function wrap(span: Span, before: string, after: string): Edit[] | undefined {
  return isHcl(span) ? [insertBefore(span, before), insertAfter(span, after)] : undefined;
}

export function rewrite(span: Span, text: string): Edit[] | undefined {
  return isHcl(span) ? [replace(span, text)] : undefined;
}

/** The expression's text, in parentheses if an operator or an index next to it would otherwise bind to a part of it. */
export function asTerm(expression: Expression): string {
  const isLoose = ["conditional", "binary", "unary", "splat"].includes(expression.kind);
  return isLoose ? `(${textOf(expression)})` : textOf(expression);
}

/** `.name`, or `["name"]` for a key that is no identifier. */
export function accessor(key: string): string {
  return /^[A-Za-z_][\w-]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key).replace(/([$%])\{/g, "$1$1{")}]`;
}

/** A name for a loop variable that hides nothing which the expressions use. */
export function freshName(wanted: string, ...expressions: readonly Expression[]): string {
  const taken = new Set(expressions.flatMap(referencesIn).map(({ root }) => root.name));
  let name = wanted;
  while (taken.has(name)) name += "_";
  return name;
}

/** Whether `try` or `can` catches an error at `span`. */
export function isTried(span: Span, whole: Expression): boolean {
  return descendantsOf(whole).some(
    (node) => node.kind === "call" && (node.name === "try" || node.name === "can") && encloses(node, span),
  );
}

/** The access with the attributes that are read from it: for `a[0]` in `a[0].b.c`, all of that. */
export function withAttributes(access: Expression, whole: Expression): Expression {
  let outer = access;
  for (const node of descendantsOf(whole).reverse())
    if (node.kind === "attribute" && node.target === outer) outer = node;
  return outer;
}

export function textBetween(first: Span, last: Span): string {
  return first.file.text.slice(first.end, last.end);
}

/** `[]`, `{}` or `""`. */
export function isEmptyLiteral(expression: Expression): boolean {
  if (expression.kind === "tuple") return expression.items.length === 0;
  if (expression.kind === "object") return expression.entries.length === 0;
  return expression.kind === "template" && textOf(expression) === '""';
}
