import { hclPathTo, isHclFile } from "../../edits/hcl-tree.ts";
import type { Draft } from "../../edits/index.ts";
import type { Call, Expression } from "../../hcl/ast.ts";
import { parseExpression } from "../../hcl/parser.ts";
import { type Edit, replace } from "../../source/edit.ts";
import { encloses, sameSpan, type Span, textOf } from "../../source/span.ts";
import { isPlaceholder } from "../../project/placeholders.ts";
import { type Member, membersOf, type Notation, type Origin, sourceOf, stepsOf } from "../../values/origin.ts";
import { knownText } from "../../values/strings.ts";
import { ANY } from "../../values/type.ts";
import { unseen, type Value } from "../../values/value.ts";

/** How the values of a policy are written, for the fixes that change an expression rather than a value. */

export function spanOf(value: Value): Span {
  return sourceOf(value.origin).span;
}

/** Nothing for a value that was computed. */
export function notationOf(value: Value): Notation | undefined {
  const source = sourceOf(value.origin);
  return source.kind === "written" ? source.notation : undefined;
}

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

/** A member as it is written, to be moved: with its other branches, if it is one branch of a choice. */
export function copyOf(member: Value): Draft {
  const choice = choiceBehind(member);
  return { copy: choice ? unseen(ANY, "choice", choice) : member };
}

/** The members of a collection, if no choice has left one of them out. */
export function allMembers(collection: Value): (readonly [key: string, value: Value])[] | undefined {
  const items = collection.kind === "sequence" ? collection.items.map((item) => ["", item] as const) : undefined;
  const members = collection.kind === "mapping" ? [...collection.entries] : items;
  return members?.length === membersOf(collection).length ? members : undefined;
}

export function expressionAt(span: Span): Expression | undefined {
  const parsed = parseExpression(span);
  return "message" in parsed ? undefined : parsed;
}

/** The HCL call of this function that made the value. */
export function callBehind(value: Value, name: string): Call | undefined {
  for (const step of stepsOf(value.origin).reverse()) {
    const expression = step.span.file.text.startsWith(`${name}(`, step.span.start)
      ? expressionAt(step.span)
      : undefined;
    if (expression?.kind === "call" && sameSpan(expression, step.span)) return expression;
  }
  return undefined;
}

/** For an HCL string that spells out a reference, alone or before a path, where its value was meant. */
export function evaluatingReference(value: Value): Edit[] | undefined {
  const span = spanOf(value);
  const [, reference, path] =
    /^"((?:data\.aws_\w+|aws_\w+|var|local|module)\.[\w.[\]-]+)([/:][^"$%]*)?"$/.exec(textOf(span)) ?? [];
  if (notationOf(value) !== "hcl" || reference === undefined) return undefined;
  return [replace(span, path === undefined ? reference : `"\${${reference}}${path}"`)];
}

/** Takes away what surrounds `inner`, as far as `outer` goes. */
export function unwrap(outer: Span, inner: Span): Edit[] {
  return [
    { span: { file: outer.file, start: outer.start, end: inner.start }, text: "" },
    { span: { file: outer.file, start: inner.end, end: outer.end }, text: "" },
  ];
}

/** Elsewhere these may be real values, but never in place of an ARN or a principal. */
const NOTHING = /^(?:undefined|none|null|n\/a|(?:dummy|fake)[-_].*)$/i;

/** A variable's default that only says that there is none. Whoever runs the module gives a value from outside the files. */
export function isFillerDefault(value: Value): boolean {
  return (
    (isPlaceholder(value) || NOTHING.test(knownText(value) ?? "")) &&
    isHclFile(spanOf(value).file) &&
    hclPathTo(spanOf(value)).blocks[0]?.type === "variable"
  );
}
