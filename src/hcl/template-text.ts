import type { SourceFile } from "../source/source-file.ts";
import type { Quoting } from "../values/origin.ts";
import type { Text } from "../values/value.ts";
import type { TemplateText } from "./ast.ts";

/** Source text within one line, or one escape. Strip markers and flushing narrow it. */
export interface Fragment {
  start: number;
  end: number;
  /** What an escape stands for. */
  readonly decoded?: string;
}

/** Literal text up to a line end or a `${` or `%{`. This is as far as a strip marker reaches. */
export type TextRun = Fragment[];

// Go's `unicode.IsSpace`, which differs from JavaScript's `\s` in U+0085 and U+FEFF.
const SPACE = /[^\S\uFEFF]|\u0085/;
const BEYOND_LATIN = /[\u0300-\uFFFF]/;

export function stripStart(run: TextRun, source: string): void {
  for (const fragment of run) {
    if (fragment.decoded === undefined) fragment.start += indentOf(fragment, source);
    else if (SPACE.test(fragment.decoded)) fragment.start = fragment.end;
    if (fragment.start < fragment.end) return;
  }
}

export function stripEnd(run: TextRun, source: string): void {
  for (const fragment of run.toReversed()) {
    if (fragment.decoded === undefined)
      while (fragment.end > fragment.start && SPACE.test(source.charAt(fragment.end - 1))) fragment.end--;
    else if (SPACE.test(fragment.decoded)) fragment.end = fragment.start;
    if (fragment.start < fragment.end) return;
  }
}

/** Removes the indentation that the lines of a `<<-` heredoc share. Anything but a run stands for a `${` or `%{`. */
export function flush(tokens: readonly (TextRun | object)[], source: string): void {
  const indented: Fragment[] = [];
  let shared = Infinity;
  let startsLine = true;
  for (const token of tokens) {
    const run: TextRun = Array.isArray(token) ? (token as TextRun) : [];
    const [first] = run;
    const last = run.at(-1);
    const endsLine = last !== undefined && last.start < last.end && source[last.end - 1] === "\n";
    if (startsLine) {
      const indent = first ? indentOf(first, source) : 0;
      const isBlank = endsLine && first?.start === last.end - indent;
      if (!isBlank) shared = Math.min(shared, indent);
      if (!isBlank && first) indented.push(first);
    }
    startsLine = endsLine;
  }
  for (const fragment of indented) fragment.start += shared;
}

function indentOf({ start, end }: Fragment, source: string): number {
  let at = start;
  while (at < end && (source[at] === " " || SPACE.test(source.charAt(at)))) at++;
  return at - start;
}

/** One node for the fragments, in which those that touch in the source are one piece. */
export function textNode(fragments: readonly Fragment[], file: SourceFile, quoting: Quoting): TemplateText {
  const joined: Fragment[] = [];
  for (const fragment of fragments) {
    if (fragment.start === fragment.end) continue;
    const last = joined.at(-1);
    if (last?.end === fragment.start && (last.decoded ?? fragment.decoded) === undefined) last.end = fragment.end;
    else joined.push(fragment);
  }
  const pieces = joined.map(({ start, end, decoded }): Text => {
    const text = decoded ?? file.text.slice(start, end);
    return { text: BEYOND_LATIN.test(text) ? text.normalize() : text, span: { file, start, end }, quoting };
  });
  const start = fragments[0]?.start ?? 0;
  return { kind: "text", file, start, end: fragments.at(-1)?.end ?? start, pieces };
}
