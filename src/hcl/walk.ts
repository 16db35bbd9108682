import type { Expression, GetAttribute, Index, TemplatePart, Variable } from "./ast.ts";

/** The expressions directly inside one, in the order written. A key that is a bare name is no expression. */
export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "literal":
    case "variable":
    case "splat-item":
      return [];
    case "template":
      return expressionsIn(expression.parts, []);
    case "tuple":
      return expression.items;
    case "object": {
      const children: Expression[] = [];
      for (const { key, value } of expression.entries) {
        if (key.kind !== "variable") children.push(key);
        children.push(value);
      }
      return children;
    }
    case "attribute":
      return [expression.target];
    case "index":
      return [expression.target, expression.key];
    case "splat":
      return [expression.target, expression.each];
    case "call":
      return expression.arguments;
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "for":
      return [expression.collection, expression.key, expression.value, expression.filter].filter((child) => !!child);
    case "parentheses":
      return [expression.inner];
  }
}

function expressionsIn(parts: readonly TemplatePart[], found: Expression[]): Expression[] {
  for (const part of parts) {
    if (part.kind === "interpolation") found.push(part.expression);
    else if (part.kind === "if-directive") {
      found.push(part.condition);
      expressionsIn([...part.whenTrue, ...part.whenFalse], found);
    } else if (part.kind === "for-directive") {
      found.push(part.collection);
      expressionsIn(part.body, found);
    }
  }
  return found;
}

/** The expression and all that are inside it, each before its children. */
export function descendantsOf(root: Expression): Expression[] {
  const found: Expression[] = [];
  const visit = (expression: Expression): void => {
    found.push(expression);
    childrenOf(expression).forEach(visit);
  };
  visit(root);
  return found;
}

/** A variable with the attributes and literal indexes that follow it: `var.names[0]`. */
export interface Reference {
  readonly root: Variable;
  readonly steps: readonly (GetAttribute | Index)[];
  /** The root's name, then each step's name or key. */
  readonly path: readonly string[];
  /** The whole reference. */
  readonly expression: Expression;
}

/** The expression as a reference, if that is all it is. */
export function asReference(expression: Expression): Reference | undefined {
  if (expression.kind !== "attribute" && expression.kind !== "index" && expression.kind !== "variable")
    return undefined;
  const steps: (GetAttribute | Index)[] = [];
  const path: string[] = [];
  let root: Expression = expression;
  for (; root.kind === "attribute" || root.kind === "index"; root = root.target) {
    const name = root.kind === "attribute" ? root.name : literalKey(root.key);
    if (name === undefined) return undefined;
    steps.push(root);
    path.push(name);
  }
  if (root.kind !== "variable") return undefined;
  path.push(root.name);
  return { root, steps: steps.toReversed(), path: path.toReversed(), expression };
}

function literalKey(key: Expression): string | undefined {
  return key.kind === "literal" ? String(key.value) : literalText(key);
}

/** The references that no `for` inside the expression binds, in the order written. */
export function referencesIn(root: Expression): Reference[] {
  const found: Reference[] = [];
  type Bound = readonly (string | undefined)[];
  const visit = (expression: Expression, bound: Bound): void => {
    const reference = asReference(expression);
    if (reference) {
      if (!bound.includes(reference.root.name)) found.push(reference);
    } else if (expression.kind === "template") visitParts(expression.parts, bound);
    else if (expression.kind === "for") {
      const inner = [...bound, expression.keyName, expression.valueName];
      for (const child of childrenOf(expression)) visit(child, child === expression.collection ? bound : inner);
    } else for (const child of childrenOf(expression)) visit(child, bound);
  };
  const visitParts = (parts: readonly TemplatePart[], bound: Bound): void => {
    for (const part of parts) {
      if (part.kind === "interpolation") visit(part.expression, bound);
      else if (part.kind === "if-directive") {
        visit(part.condition, bound);
        visitParts([...part.whenTrue, ...part.whenFalse], bound);
      } else if (part.kind === "for-directive") {
        visit(part.collection, bound);
        visitParts(part.body, [...bound, part.keyName, part.valueName]);
      }
    }
  };
  visit(root, []);
  return found;
}

/** The text of a string that has no interpolation or directive. */
export function literalText(expression: Expression | undefined): string | undefined {
  if (expression?.kind !== "template") return undefined;
  let text = "";
  for (const part of expression.parts) {
    if (part.kind !== "text") return undefined;
    for (const piece of part.pieces) text += piece.text;
  }
  return text;
}

/** The expression inside any parentheses, and inside a string that is one interpolation and so passes it through. */
export function unwrapped(expression: Expression): Expression {
  if (expression.kind === "parentheses") return unwrapped(expression.inner);
  const only = expression.kind === "template" && expression.parts.length === 1 ? expression.parts[0] : undefined;
  return only?.kind === "interpolation" ? unwrapped(only.expression) : expression;
}
