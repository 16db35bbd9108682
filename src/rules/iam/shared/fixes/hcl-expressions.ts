import type { Edits } from "../../../../edits/index.ts";
import type { Expression } from "../../../../hcl/ast.ts";
import { parseExpression } from "../../../../hcl/parser.ts";
import { type Edit, replace } from "../../../../source/edit.ts";
import { type Span, textOf } from "../../../../source/span.ts";
import { membersOf, notationOf, spanOf } from "../../../../values/origin.ts";
import type { Value } from "../../../../values/value.ts";
import { memberFor } from "../syntax.ts";

export function parseExpressionAt(span: Span): Expression | undefined {
  const parsed = parseExpression(span);
  return "message" in parsed ? undefined : parsed;
}

/** Evaluates a reference that an HCL string spells out as text, alone or before a path. */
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

/**
 * In JSON text that is an HCL template, one member gets a list in through `${jsonencode(list)}` or `"${join(",", list)}"`.
 * This has `jsonencode` write the whole element instead.
 */
export function asEncodedList(container: Value, value: Value): Edits {
  const member = notationOf(container) === "json" ? memberFor(container, value) : undefined;
  const list = member && listBehind(member.valueSpan);
  if (!member || list === undefined) return undefined;
  if (container.kind === "mapping") return [replace(member.valueSpan, `\${jsonencode(${list})}`)];
  const items = membersOf(container).map((each) => (each === member ? list : textOf(each.valueSpan)));
  // A JSON string without escapes reads the same in HCL.
  if (!items.every((item) => item === list || /^"[^\\\n]*"$/.test(item))) return undefined;
  const whole = items.length === 1 ? list : `flatten([${items.join(", ")}])`;
  return [replace(spanOf(container), `\${jsonencode(${whole})}`)];
}

/** The list that an interpolation encodes or joins. */
export function listBehind(span: Span): string | undefined {
  const [, opening, closing] = /^("?\$\{)[^]*(\}"?)$/.exec(textOf(span)) ?? [];
  const call =
    opening && closing
      ? parseExpressionAt({ file: span.file, start: span.start + opening.length, end: span.end - closing.length })
      : undefined;
  const list = call?.kind === "call" && /^(?:jsonencode|join)$/.test(call.name) ? call.arguments.at(-1) : undefined;
  return list && textOf(list);
}
