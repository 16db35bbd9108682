import { sourceOf } from "./origin.ts";
import type { Part, UnknownValue, Value } from "./value.ts";

/** Whether two values are sure to turn out the same. Unlike `==`, this sees that an unknown is equal to itself. */
export function areSame(a: Value, b: Value): boolean {
  if (a.kind === "unknown" && b.kind === "unknown") return isSameUnknown(a, b);
  if (a.kind === "string" && b.kind === "string") return allSame(piecesOf(a.parts), piecesOf(b.parts), isSamePiece);
  if (a.kind === "sequence" && b.kind === "sequence") return a.items === b.items || allSame(a.items, b.items, areSame);
  if (a.kind === "mapping" && b.kind === "mapping") {
    const hasEntry = ([key, entry]: readonly [string, Value]): boolean => {
      const other = b.entries.get(key);
      return other !== undefined && areSame(entry, other);
    };
    return a.entries === b.entries || (a.entries.size === b.entries.size && [...a.entries].every(hasEntry));
  }
  return a.kind === b.kind && (!("value" in a && "value" in b) || a.value === b.value);
}

function allSame<T>(these: readonly T[], those: readonly T[], isSame: (a: T, b: T) => boolean): boolean {
  return these.length === those.length && these.every((one, at) => those[at] !== undefined && isSame(one, those[at]));
}

/** The holes, and all the text between two of them as one piece. */
function piecesOf(parts: readonly Part[]): (string | UnknownValue)[] {
  const pieces: (string | UnknownValue)[] = [];
  let text = "";
  for (const part of parts) {
    if ("text" in part) text += part.text;
    else {
      pieces.push(text, part.hole);
      text = "";
    }
  }
  return [...pieces, text];
}

function isSamePiece(a: string | UnknownValue, b: string | UnknownValue): boolean {
  return typeof a === "string" || typeof b === "string" ? a === b : isSameUnknown(a, b);
}

function isSameUnknown(a: UnknownValue, b: UnknownValue): boolean {
  return a.name !== undefined || b.name !== undefined ? a.name === b.name : sourceOf(a.origin) === sourceOf(b.origin);
}
