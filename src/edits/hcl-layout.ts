import type { Body } from "../hcl/ast.ts";
import { parseHcl } from "../hcl/parser.ts";
import { descendantsOf } from "../hcl/walk.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Span } from "../source/span.ts";

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** The white space before a line, an `=` or a comment, and how wide `terraform fmt` makes it. */
export interface Padding extends Range {
  readonly wanted: number;
}

/** Consecutive lines whose `=` signs, or whose comments, are put in one column. */
export interface Group extends Range {
  readonly paddings: readonly Padding[];
}

interface Line extends Range {
  /** Absent on an empty line. */
  readonly indent?: Range;
  /** How many more brackets the line opens than it closes. */
  readonly opens: number;
  /** Where the padding before its `=` starts and ends, unless the value goes on to more lines. */
  readonly assign?: Range;
  /** That padding for a value of several lines, whose `=` is aligned with no other. */
  readonly opener?: Range;
  readonly comment?: Range;
}

/** The white space that `terraform fmt` would give a text. Nothing at all if the text does not parse. */
export function fmtLayoutOf(text: string): { readonly indents: Padding[]; readonly groups: Group[] } {
  const lines = linesOf(text);
  return { indents: indentsOf(lines), groups: groupsOf(lines, text) };
}

/** A line that opens any number of brackets indents by one level, which ends once they are all closed. */
function indentsOf(lines: readonly Line[]): Padding[] {
  const levels: number[] = [];
  return lines.flatMap(({ indent, opens }) => {
    for (let closes = -opens; closes > 0 && levels.length > 0;) {
      const open = levels.pop() ?? 0;
      if (open > closes) levels.push(open - closes);
      closes -= open;
    }
    const wanted = 2 * levels.length;
    if (opens > 0) levels.push(opens);
    return indent ? [{ ...indent, wanted }] : [];
  });
}

function groupsOf(lines: readonly Line[], text: string): Group[] {
  const width = (start: number, end: number): number => Array.from(text.slice(start, end)).length;
  const assigns = grouped(lines, "assign", (line, padding) => width(line.start, padding.start));
  const growth = new Map(
    assigns.flatMap(({ paddings }) => paddings.map(({ start, end, wanted }) => [start, wanted - (end - start)])),
  );
  const comments = grouped(
    lines,
    "comment",
    (line, padding) => width(line.start, padding.start) + (growth.get(line.assign?.start ?? -1) ?? 0),
  );
  const openers = lines.flatMap(({ start, end, opener }) =>
    opener ? [{ start, end, paddings: [{ ...opener, wanted: 1 }] }] : [],
  );
  return [...assigns, ...openers, ...comments];
}

function grouped(
  lines: readonly Line[],
  cell: "assign" | "comment",
  widthBefore: (line: Line, padding: Range) => number,
): Group[] {
  const groups: Group[] = [];
  let run: { line: Line; padding: Range; width: number }[] = [];
  for (const line of [...lines, undefined]) {
    const padding = line?.[cell];
    if (line && padding) run.push({ line, padding, width: widthBefore(line, padding) });
    else if (run[0]) {
      const column = run.reduce((widest, { width }) => Math.max(widest, width), 0) + 1;
      const paddings = run.map((each) => ({ ...each.padding, wanted: column - each.width }));
      groups.push({ start: run[0].line.start, end: run.at(-1)?.line.end ?? 0, paddings });
      run = [];
    }
  }
  return groups;
}

function linesOf(text: string): Line[] {
  return Array.from(masked(text).matchAll(/([^\n]*)(?:\n|$)/g), ({ 1: line = "", index: start }) => {
    const commentAt = line.search(/#|\/\//);
    const code = (commentAt < 0 ? line : line.slice(0, commentAt)).trimEnd();
    const padding = (before: number): Range => ({
      start: start + code.slice(0, before).trimEnd().length,
      end: start + before,
    });
    const equals = code.search(/(?<![=!<>])=(?![=>])/);
    const isWhole = equals > 0 && bracketsOpened(code.slice(equals)) === 0;
    const indent = line.search(/\S/);
    return {
      start,
      end: start + line.length,
      indent: indent < 0 ? undefined : { start, end: start + indent },
      opens: bracketsOpened(code),
      assign: isWhole ? padding(equals) : undefined,
      opener: equals > 0 && !isWhole ? padding(equals) : undefined,
      comment: commentAt > 0 && code !== "" ? padding(commentAt) : undefined,
    };
  });
}

function bracketsOpened(code: string): number {
  return (code.match(/[([{]/g)?.length ?? 0) - (code.match(/[)\]}]/g)?.length ?? 0);
}

/** The text with its strings blotted out, so that a heredoc counts as one line, as it does for `terraform fmt`. */
function masked(text: string): string {
  const body = parseHcl(new SourceFile("", text));
  if ("message" in body) return "";
  let result = "";
  for (const { start, end } of stringsIn(body).sort((a, b) => a.start - b.start))
    if (start >= result.length) result += text.slice(result.length, start) + "x".repeat(end - start);
  return (result + text.slice(result.length)).replace(/(?:#|\/\/).*|\/\*[^]*?\*\//g, (comment) =>
    comment.startsWith("/*") ? "x".repeat(comment.length) : comment,
  );
}

function stringsIn({ attributes, blocks }: Body): Span[] {
  return [
    ...[...attributes.values()].flatMap(({ value }) => descendantsOf(value).filter(({ kind }) => kind === "template")),
    ...blocks.flatMap((block) => [block.header, ...stringsIn(block.body)]),
  ];
}
