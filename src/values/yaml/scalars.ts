import { type Cursor, isBlankCharacter } from "./cursor.ts";
import { type Scalar, scalar, YamlError } from "./syntax.ts";

/** The indentation to give for a scalar within brackets, where lines need none. */
export const IN_BRACKETS = -2;

const PLAIN_END = /:(?![^ \t\r\n])|[ \t](?=#)|[\r\n]/g;
const PLAIN_END_IN_BRACKETS = /:(?![^ \t\r\n,[\]{}])|[ \t](?=#)|[\r\n,[\]{}]/g;

/** A line break reads as a space, and each empty line as a line break. */
function folded(breaks: number): string {
  return breaks === 1 ? " " : "\n".repeat(breaks - 1);
}

/** Moves to `end`, less the white space before it, and gives the text on the way. */
function takeTrimmed(cursor: Cursor, end: number): string {
  const { text, offset: start } = cursor;
  let last = end;
  while (last > start && isBlankCharacter(text.charAt(last - 1))) last--;
  return text.slice(start, (cursor.offset = last));
}

/** It goes on over the lines that are deeper than `indent`. */
export function plainScalar(cursor: Cursor, indent: number): Scalar {
  const start = cursor.offset;
  const ending = indent === IN_BRACKETS ? PLAIN_END_IN_BRACKETS : PLAIN_END;
  const stop = cursor.find(ending);
  let text = takeTrimmed(cursor, stop);
  if (!isBlankCharacter(cursor.text.charAt(stop))) return scalar("plain", text, start, cursor.offset);
  for (;;) {
    const { offset, lineStart } = cursor;
    const breaks = cursor.skipWhiteSpace();
    const goesOn = breaks > 0 && isDeeper(cursor, indent) && !cursor.isAtBoundary && !cursor.isAtLineEnd;
    const line = goesOn ? takeTrimmed(cursor, cursor.find(ending)) : "";
    if (line === "") {
      cursor.offset = offset;
      cursor.lineStart = lineStart;
      return scalar("plain", text, start, offset);
    }
    text += folded(breaks) + line;
  }
}

function isDeeper({ text, lineStart, column }: Cursor, indent: number): boolean {
  return column > indent && (indent < 0 || !text.slice(lineStart, lineStart + indent + 1).includes("\t"));
}

const QUOTED_STOPS = { single: /['\r\n]/g, double: /["\\\r\n]/g };

export function quotedScalar(cursor: Cursor, style: "single" | "double"): Scalar {
  const start = cursor.offset++;
  let text = "";
  for (;;) {
    if (cursor.isAtBoundary) throw new YamlError("This quote is never closed", start);
    const stop = cursor.find(QUOTED_STOPS[style]);
    const character = cursor.text.charAt(stop);
    if (isBlankCharacter(character)) {
      text += takeTrimmed(cursor, stop) + folded(cursor.skipWhiteSpace() || 1);
      continue;
    }
    text += cursor.text.slice(cursor.offset, stop);
    cursor.offset = stop + 1;
    if (character === "\\") text += escaped(cursor);
    else if (style === "single" && cursor.character === "'") text += cursor.text.charAt(cursor.offset++);
    else return scalar(style, text, start, cursor.offset);
  }
}

const ESCAPE = /x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[0abtnvfreN_LP\t "/\\]/y;
const ESCAPE_LETTERS = "0abtnvfreN_LP";
const ESCAPED_CHARACTERS = "\0\x07\b\t\n\v\f\r\x1B\x85\xA0\u2028\u2029";

/** What follows a backslash. */
function escaped(cursor: Cursor): string {
  if (cursor.skipLineBreak()) return "\n".repeat(cursor.skipWhiteSpace());
  const escape = cursor.take(ESCAPE);
  if (escape === "") {
    const { character, offset } = cursor;
    throw new YamlError(`Invalid escape sequence \\${character}`, offset - 1, offset + 1, character !== "'");
  }
  if (escape.length > 1) return String.fromCodePoint(parseInt(escape.slice(1), 16));
  return ESCAPED_CHARACTERS[ESCAPE_LETTERS.indexOf(escape)] ?? escape;
}

const BLOCK_HEADER = /[|>](?:[-+][1-9]?|[1-9][-+]?)?/y;

/** A `|` or a `>` with the lines that are deeper than `indent`. */
export function blockScalar(cursor: Cursor, indent: number): Scalar {
  const start = cursor.offset;
  const header = cursor.take(BLOCK_HEADER);
  cursor.skipSpaces();
  if (!cursor.isAtLineEnd) throw new YamlError(`The text after ${header} must start on the next line`, cursor.offset);
  cursor.skipToLineEnd();

  const stated = /\d/.exec(header)?.[0];
  let depth = stated === undefined ? undefined : Math.max(indent, 0) + Number(stated);
  const folds = header.startsWith(">");
  let [text, end, breaks] = ["", cursor.offset, -1];
  /** Whether the last line was one that `>` may join to the next. Nothing before the first. */
  let wasProse: boolean | undefined;
  while (cursor.skipLineBreak()) {
    breaks++;
    const indentEnd = cursor.lineStart + (depth ?? Infinity);
    while (cursor.text[cursor.offset] === " " && cursor.offset < indentEnd) cursor.offset++;
    if (/^[\r\n]?$/.test(cursor.character)) continue;
    depth ??= Math.max(cursor.column, indent + 1);
    if (cursor.column < depth || cursor.isAtBoundary) break;
    const lineStart = cursor.offset;
    const isProse = folds && !isBlankCharacter(cursor.character);
    cursor.skipToLineEnd();
    end = cursor.offset;
    text += (wasProse && isProse ? folded(breaks) : "\n".repeat(breaks)) + cursor.text.slice(lineStart, end);
    wasProse = isProse;
    breaks = 0;
  }
  const kept = header.includes("+") ? breaks : header.includes("-") || text === "" ? 0 : Math.min(breaks, 1);
  return scalar("block", text + "\n".repeat(Math.max(kept, 0)), start, end);
}
