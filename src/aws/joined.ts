import { HOLE, sliceParts } from "../values/strings.ts";
import type { Part } from "../values/value.ts";
import { shapeOf } from "./arn.ts";
import type { StringItem } from "./element.ts";
import { WORD } from "./wildcard.ts";

/** Commas and spaces, with the quotes of a JSON list or the dash and the tag of a YAML line that folded into the one above. */
const SEPARATOR = /(?:[\s,;]|["'](?=\s*,))[\s,;"']*(?:-\s+)?(?:!Sub\s+["']?)?/g;

/** Values that have no separator in them, so that two of one form in a string are surely two values. */
const PLAIN_FORMS = {
  actions: /^[a-z\d-]+:[a-z\d*?]+$/i,
  services: new RegExp(`^[a-z\\d.${WORD}-]+\\.(?:amazonaws\\.com(?:\\.cn)?|${WORD})$`),
  accounts: new RegExp(`^(?:\\d{12}|${WORD})$`),
  "IP ranges": /^(?:\d+(?:\.\d+){3}|[\da-f]*:[\da-f:]+)(?:\/\d+)?$/i,
  regions: /^[a-z]{2}(?:-[a-z]+)+-\d$/,
  ids: /^(?:vpce?|o)-[a-z\d]{8,}$/,
};

export type Joinable = keyof typeof PLAIN_FORMS | "ARNs" | "names";

/** Several values that have become one string. */
export interface Joined {
  readonly what: Joinable;
  readonly pieces: readonly (readonly Part[])[];
  /** False if it rests on what a parameter is called. */
  readonly isCertain: boolean;
}

/** It has a separator, or a `*` that another ARN may follow at once. No other text can be split. */
export function hasSeam(text: string): boolean {
  return /[\s,;]|\*(?:arn:|\uFDD0)/.test(text);
}

/** Splits a string that holds several values of one of these sorts. */
export function findJoined(item: StringItem, sorts: readonly Joinable[]): Joined | undefined {
  const separators = Array.from(item.text.matchAll(SEPARATOR), ({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
  }));
  if (separators.length === 0 && item.parts.length === 1) return undefined;
  for (const what of sorts) {
    if (what === "ARNs") {
      const joined = joinedArns(item, separators);
      if (joined) return joined;
      continue;
    }
    const pieces = piecesBetween(item.parts, separators);
    const fits = (piece: readonly Part[]): boolean =>
      what === "names" ? isWholeName(piece) : PLAIN_FORMS[what].test(shapeOf(piece));
    if (pieces.length > 1 && pieces.every(fits)) return { what, pieces, isCertain: true };
  }
  return undefined;
}

interface Range {
  readonly start: number;
  readonly end: number;
}

/** A name in an ARN may have commas and spaces, so only a separator that another ARN follows counts. */
function joinedArns({ parts, text }: StringItem, separators: readonly Range[]): Joined | undefined {
  const holes = holesByOffset(parts);
  const first = text.search(/\S/);
  // What starts with a hole has its whole prefix in there, so a hole after a comma is another of its kind.
  const startsOpen = text[first] === HOLE;
  const isArnAt = (offset: number): boolean =>
    text.startsWith("arn:", offset) || shapeOf(holes.get(offset) ?? []).startsWith("arn:");
  const seemsArnAt = (offset: number): boolean =>
    isArnAt(offset) ||
    isNamedArn(holes.get(offset)?.[0]) ||
    (text[offset] === HOLE && startsOpen && /,\s*$/.test(text.slice(Math.max(0, offset - 8), offset)));
  if (!seemsArnAt(first) && !startsOpen) return undefined;

  const gapless = Array.from(text.matchAll(/\*/g), ({ index }) => ({ start: index + 1, end: index + 1 }));
  const cuts = [
    ...separators.filter(({ start, end }) => start > 0 && (end === text.length || seemsArnAt(end))),
    ...gapless.filter(({ end }) => isArnAt(end) && !text.includes(":apigateway:")),
  ].sort((a, b) => a.start - b.start);
  const pieces = piecesBetween(parts, first > 0 ? [{ start: 0, end: first }, ...cuts] : cuts);
  const isCertain = cuts.some(({ end }) => isArnAt(end));
  return pieces.length > 1 ? { what: "ARNs", pieces, isCertain } : undefined;
}

function holesByOffset(parts: readonly Part[]): Map<number, [Part]> {
  const holes = new Map<number, [Part]>();
  let offset = 0;
  for (const part of parts) {
    if ("hole" in part) holes.set(offset, [part]);
    offset += "hole" in part ? 1 : part.text.length;
  }
  return holes;
}

function isNamedArn(part: Part | undefined): boolean {
  return part !== undefined && "hole" in part && !part.hole.meaning && /arn\d*$/i.test(part.hole.name ?? "");
}

function isWholeName([part, ...rest]: readonly Part[]): boolean {
  return (
    part !== undefined && "hole" in part && rest.length === 0 && /^(?:name|url)$/.test(part.hole.meaning?.is ?? "")
  );
}

function piecesBetween(parts: readonly Part[], cuts: readonly Range[]): Part[][] {
  return [0, ...cuts.map(({ end }) => end)]
    .map((start, index) => sliceParts(parts, start, cuts[index]?.start))
    .filter((piece) => piece.length > 0);
}
