import { type Edit, replace } from "../source/edit.ts";
import { sameSpan, type Span, spanning, textOf } from "../source/span.ts";
import { type Quoting, sourceOf } from "../values/origin.ts";
import { flatText, isVerbatim, sliceParts } from "../values/strings.ts";
import type { Part, StringValue, Text } from "../values/value.ts";
import { dataPathTo, isFlow } from "./data-tree.ts";
import { escapeInterpolation, escapeJson, quoteEscaper, scalarAround } from "./escape.ts";
import { every } from "./every.ts";
import { isMultiline } from "./lines.ts";
import { type Edits, editsFor } from "./plan.ts";
import { isPlain, YamlWriter } from "./write-yaml.ts";

interface Target {
  readonly span: Span;
  readonly quoting: Quoting;
}

/** Replaces a range of a string's flat text, in the literal that those characters come from. */
export function replaceText(string: StringValue, start: number, end: number, text: string): Edits {
  const [from, to, replacement] = narrowed(flatText(string.parts), start, end, text);
  const target = from === to ? gapAt(string.parts, from) : rangeOf(string.parts, from, to);
  if (!target) return undefined;
  const { span, quoting } = target;
  const source = sourceOf(string.origin);
  const isEscapedTwice =
    source.kind === "written" && source.notation === "json" && (source.quoting?.quotes ?? "none") !== "none";
  const inner = escapeInterpolation(isEscapedTwice ? escapeJson(replacement) : replacement, quoting.interpolation);
  return editsFor([
    quoting.quotes === "yaml" ? inYaml(target, inner) : replace(span, quoteEscaper(span, quoting.quotes)(inner)),
  ]);
}

/** Leaves out what stays the same at either end, which may well come from another literal. */
function narrowed(whole: string, start: number, end: number, text: string): [number, number, string] {
  if (/[$%{\uD800-\uDFFF]/.test(text)) return [start, end, text];
  let [head, tail] = [0, 0];
  const most = Math.min(end - start, text.length);
  while (head < most && whole[start + head] === text[head]) head++;
  while (head + tail < most && whole[end - tail - 1] === text[text.length - tail - 1]) tail++;
  return [start + head, end - tail, text.slice(head, text.length - tail)];
}

function isOwnText(part: Part | undefined): part is Text & Target {
  return part !== undefined && "text" in part && part.span !== undefined && part.quoting !== undefined;
}

/** Where to insert: in the string's own text rather than in what it interpolates. */
function gapAt(parts: readonly Part[], offset: number): Target | undefined {
  const [before] = sliceParts(parts, Math.max(offset - 1, 0), offset);
  const [after] = sliceParts(parts, offset, offset + 1);
  const at = ({ file }: Span, position: number): Span => ({ file, start: position, end: position });
  if (isOwnText(before) && !before.site) return { span: at(before.span, before.span.end), quoting: before.quoting };
  if (isOwnText(after) && !after.site) return { span: at(after.span, after.span.start), quoting: after.quoting };
  if (isOwnText(before) && after?.site && before.site && sameSpan(after.site, before.site))
    return { span: at(before.span, before.span.end), quoting: before.quoting };
  const site = (before ?? after)?.site;
  const quoting = ownQuoting(parts);
  return site && quoting && textOf(site).startsWith("${")
    ? { span: at(site, before ? site.end : site.start), quoting }
    : undefined;
}

function ownQuoting(parts: readonly Part[]): Quoting | undefined {
  return parts.filter(isOwnText).find(({ site }) => !site)?.quoting;
}

function rangeOf(parts: readonly Part[], start: number, end: number): Target | undefined {
  const range = sliceParts(parts, start, end);
  const [first] = range;
  const own = unbroken(
    range.map((part) => (isOwnText(part) && (isVerbatim(part) || parts.includes(part)) ? part.span : undefined)),
  );
  if (own && isOwnText(first)) return { span: own, quoting: first.quoting };

  const outside = [...sliceParts(parts, 0, start), ...sliceParts(parts, end)];
  const splitsSite = range.some(
    ({ site }) => site && outside.some((other) => other.site && sameSpan(other.site, site)),
  );
  const outer = unbroken(range.map((part) => part.site ?? (isOwnText(part) ? part.span : undefined)));
  const quoting = ownQuoting(parts);
  const areInterpolations = range.every(({ site }) => !site || textOf(site).startsWith("${"));
  return outer && quoting && areInterpolations && !splitsSite ? { span: outer, quoting } : undefined;
}

/** One span for several, if each starts where the one before it ends. */
function unbroken(spans: readonly (Span | undefined)[]): Span | undefined {
  const [first, ...rest] = every(spans) ?? [];
  let last = first;
  for (const span of rest) {
    if (!last || !(sameSpan(last, span) || (last.file === span.file && last.end === span.start))) return undefined;
    last = span;
  }
  return first && last && spanning(first, last);
}

/** A scalar without quotes gets them if its new text needs them. */
function inYaml({ span, quoting }: Target, text: string): Edit | undefined {
  const scalar = scalarAround(span);
  const isHarmless = /^[\w/.*-]*$/.test(text) && /[\w:/]/.test(span.file.text.charAt(span.start - 1));
  if (!scalar || (quoting.interpolation === "hcl" && isHarmless))
    return isHarmless || /^\w+$/.test(text) ? replace(span, text) : undefined;
  if (text.includes("\n") && !textOf(scalar).startsWith('"')) return undefined;
  if (/^["'|>]/.test(textOf(scalar))) return replace(span, quoteEscaper(span, "yaml")(text));
  const { file } = span;
  const whole = file.text.slice(scalar.start, span.start) + text + file.text.slice(span.end, scalar.end);
  const inFlow = dataPathTo(span).some(isFlow);
  if (isPlain(whole.replace(/\s+/g, " "), inFlow)) return replace(span, text);
  if (isMultiline(scalar)) return undefined;
  return replace(
    scalar,
    new YamlWriter({ span, notation: "yaml" }, undefined).flow({ kind: "scalar", value: whole }, inFlow),
  );
}
