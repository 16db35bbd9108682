import { type Edit, replace } from "../source/edit.ts";
import { type Span, textOf } from "../source/span.ts";
import type { Value } from "../values/value.ts";
import { collectionOf } from "./collection.ts";
import { columnOf, restOfLine, startsLine } from "./lines.ts";

const COMMENT = /^\s*(?:#|\/\/)/;

/** A member with the comment lines directly above it. */
export function withCommentsAbove(member: Span): Span {
  const { file, end } = member;
  const indent = file.indentAt(member.start);
  // A `#` that is indented further may be the end of a block of text.
  const isComment = (text: string): boolean => COMMENT.test(text) && text.search(/\S/) <= indent.length;
  let line = file.lineAt(member.start);
  while (line > 1 && isComment(file.lineText(line - 1))) line--;
  const start = file.lineStart(line);
  return startsLine(member) ? { file, start: start + file.indentAt(start).length, end } : member;
}

/** The edits with a member's comments put on the copy that one of them writes. Nothing if there is no copy or no comment. */
export function withCommentsCarried(member: Span, edits: readonly Edit[]): Edit[] | undefined {
  const above = linesOf({ ...withCommentsAbove(member), end: member.start }).slice(0, -1);
  const behind = /^\s*,?(\s+(?:#|\/\/).*)/.exec(restOfLine(member))?.[1] ?? "";
  if (above.length === 0 && behind === "") return undefined;
  const wanted = linesOf(member).map(essence);

  for (const [index, { span, text }] of edits.entries()) {
    const lines = text.split("\n");
    const found = lines.map((line) => essence(line.replace(behind, "")));
    const first = found.findIndex((_, at) => wanted.every((line, offset) => found[at + offset] === line));
    const last = first + wanted.length - 1;
    const sharesLine =
      (first === 0 && columnOf(span) !== "") || (last === lines.length - 1 && restOfLine(span).trim() !== "");
    if (first < 0 || sharesLine) continue;
    const indent = /^\s*/.exec(lines[first] ?? "")?.[0] ?? "";
    // A copy of more than the member has its comments already.
    const missing = lines[first - 1]?.trim() === above.at(-1) ? [] : above.map((comment) => indent + comment);
    const ended = lines.map((line, at) => (at === last && !line.includes(behind) ? line + behind : line));
    return edits.with(index, replace(span, ended.toSpliced(first, 0, ...missing).join("\n")));
  }
  return undefined;
}

/** The edits that write a collection anew, with the comments between its members. Nothing if one would be lost. */
export function keepingComments(value: Value, edits: readonly Edit[] | undefined): readonly Edit[] | undefined {
  const members = collectionOf(value)?.members ?? [];
  const carried = edits && members.reduce((all, { span }) => withCommentsCarried(span, all) ?? all, edits);
  const comments = carried?.flatMap(({ span }) => textOf(span).match(/(?<=\s)#(?: .*\S)/g) ?? []) ?? [];
  return comments.every((comment) => carried?.some(({ text }) => text.includes(comment))) ? carried : undefined;
}

function linesOf(span: Span): string[] {
  return textOf(span)
    .split("\n")
    .map((line) => line.trim());
}

/** The part of a line that stays the same when it is moved. */
function essence(line: string): string {
  return line.replace(/\s+|,\s*$/g, "");
}
