import type { SourceFile } from "./source-file.ts";
import { encloses, sameSpan, type Span } from "./span.ts";

/** Replaces a span. Line ends in `text` become those of the file. */
export interface Edit {
  readonly span: Span;
  readonly text: string;
}

export function replace(span: Span, text: string): Edit {
  return { span, text };
}

export function insertBefore({ file, start }: Span, text: string): Edit {
  return { span: { file, start, end: start }, text };
}

export function insertAfter({ file, end }: Span, text: string): Edit {
  return { span: { file, start: end, end }, text };
}

export function wrap(span: Span, before: string, after = ")"): Edit[] {
  return [insertBefore(span, before), insertAfter(span, after)];
}

export function withLineEndsOf(file: SourceFile, text: string): string {
  return text.replace(/\r?\n/g, file.newline);
}

/** The edited files, or nothing if two edits overlap or a file is not editable. An edit that is given twice is made once. */
export function applyEdits(edits: readonly Edit[]): SourceFile[] | undefined {
  const edited: SourceFile[] = [];
  for (const file of new Map(edits.map(({ span }) => [span.file.path, span.file])).values()) {
    if (!file.isEditable) return undefined;
    const inOrder = edits
      .filter(({ span }) => span.file.path === file.path)
      .sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
    let text = "";
    let previous: Edit | undefined;
    for (const edit of inOrder) {
      if (previous && sameSpan(previous.span, edit.span) && previous.text === edit.text) continue;
      const copiedUpTo = previous?.span.end ?? 0;
      if (edit.span.start < copiedUpTo) return undefined;
      text += file.text.slice(copiedUpTo, edit.span.start) + withLineEndsOf(file, edit.text);
      previous = edit;
    }
    edited.push(file.withText(text + file.text.slice(previous?.span.end)));
  }
  return edited;
}

/** The span as it would be after edits that all lie inside it. */
export function afterEdits(span: Span, edits: readonly Edit[] | undefined): Span | undefined {
  if (!edits?.every((edit) => encloses(span, edit.span))) return undefined;
  const [file] = edits.length === 0 ? [span.file] : (applyEdits(edits) ?? []);
  return file && { file, start: span.start, end: span.end + file.text.length - span.file.text.length };
}
