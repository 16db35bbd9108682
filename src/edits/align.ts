import { parseHcl } from "../hcl/parser.ts";
import { type Edit, replace, withLineEndsOf } from "../source/edit.ts";
import type { SourceFile } from "../source/source-file.ts";
import { encloses, type Span, textOf, wholeFile } from "../source/span.ts";
import { type Group, fmtLayoutOf, type Padding, type Range } from "./hcl-layout.ts";
import { lineEndAt } from "./lines.ts";

interface Landed extends Range {
  readonly edit: Edit;
}

/** Edits of one HCL file, and with them what keeps its lines indented and aligned, as far as they were before. */
export function aligned(file: SourceFile, edits: readonly Edit[]): Edit[] {
  if (!edits.some(mayUpsetLayout)) return [...edits];
  const inOrder = edits.toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
  const region = regionOf(file, inOrder);
  const landed: Landed[] = [];
  let [text, copied] = ["", region.start];
  for (const { span, text: written } of inOrder) {
    if (span.start < copied) return [...edits];
    const edit = replace(span, withLineEndsOf(file, written));
    text += file.text.slice(copied, span.start);
    landed.push({ edit, start: text.length, end: text.length + edit.text.length });
    text += edit.text;
    copied = span.end;
  }
  const original = inOrder.map(({ span }) => ({ start: span.start - region.start, end: span.end - region.start }));
  text += file.text.slice(copied, region.end);
  const [before, after] = [fmtLayoutOf(textOf(region)), fmtLayoutOf(text)];
  const wasAligned = !touched(before.groups, original, textOf(region)).some(isUneven);
  const uneven = [
    ...(wasAligned ? touched(after.groups, landed, text) : whollyNew(after.groups, landed)).filter(isUneven),
    ...(before.indents.some(isUneven) ? [] : after.indents.filter(isUneven)),
  ];

  const rewritten = landed.map((each) => {
    const inside = uneven.filter((padding) => within(each, padding)).sort((a, b) => b.start - a.start);
    const padded = (written: string, { start, end, wanted }: Padding): string =>
      written.slice(0, start - each.start) + " ".repeat(wanted) + written.slice(end - each.start);
    return replace(each.edit.span, inside.reduce(padded, each.edit.text));
  });
  const around = uneven.flatMap(({ start, end, wanted }) => {
    if (landed.some((each) => within(each, { start, end }) || (each.start < end && start < each.end))) return [];
    const last = landed.findLast((each) => each.end <= start);
    const shift = last ? last.edit.span.end - last.end : region.start;
    return [replace({ file, start: start + shift, end: end + shift }, " ".repeat(wanted))];
  });
  return [...rewritten, ...around];
}

/** Most edits change a few characters of a value, with nothing aligned after it, and need no second parse. */
function mayUpsetLayout({ span, text }: Edit): boolean {
  const { file, start, end } = span;
  return (
    /[\n=#()[\]{}]|\/\//.test(text + textOf(span)) || /[=#]|\/\//.test(file.text.slice(start, lineEndAt(file, end)))
  );
}

/** Only one block is parsed again, if all the edits are in it. */
function regionOf(file: SourceFile, edits: readonly Edit[]): Span {
  const body = parseHcl(file);
  const blocks = "message" in body ? [] : body.blocks;
  return blocks.find((block) => edits.every(({ span }) => encloses(block, span))) ?? wholeFile(file);
}

function within({ start, end }: Range, inner: Range): boolean {
  return start <= inner.start && inner.end <= end;
}

/** The paddings of the groups on the ranges' lines, and of those next to them, which a line may have left or joined. */
function touched(groups: readonly Group[], ranges: readonly Range[], text: string): Padding[] {
  const reaches = ranges.map(({ start, end }) => ({
    start: text.lastIndexOf("\n", start - 1),
    end: text.indexOf("\n", end) + 1 || text.length,
  }));
  return groups
    .filter((group) => reaches.some(({ start, end }) => start <= group.end && group.start <= end))
    .flatMap(({ paddings }) => paddings);
}

function whollyNew(groups: readonly Group[], ranges: readonly Range[]): Padding[] {
  return groups.flatMap(({ paddings }) =>
    ranges.some((range) => paddings.every((padding) => within(range, padding))) ? paddings : [],
  );
}

function isUneven({ start, end, wanted }: Padding): boolean {
  return end - start !== wanted;
}
