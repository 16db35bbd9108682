import { type Edit, insertAfter, replace } from "../source/edit.ts";
import { sameSpan, type Span, textOf } from "../source/span.ts";
import { type Collection, holdsItems, isIndented, memberIndent } from "./collection.ts";
import { withCommentsAbove } from "./comments.ts";
import { lineEndAt, lineBefore, lineStartAt, replaceLines, restOfLine, startsLine } from "./lines.ts";

/** Members to drop from a collection, and members to put before the one at an index or at the end. */
export interface Splice {
  readonly collection: Collection;
  readonly removed: readonly number[];
  /** Text that starts with a line end is set off by an empty line. */
  readonly inserted: readonly (readonly [index: number, text: string])[];
  /** The comments above the members that are dropped go too, even if no copy gets them. */
  readonly dropsComments?: boolean;
}

/** The removals and insertions between two members that stay. */
interface Run {
  readonly after?: Span;
  readonly before?: Span;
  readonly removed: readonly Span[];
  readonly texts: readonly string[];
}

const COMMENTS = /(?:#|\/\/).*|\/\*[^]*?\*\//g;

/** The members in `moving` go with the comments above them. */
export function spliceEdits(splice: Splice, moving: readonly Span[]): Edit[] | undefined {
  const { collection } = splice;
  if (!isRegular(collection)) return undefined;
  const runs = runsOf(splice, moving);
  const [first] = runs;
  if (first && !first.after && !first.before && (first.texts.length === 0 || first.removed.length === 0))
    return wholly(collection, first.texts);
  if (isOnLines(collection)) return [...commas(collection, runs), ...runs.flatMap((run) => onLines(collection, run))];
  if (collection.form === "body") return undefined;
  const edits = runs.map((run) => inLine(collection, run));
  const losesComment = runs.some(({ after, before, removed }) =>
    gapsOf([...(after ? [after] : []), ...removed, ...(before && !after ? [before] : [])]).some((gap) =>
      /[#/]/.test(gap),
    ),
  );
  return losesComment ? undefined : edits.filter(({ span, text }) => text !== "" || span.end > span.start);
}

function gapsOf(spans: readonly Span[]): string[] {
  return spans.slice(1).map(({ file, start }, index) => file.text.slice(spans[index]?.end, start));
}

/** False where a template's directive or interpolation makes members or commas, so that the text is not what it seems. */
function isRegular(collection: Collection): boolean {
  const { span, members } = collection;
  const bracket = isIndented(collection) ? 0 : 1;
  const ends = [
    { ...span, end: span.start + bracket },
    ...members.map((member) => member.span),
    { ...span, start: span.end - bracket },
  ];
  const inOrder = ends.every(({ file, start }, index) => file === span.file && start >= (ends[index - 1]?.end ?? 0));
  return inOrder && gapsOf(ends).every((gap) => /^\s*,?\s*$/.test(gap.replace(COMMENTS, "").replace(/&\S+/, "")));
}

function runsOf({ collection: { members }, removed, inserted }: Splice, moving: readonly Span[]): Run[] {
  const runs: Run[] = [];
  let run: { after?: Span; removed: Span[]; texts: string[] } = { removed: [], texts: [] };
  for (let index = 0; index <= members.length; index++) {
    run.texts.push(...inserted.flatMap(([at, text]) => (at === index ? [text] : [])));
    const span = members[index]?.span;
    if (span && removed.includes(index))
      run.removed.push(moving.some((other) => sameSpan(other, span)) ? withCommentsAbove(span) : span);
    else {
      runs.push({ ...run, before: span });
      run = { after: span, removed: [], texts: [] };
    }
  }
  return runs;
}

/** Fills a collection that was empty, or empties one. */
function wholly(collection: Collection, texts: readonly string[]): Edit[] | undefined {
  const { span, form, notation } = collection;
  const { file } = span;
  if (isIndented(collection)) {
    const lead = file.text.slice(0, span.start).trimEnd();
    const empty = holdsItems(collection) ? "[]" : "{}";
    const followsComment = lineBefore({ ...span, start: lead.length }).includes("#");
    return [followsComment ? replace(span, `  ${empty}`) : replace({ ...span, start: lead.length }, ` ${empty}`)];
  }
  const inside = { file, start: span.start + 1, end: span.end - 1 };
  const kept = texts.length === 0 ? "" : textOf(inside).trimEnd();
  const isOneLine = form !== "body" && kept === "" && texts.every((text) => !text.includes("\n"));
  if (texts.length === 0 || (isOneLine && (form === "list" || notation !== "hcl")))
    return [replace(inside, texts.join(", "))];
  const indent = `\n${memberIndent(collection) ?? ""}`;
  const separator = form === "list" || notation !== "hcl" ? "," : "";
  const lines = texts.map((text, index) => lineOf(index === 0 ? text.trimStart() : text, indent)).join(separator);
  return [replace(inside, `${kept}${lines}\n${file.indentAt(span.start)}`)];
}

function lineOf(text: string, lineStart: string): string {
  return text.startsWith("\n") ? `\n${lineStart}${text.slice(1)}` : lineStart + text;
}

function isOnLines(collection: Collection): boolean {
  const hasOwnLines = (span: Span): boolean =>
    startsLine(span) && /^\s*,?\s*$/.test(restOfLine(span).replace(COMMENTS, ""));
  return isIndented(collection) || collection.members.every(({ span }) => hasOwnLines(span));
}

function commaAfter(span: Span): Span | undefined {
  const length = /^\s*,/.exec(restOfLine(span))?.[0].length;
  return length === undefined ? undefined : { file: span.file, start: span.end, end: span.end + length };
}

/** The comma for a member on a line of its own. The last has one only if the last had one before. */
function commaFor(collection: Collection, isLast: boolean): string {
  const { form, notation, members } = collection;
  const model = members.at(isLast ? -1 : 0);
  const isNeeded = !isLast && (form === "list" || (form === "object" && notation !== "hcl"));
  return isNeeded || (model && !isIndented(collection) && commaAfter(model.span)) ? "," : "";
}

function commas(collection: Collection, runs: readonly Run[]): Edit[] {
  const { after, texts = [], removed = [] } = runs.at(-1) ?? {};
  if (!after || texts.length + removed.length === 0) return [];
  const [present, wanted] = [commaAfter(after), commaFor(collection, texts.length === 0)];
  if (present) return wanted === "" ? [replace(present, "")] : [];
  return wanted === "" ? [] : [insertAfter(after, wanted)];
}

function onLines(collection: Collection, { after, before, removed, texts }: Run): Edit[] {
  const { file } = collection.span;
  const lineStart = `\n${memberIndent(collection) ?? ""}`;
  const added = texts
    .map(
      (text, index) =>
        lineOf(after || index > 0 ? text : text.trimStart(), lineStart) +
        commaFor(collection, !before && index === texts.length - 1),
    )
    .join("");
  const [first] = removed;
  const head = first ?? before;
  if (!after && head && !startsLine(head)) return afterDash(head, removed, added, lineStart, before);
  if (first) {
    const isSetOff = file.lineText(file.lineAt(first.start) - 1).trim() === "";
    const text = added.slice(isSetOff && added.startsWith("\n\n") ? 2 : 1);
    return stretchesOf(removed).map((span, index) => replaceLines(span, index === 0 ? text : ""));
  }
  if (added === "") return [];
  const previousEnd = lineEndAt(file, after?.end ?? (isIndented(collection) ? 0 : collection.span.start));
  const at =
    before && !after && isIndented(collection)
      ? lineStartAt(file, before.start)
      : file.lineStart(file.lineAt(previousEnd) + 1);
  if (at === previousEnd && after) return [replace({ file, start: at, end: at }, added)];
  const gap = !after && texts[0]?.startsWith("\n") ? "\n" : "";
  return [replace({ file, start: at, end: at }, `${added.slice(1)}\n${gap}`)];
}

/** The first member of a YAML collection may share its line with the dash of the list around it. */
function afterDash(
  head: Span,
  removed: readonly Span[],
  added: string,
  lineStart: string,
  before: Span | undefined,
): Edit[] {
  const { file, start } = head;
  const last = removed.at(-1);
  const end = last ? lineEndAt(file, last.end) : start;
  if (added !== "") return [replace({ file, start, end }, added.trimStart() + (last ? "" : lineStart))];
  const following = file.text.slice(end, before?.start);
  return last ? [replace({ file, start, end: end + following.length - following.trimStart().length }, "")] : [];
}

/** Joins neighbours that have no comment between them. */
function stretchesOf(spans: readonly Span[]): Span[] {
  const stretches: Span[] = [];
  for (const span of spans) {
    const last = stretches.at(-1);
    if (last && span.file.text.slice(lineEndAt(span.file, last.end), span.start).trim() === "")
      stretches[stretches.length - 1] = { file: span.file, start: last.start, end: span.end };
    else stretches.push(span);
  }
  return stretches;
}

function inLine(collection: Collection, { after, before, removed, texts }: Run): Edit {
  const { span, members } = collection;
  const [gap] = gapsOf(members.slice(0, 2).map((member) => member.span));
  const breaksLines = members[0] && startsLine(members[0].span);
  const usual = breaksLines ? `,\n${memberIndent(collection) ?? ""}` : ", ";
  const separator = gap !== undefined && /^[\s,]+$/.test(gap) ? gap : usual;
  const { file } = span;
  if (after)
    return replace(
      { file, start: after.end, end: (removed.at(-1) ?? after).end },
      texts.map((text) => separator + text).join(""),
    );
  const start = (removed[0] ?? before ?? span).start;
  if (before) return replace({ file, start, end: before.start }, texts.map((text) => text + separator).join(""));
  return replace({ file, start, end: removed.at(-1)?.end ?? start }, texts.join(separator));
}
