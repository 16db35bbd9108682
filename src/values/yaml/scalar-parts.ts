import { textOf } from "../../source/span.ts";
import type { LocatedText } from "../located-text.ts";
import type { Part } from "../value.ts";
import type { Scalar } from "./syntax.ts";

/** The stretches of a scalar's source that reach its value unchanged, and the escapes that stand for one character. */
const STRETCHES = {
  double: /\\(?:x..|u.{4}|U.{8}|[^])|[^\s\\](?:[^\\\r\n]*[^\s\\])?/g,
  single: /''|[^\s'](?:[^'\r\n]*[^\s'])?/g,
  other: /\S(?:[^\r\n]*\S)?/g,
};

/** A scalar's value, cut where folding, indentation or an escape makes it differ from its source. */
export function scalarParts(source: LocatedText, { style, start: from, end: to, text: value }: Scalar): Part[] {
  const isQuoted = style === "double" || style === "single";
  const start =
    style === "block" ? Math.min(source.text.indexOf("\n", from) + 1 || to, to) : isQuoted ? from + 1 : from;
  const end = isQuoted ? to - 1 : to;
  const written = source.text.slice(start, end);
  if (written === value) return source.parts(start, end, "yaml");
  return cutParts(source, isQuoted ? style : "other", start, written, value);
}

function cutParts(
  source: LocatedText,
  style: keyof typeof STRETCHES,
  start: number,
  written: string,
  value: string,
): Part[] {
  const parts: Part[] = [];
  let [read, placed] = [start, 0];
  const rewritten = (text: string, until: number): void => {
    if (text !== "") parts.push(standingFor(source, text, read, until));
    read = until;
    placed += text.length;
  };
  for (const { 0: stretch, index } of written.matchAll(STRETCHES[style])) {
    const isEscape = style !== "other" && stretch.startsWith(style === "double" ? "\\" : "'");
    if (isEscape && !/^.["'\\/]$/.test(stretch)) continue;
    const text = isEscape ? stretch.slice(1) : stretch;
    rewritten(value.slice(placed, value.indexOf(text, placed)), start + index);
    if (isEscape) rewritten(text, read + stretch.length);
    else {
      for (const part of source.parts(read, read + text.length, "yaml")) parts.push(part);
      read += text.length;
      placed += text.length;
    }
  }
  rewritten(value.slice(placed), start + written.length);
  return parts;
}

function standingFor(source: LocatedText, text: string, start: number, end: number): Part {
  const [first] = source.parts(start, start + 1, "yaml");
  const span = source.writtenSpan(start, end);
  // A span of the text's own length would promise that the two match.
  const isMisleading = span && span.end - span.start === text.length && textOf(span) !== text;
  return { ...(first && "text" in first && first), text, span: isMisleading ? undefined : span };
}
