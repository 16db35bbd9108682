import type { Span } from "../source/span.ts";
import { sliceParts } from "../values/strings.ts";
import { type Part, type StringValue, stringValue, type Value } from "../values/value.ts";
import { scalarText } from "./syntax.ts";

/** A name, and the stretch of a string that spells it. */
export interface Word {
  readonly text: string;
  readonly within: StringValue;
  readonly start: number;
  readonly end: number;
}

/** The whole of a scalar that is known. */
export function wordOf(value: Value | undefined): Word | undefined {
  const text = scalarText(value);
  if (!value || text === undefined) return undefined;
  const within = value.kind === "string" ? value : stringValue(text, value.origin);
  return { text, within, start: 0, end: text.length };
}

/** `Name.Attribute` as its two words. An attribute may have dots of its own. */
export function splitAtDot(word: Word): [name: Word, attribute?: Word] {
  const { text, within, start, end } = word;
  const dot = text.indexOf(".");
  if (dot < 0) return [word];
  return [
    { text: text.slice(0, dot), within, start, end: start + dot },
    { text: text.slice(dot + 1), within, start: start + dot + 1, end },
  ];
}

/** From the first part to the last, if both can be found in the source. */
export function spanOfParts(parts: readonly Part[]): Span | undefined {
  const first = spanOfPart(parts[0]);
  const last = spanOfPart(parts.at(-1));
  return first && last && first.start <= last.start
    ? { file: first.file, start: first.start, end: last.end }
    : undefined;
}

function spanOfPart(part: Part | undefined): Span | undefined {
  return part?.site ?? (part && "text" in part ? part.span : undefined);
}

/** Its own characters where they can be told, or else the whole string. */
export function spanOfWord({ within, start, end }: Omit<Word, "text">): Span {
  return spanOfParts(sliceParts(within.parts, start, end)) ?? within.origin.span;
}

/** Whether the word is written out where it is used, so that editing it there changes nothing else. */
export function isWrittenOut({ within, start, end }: Word): boolean {
  return within.origin.kind === "written" && sliceParts(within.parts, start, end).every((part) => !part.site);
}
