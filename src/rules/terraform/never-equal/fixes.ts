import type { Expression } from "../../../hcl/ast.ts";
import { asReference, literalText, unwrapped } from "../../../hcl/walk.ts";
import { type Edit, replace, wrap } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import type { Evaluated } from "../../../terraform/subjects.ts";
import { isPrimitive, type Type } from "../../../values/type.ts";
import { familyOf } from "../../../values/unify.ts";
import type { Value } from "../../../values/value.ts";
import {
  type EqualityTest,
  isCall,
  isEmptyCollection,
  isLiteral,
  nodesOf,
  nullTested,
  spellingOf,
} from "../../hcl/syntax.ts";
import { type Fix, safe, unsafe } from "../../rule.ts";
import type { Search } from "../shared/operations.ts";

export interface Side {
  readonly node: Expression;
  /** The node, or what the local that it names is defined as. */
  readonly definition: Expression;
  readonly value: Value;
  readonly type: Type;
}

export function comparisonFixes(comparison: EqualityTest, left: Side, right: Side, subject: Evaluated): Fix[] {
  const orders = [[left, right] as const, [right, left] as const];
  for (const [given, other] of orders) {
    if ("element" in given.type && isEmptyCollection(other.definition)) return [testLength(comparison, given, subject)];
    if (
      isCall(given.node, "toset") &&
      given.node.arguments.some((list) => spellingOf(list) === spellingOf(other.node))
    ) {
      const edits = [...wrap(given.node, "length("), ...wrap(other.node, "length(")];
      return [unsafe("Compare the lengths, taking this to be a test for duplicates.", edits)];
    }
    if (isPrimitive(given.type) && other.definition.kind === "tuple" && other.definition.items.length > 0) {
      const search = `${comparison.operator === "!=" ? "!" : ""}contains(${textOf(other.node)}, ${textOf(given.node)})`;
      return [unsafe("Look for it in the list.", [replace(comparison, search)])];
    }
    const literal = rewritten(unwrapped(other.node), given.type);
    if (literal) return [safe(`Compare with a ${given.type.kind}.`, literal)];
    if (isPrimitive(given.type) && literalText(other.node) === "" && mayBeNull(given.node, subject)) {
      const description = "Compare with `null`, taking the empty string to mean that no value is set.";
      return [unsafe(description, [replace(other.node, "null")])];
    }
    // In `!x == ""` it is not clear which of the two negations is meant.
    if (given.type.kind === "bool" && given.node.kind !== "unary" && literalText(other.node) === "") {
      const test = `${comparison.operator === "==" ? "!" : ""}${textOf(given.node)}`;
      return [unsafe("Test the bool itself, taking the empty string to mean false.", [replace(comparison, test)])];
    }
  }
  for (const [given, other] of orders) {
    // Text that no number or bool is written as would stay unequal.
    const edits = literalText(given.node) === undefined ? converted(other, given.type) : undefined;
    if (edits) return [unsafe(`Convert the other side, taking ${given.type.kind}s to be meant.`, edits)];
  }
  return [];
}

export function searchFixes(search: Search, list: Side, held: Type, sought: Side): Fix[] {
  const items = list.node.kind === "tuple" ? list.node.items.filter((item) => !isLiteral(item, null)) : [];
  const { kind } = sought.type;
  const literals = items.map((item) => rewritten(item, sought.type));
  if (items.length > 0 && literals.every((edits) => edits !== undefined))
    return [safe(`List ${kind}s.`, literals.flat())];
  const literal = rewritten(sought.node, held);
  if (literal) return [safe(`Look for a ${held.kind}.`, literal)];

  const [only] = items;
  if (only && items.length === 1 && isPrimitive(sought.type) && familyOf(held) === "sequence") {
    const edits = [replace(search.arguments[0], textOf(only))];
    return [safe("Search the list itself, without the brackets around it.", edits)];
  }
  if (!isPrimitive(held) || !isPrimitive(sought.type)) return [];
  const description = `Convert the value to a ${held.kind} before looking for it.`;
  return [unsafe(description, wrap(sought.node, `to${held.kind}(`))];
}

function testLength(comparison: EqualityTest, { node }: Side, subject: Evaluated): Fix {
  const length = mayBeNull(node, subject) ? `try(length(${textOf(node)}), 0)` : `length(${textOf(node)})`;
  const edits = [replace(comparison, `${length} ${comparison.operator === "==" ? "==" : ">"} 0`)];
  return safe("Test the length.", edits);
}

/** A comparison takes a null in its stride, and `length` does not. */
function mayBeNull(node: Expression, { attribute, instance }: Evaluated): boolean {
  const [root, name = "", ...rest] = asReference(node)?.path ?? [];
  const fallback = root === "var" ? instance.module.variables.get(name)?.default : undefined;
  if (rest.length > 0 || (root !== undefined && root !== "var" && root !== "local")) return true;
  if (fallback && isLiteral(fallback.value, null)) return true;
  return nodesOf(attribute.value).some((test) => {
    const tested = nullTested(test);
    return tested !== undefined && spellingOf(tested) === spellingOf(node);
  });
}

/** The literal, written as one of the type. */
function rewritten(node: Expression, type: Type): Edit[] | undefined {
  if (node.kind === "tuple" && (type.kind === "list" || type.kind === "set")) return wrap(node, `to${type.kind}(`);
  if (node.kind === "object" && type.kind === "map") return wrap(node, "tomap(");
  if (node.kind === "literal" && type.kind === "string")
    return [replace(node, `"${typeof node.value === "number" ? textOf(node) : String(node.value)}"`)];
  if (node.kind === "literal" && type.kind === "bool" && (node.value === 0 || node.value === 1))
    return [replace(node, String(node.value === 1))];
  const text = literalText(node) ?? "";
  const fits = type.kind === "bool" ? /^(?:true|false)$/ : type.kind === "number" ? /^-?\d+(?:\.\d+)?$/ : undefined;
  return fits?.test(text) ? [replace(node, text)] : undefined;
}

function converted({ node, type: from }: Side, to: Type): Edit[] | undefined {
  const isWider = to.kind === "string" || to.kind === "set" || ("element" in to && !("element" in from));
  return isWider && from.kind !== to.kind && familyOf(from) === familyOf(to) ? wrap(node, `to${to.kind}(`) : undefined;
}
