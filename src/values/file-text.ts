import { memoizeWeakly } from "../source/lazy.ts";
import type { SourceFile } from "../source/source-file.ts";
import { wholeFile } from "../source/span.ts";
import { type StringValue, stringValue, type Value } from "./value.ts";

/** A file's text as a string, each character of which knows its place. */
export function fileText(file: SourceFile): StringValue {
  const span = wholeFile(file);
  return stringValue([{ text: file.text, span, quoting: { quotes: "none" } }], { kind: "computed", span });
}

/** The file of which a string is the whole text, if there is one. */
export function wholeFileIn(value: Value | undefined): SourceFile | undefined {
  const only = value?.kind === "string" && value.parts.length === 1 ? value.parts[0] : undefined;
  return only && "text" in only && only.span?.file.text === only.text ? only.span.file : undefined;
}

/** A reader that reads a whole file only once, however many loops and modules decode it. */
export function oncePerFile<Result>(read: (text: StringValue) => Result): (text: StringValue) => Result {
  const readFile = memoizeWeakly((file: SourceFile) => read(fileText(file)));
  return (text) => {
    const isAsSaved = text.parts.every((part) => !part.site && !("text" in part && part.quoting?.interpolation));
    const file = isAsSaved ? wholeFileIn(text) : undefined;
    return file ? readFile(file) : read(text);
  };
}
