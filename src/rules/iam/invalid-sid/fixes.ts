import type { StringItem } from "../../../aws/element.ts";
import { allOf, type Edits, replaceText, replaceValue } from "../../../edits/index.ts";
import { wrap } from "../../../source/edit.ts";
import { encloses, sameSpan, textOf } from "../../../source/span.ts";
import { notationOf, spanOf } from "../../../values/origin.ts";
import { HOLE, sliceParts } from "../../../values/strings.ts";
import { memberFor } from "../shared/syntax.ts";
import type { Sid } from "./index.ts";

export const KEEP_LETTERS = "Keep only letters and digits.";

const UNWANTED = new RegExp(`[^A-Za-z0-9${HOLE}]+([a-z]?)`, "g");

/** Whether the Sid is written in its statement, or under a `sid` key in the data that makes the statement. */
export function isWrittenAsSid({ container, value }: StringItem): boolean {
  const { file, start } = spanOf(value);
  const isUnderKey = /\bsid["']?\s*[:=]\s*$/i.test(file.text.slice(Math.max(0, start - 80), start));
  return memberFor(container, value)?.valueSpan.start === start || (isUnderKey && notationOf(value) !== undefined);
}

/** Whether the Sid is all literal text that is used for nothing else. */
function isPlain(item: StringItem): boolean {
  return isWrittenAsSid(item) && !item.parts.some((part) => part.site) && !item.text.includes(HOLE);
}

/** `read-only` becomes `readOnly`. */
function camelCased(text: string): string {
  return text.replace(UNWANTED, (_, letter: string) => letter.toUpperCase());
}

/** The first two numbered forms that the policy lacks. A document that it is merged into may have one. */
export function numberedSids(item: StringItem, sids: readonly Sid[]): string[] {
  if (!isPlain(item)) return [];
  const taken = new Set(sids.map((other) => other.item.text));
  const free: string[] = [];
  for (let suffix = 2; free.length < 2; suffix++) {
    const sid = `${camelCased(item.text)}${suffix}`;
    if (!taken.has(sid)) free.push(sid);
  }
  return free;
}

/** Removes the refused characters, if they are written in the Sid itself. */
export function withoutRefusedText(item: StringItem): Edits {
  const { value, parts, text } = item;
  if (value.kind !== "string" || !isWrittenAsSid(item)) return undefined;
  if (isPlain(item)) return replaceValue(value, camelCased(text));
  const runs = Array.from(
    text.matchAll(/[^A-Za-z0-9\uFDD0]+/g),
    ({ 0: { length }, index }) => [index, index + length] as const,
  );
  const isOwnText = runs.every(([start, end]) => sliceParts(parts, start, end).every((part) => !part.site));
  return isOwnText ? allOf(...runs.map(([start, end]) => replaceText(value, start, end, ""))) : undefined;
}

/** In HCL, the characters are taken out of the interpolation that brings them in, or else out of the whole Sid. */
export function strippedByReplace({ value, parts, container }: StringItem): Edits {
  const strip = ["replace(", ', "/[^0-9A-Za-z]/", "")'] as const;
  const whole = memberFor(container, value)?.valueSpan;
  const culprits = parts.filter((part) => "text" in part && /[^A-Za-z0-9]/.test(part.text)).map(({ site }) => site);
  const [site] = culprits;
  const isOneInterpolation =
    site && culprits.every((each) => each && sameSpan(each, site)) && /^\$\{[^~].*[^~]\}$/s.test(textOf(site));
  if (isOneInterpolation && whole && encloses(whole, site))
    return wrap({ file: site.file, start: site.start + 2, end: site.end - 1 }, ...strip);
  return whole && ["hcl", "policy-block"].includes(notationOf(container) ?? "") ? wrap(whole, ...strip) : undefined;
}
