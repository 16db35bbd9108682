import type { WrittenString } from "../../../cloudformation/subjects.ts";
import { spanOfWord } from "../../../cloudformation/word.ts";
import { type Edits, replaceValue } from "../../../edits/index.ts";
import { insertAfter, insertBefore, replace } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { flatText } from "../../../values/strings.ts";
import { intrinsic } from "../shared/reports.ts";

/** Makes a string the text of a `Sub`, and escapes the `${` at each of the given offsets. */
export function asSub({ text, calls }: WrittenString, escaped: readonly number[]): Edits {
  const { span } = text.origin;
  const call = calls.at(-1);
  // A node can have only one tag, so a function that is the string's tag has to be written anew as well.
  const tagged = call?.argument === text && textOf(call.span).startsWith("!") ? call : undefined;

  if (!/^[|>]/.test(textOf(span))) {
    const flat = escaped.reduceRight((all, at) => `${all.slice(0, at + 2)}!${all.slice(at + 2)}`, flatText(text.parts));
    // Within quotes, a tag is only text.
    const untagged = flat.replace(/^!Sub +/, "");
    const sub = intrinsic("Fn::Sub", untagged === flatText(text.parts) && !tagged ? { copy: text } : untagged);
    return tagged ? replaceValue(tagged.written, intrinsic(tagged.name, sub)) : replaceValue(text, sub);
  }

  // A block of text stays as it is laid out.
  const escapes = escaped.map((start) => insertAfter(spanOfWord({ within: text, start, end: start + 2 }), "!"));
  if (!tagged) return [insertBefore(span, "!Sub "), ...escapes];
  const { file } = span;
  const [first, last] = [file.lineAt(span.start) + 1, file.lineAt(span.end - 1)];
  const lines = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const deeper = lines
    .filter((line) => file.lineText(line) !== "")
    .map((line) => insertBefore({ file, start: file.lineStart(line), end: file.lineStart(line) }, "  "));
  const tag = { file, start: file.text.slice(0, tagged.span.start).trimEnd().length, end: span.start };
  return [replace(tag, `\n${file.indentAt(file.lineStart(first))}${tagged.name}: !Sub `), ...deeper, ...escapes];
}
