import { isUtf8 } from "node:buffer";
import { memoizeWeakly } from "./lazy.ts";
import type { SourceFile } from "./source-file.ts";
import type { Span } from "./span.ts";

/** Names what is wrong with how a file was saved. Every file is decoded as UTF-8, and in no other way. */

/** What decoding puts in the place of bytes that are not UTF-8. A file may also hold it as a character of its own. */
export const REPLACEMENT = "\uFFFD";

/** A byte order mark, if there is one, and then ASCII with a zero beside each character. */
const UTF16 = /^(?:\uFFFD\uFFFD)?(?:[^\0]\0[^\0]\0|\0[^\0]\0)|^\uFFFD\uFFFD$/;

export function isUtf16({ text }: SourceFile): boolean {
  return UTF16.test(text);
}

/** The bytes that are not UTF-8, by the offset of the character that stands for them. Of a sequence, only the first. */
export const strayBytesIn = memoizeWeakly(({ undecodable: bytes, text, hasByteOrderMark }: SourceFile) => {
  const strays = new Map<number, number>();
  if (!bytes) return strays;
  let at = hasByteOrderMark ? 3 : 0;
  let counted = 0;
  for (const { index } of text.matchAll(/\uFFFD/g)) {
    const start = at + Buffer.byteLength(text.slice(counted, index));
    at = start + 1;
    while (at < bytes.length && bytes.toString("utf8", start, at + 1) === REPLACEMENT) at++;
    if (!isUtf8(bytes.subarray(start, at))) strays.set(index, bytes.readUint8(start));
    counted = index + 1;
  }
  return strays;
});

/** Completes "The file ...", for a file that did not decode cleanly. */
export function whyNotUtf8(file: SourceFile, offset = file.text.indexOf(REPLACEMENT)): string {
  if (isUtf16(file)) return "is saved as UTF-16, not as UTF-8";
  return file.text.includes("\0") ? "is not UTF-8 text" : `has a byte that is not UTF-8 on line ${file.lineAt(offset)}`;
}

/** The cause of a syntax error at this place, if it lies in how the file was saved. */
export function encodingFaultAt({ file, start }: Span): string | undefined {
  const isAtFault = isUtf16(file) || strayBytesIn(file).has(start);
  return isAtFault ? `It ${whyNotUtf8(file, start)}. Save it as UTF-8.` : undefined;
}
