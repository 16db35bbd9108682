import type { Block, Expression } from "../../../hcl/ast.ts";
import { kindOf } from "../../../hcl/operands.ts";
import { literalText, unwrapped } from "../../../hcl/walk.ts";
import { replace, wrap } from "../../../source/edit.ts";
import { type Span, textOf } from "../../../source/span.ts";
import { code } from "../../../values/prose.ts";
import { familyOfValue } from "../../../values/unify.ts";
import { freshName } from "../../hcl/rewrite.ts";
import { isCall, isOperation, nodesOf, spellingOf } from "../../hcl/syntax.ts";
import { type Fix, unsafe } from "../../rule.ts";
import { isTest } from "../shared/conditions.ts";
import type { Samples } from "../shared/operations.ts";
import { predicateOf } from "./predicates.ts";

/** A test whose answer does not depend on the value that it tests. */
export interface Constancy {
  readonly at: Span;
  readonly result: boolean;
  readonly message: string;
  readonly fixes: readonly Fix[];
}

/** `length([for x in xs : test]) == length(xs)`, which counts the answers instead of the ones that are true. */
export function countedAnswers(node: Expression): Constancy | undefined {
  if (!isOperation(node, "==") || !isCall(node.left, "length") || !isCall(node.right, "length")) return undefined;
  const [loop, whole] = [node.left.arguments[0], node.right.arguments[0]];
  if (loop?.kind !== "for" || loop.key || loop.filter || !isTest(loop.value)) return undefined;
  if (!whole || spellingOf(whole) !== spellingOf(loop.collection)) return undefined;
  return {
    at: node,
    result: true,
    message:
      "The list has an item for each element, whether its test is true or false, so the lengths are always equal.",
    fixes: [unsafe("Require every test to hold.", [replace(node, `alltrue(${textOf(loop)})`)])],
  };
}

/** `lower(x) == "Prod"`, and the same in `contains`. */
export function wrongCase(node: Expression): Constancy | undefined {
  const [folded, other] = isOperation(node, "==", "!=")
    ? [node.left, node.right]
    : isCall(node, "contains")
      ? node.arguments.toReversed()
      : [];
  if (!isCall(folded, "lower", "upper") || !other) return undefined;
  const fold = (text: string): string => (folded.name === "lower" ? text.toLowerCase() : text.toUpperCase());
  const constants = other.kind === "tuple" ? other.items : [other];
  const isUnreachable = (constant: Expression): boolean =>
    /^[\w .:/-]+$/.test(literalText(constant) ?? "") && fold(textOf(constant)) !== textOf(constant);
  if (constants.length === 0 || !constants.every(isUnreachable)) return undefined;
  const edits = constants.map((constant) => replace(constant, fold(textOf(constant))));
  return {
    at: node,
    result: isOperation(node, "!="),
    message: `${code(textOf(folded))} is all in ${folded.name} case, and what it is compared with is not.`,
    fixes: [unsafe(`Compare with ${folded.name} case.`, edits)],
  };
}

/** `can(regex(pattern, list))` and `can(cidrhost(list, 0))`, where the error that `can` hides is about the type. */
export function listAsText(node: Expression, samples: Samples): Constancy | undefined {
  const call = isCall(node, "can") && node.arguments[0] ? unwrapped(node.arguments[0]) : undefined;
  const text = isCall(call, "regex", "cidrhost", "cidrnetmask")
    ? call.arguments[call.name === "regex" ? 1 : 0]
    : undefined;
  const values = samples.of(text);
  const [value] = values;
  if (!text || !value || !values.every((one) => one.kind === "unknown" && familyOfValue(one) === "sequence"))
    return undefined;
  const item = freshName("item", node);
  const edits = wrap(node, `alltrue([for ${item} in ${textOf(text)} : `, "])");
  return {
    at: node,
    result: false,
    message: `${code(textOf(text))} is ${kindOf(value)}, where a string is needed, and \`can\` turns that error into false.`,
    fixes: [unsafe("Test each member.", [...edits, replace(text, item)])],
  };
}

const DEMANDS_ITEMS = /(?:non-?|not (?:be )?)empty|at least|or more/i;

/** "Must be a list" is what `length(x) >= 0` tests, and an empty one is meant to pass. */
function asksOnlyForType(block: Block | undefined): boolean {
  const message = literalText(block?.body.attributes.get("error_message")?.value) ?? "";
  return /must be an? (?:valid )?(?:list|set|map|string)\b/i.test(message) && !DEMANDS_ITEMS.test(message);
}

export function lengthTest(
  node: Expression,
  ancestors: readonly Expression[],
  samples: Samples,
  block?: Block,
): Constancy | undefined {
  if (!isOperation(node, "<", ">=") || asksOnlyForType(block) || !predicateOf(node, samples)) return undefined;
  // In `length(x) >= 0 && length(x) <= 8` it only spells out the range, and in `try` it asks whether there is a length.
  const logic = ancestors.findLast((parent) => isOperation(parent, "&&", "||"));
  const others = logic ? nodesOf(logic).filter((other) => spellingOf(other) === spellingOf(node.left)) : [];
  if (others.length > 1 || isCall(ancestors[0], "try")) return undefined;
  const result = node.operator === ">=";
  const description = `Take it to mean that it is ${result ? "not " : ""}empty.`;
  return {
    at: node,
    result,
    message: `A length is never negative, so ${code(textOf(node))} is always ${String(result)}.`,
    fixes: [unsafe(description, [replace(node.operatorSpan, result ? ">" : "==")])],
  };
}
