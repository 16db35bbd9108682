import { hclPathTo, isHclFile } from "../../../edits/hcl-tree.ts";
import type { Call } from "../../../hcl/ast.ts";
import { isPlaceholder } from "../../../project/placeholders.ts";
import { encloses, sameSpan } from "../../../source/span.ts";
import { type Member, membersOf, type Origin, spanOf, stepsOf } from "../../../values/origin.ts";
import { knownText } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";
import { parseExpressionAt } from "./fixes/hcl-expressions.ts";

/** The member of a written collection that gives this value. */
export function memberFor(container: Value, value: Value): Member | undefined {
  const members = membersOf(container);
  for (const step of stepsOf(value.origin)) {
    const member = members.find(({ valueSpan }) => encloses(valueSpan, step.span));
    if (member) return member;
  }
  return undefined;
}

/** The outermost choice, such as an `If`, that the value is one branch of. */
export function choiceBehind(value: Value): Origin | undefined {
  for (const step of stepsOf(value.origin))
    if (step.kind === "passed" && step.within && sameSpan(step.span, step.within.span)) return step.within;
  return undefined;
}

/** The members of a collection, if no choice has left one of them out. */
export function allMembers(collection: Value): (readonly [key: string, value: Value])[] | undefined {
  const items = collection.kind === "sequence" ? collection.items.map((item) => ["", item] as const) : undefined;
  const members = collection.kind === "mapping" ? [...collection.entries] : items;
  return members?.length === membersOf(collection).length ? members : undefined;
}

/** The HCL call of this function that made the value. */
export function callBehind(value: Value, name: string): Call | undefined {
  for (const step of stepsOf(value.origin).reverse()) {
    const expression = step.span.file.text.startsWith(`${name}(`, step.span.start)
      ? parseExpressionAt(step.span)
      : undefined;
    if (expression?.kind === "call" && sameSpan(expression, step.span)) return expression;
  }
  return undefined;
}

/** A variable's default that only says that there is none. Whoever runs the module gives a value from outside the files. */
export function isFillerDefault(value: Value): boolean {
  return (
    (isPlaceholder(value) || NOTHING.test(knownText(value) ?? "")) &&
    isHclFile(spanOf(value).file) &&
    hclPathTo(spanOf(value)).blocks[0]?.type === "variable"
  );
}

/** Elsewhere these may be real values, but never in place of an ARN or a principal. */
const NOTHING = /^(?:undefined|none|null|n\/a|(?:dummy|fake)[-_].*)$/i;
