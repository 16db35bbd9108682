import { knownItemsOf } from "../../aws/contents.ts";
import { addEntry, addItem, allOf, type Edits, removeEntry, replaceValue } from "../../edits/index.ts";
import { replace } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { type Member, membersOf, notationOf, spanOf } from "../../values/origin.ts";
import type { Value } from "../../values/value.ts";

export interface Repeat {
  readonly key: string;
  readonly lost: Value;
  readonly kept: Value;
}

/** Starts a new statement at each key that the statement so far already has. */
export function separateStatements(statement: Value): Edits {
  const members = membersOf(statement);
  const edits: Edits[] = [];
  let start = 0;
  for (const [index, { key }] of members.entries()) {
    if (!members.slice(start, index).some((earlier) => earlier.key === key)) continue;
    // A Sid is written first, so one that comes just before the repeat belongs to the next statement.
    start = members[index - 1]?.key === "Sid" && index - 1 > start ? index - 1 : index;
    edits.push(breakBetween(statement, members[start - 1], members[start]));
  }
  return allOf(...edits);
}

function breakBetween(statement: Value, last: Member | undefined, next: Member | undefined): Edits {
  if (!last || !next?.keySpan) return undefined;
  const { file, start } = next.keySpan;
  const indent = file.indentAt(start);
  const startsLine = file.lineStart(file.lineAt(start)) + indent.length === start;
  if (!textOf(spanOf(statement)).startsWith("{"))
    return startsLine && notationOf(statement) === "yaml"
      ? [replace({ file, start: start - 2, end: start }, "- ")]
      : undefined;
  const gap = { file, start: last.valueSpan.end, end: start };
  if (!/^[\s,]*$/.test(textOf(gap))) return undefined;
  const outer = file.indentAt(spanOf(statement).end - 1);
  return [replace(gap, startsLine ? `\n${outer}},\n${outer}{\n${indent}` : " }, { ")];
}

export function dropEarlier(object: Value, key: string): Edits {
  return removeEntry(object, key, 0);
}

export function mergeRepeated(object: Value, { key, lost, kept }: Repeat): Edits {
  if (key === "Effect" || key === "Sid" || key === "Version") return undefined;
  const lostEntries = entriesOf(lost);
  if (lostEntries)
    return (
      joinAdjacent(object, key) ?? allOf(dropEarlier(object, key), ...lostEntries.map((entry) => addTo(kept, entry)))
    );
  const moved = (knownItemsOf(lost) ?? [lost]).map((copy) => ({ copy }));
  if (lost.kind === "unknown" && lost.type.kind !== "string") return undefined;
  const additions =
    kept.kind === "sequence"
      ? moved.map((item, index) => addItem(kept, item, index))
      : [replaceValue(kept, [...moved, { copy: kept }])];
  return allOf(dropEarlier(object, key), ...additions);
}

type Entry = readonly [key: string | undefined, value: Value];

function entriesOf(value: Value): Entry[] | undefined {
  if (value.kind === "mapping") return [...value.entries];
  return value.kind === "unknown" && value.partial?.kind === "mapping"
    ? value.partial.entries.map(([, entry]) => [undefined, entry])
    : undefined;
}

function addTo(object: Value, [key, copy]: Entry): Edits {
  const isFree = key !== undefined && object.kind === "mapping" && !object.entries.has(key);
  return isFree ? addEntry(object, key, { copy }) : undefined;
}

/** Where the two objects follow each other, all that lies between their entries goes. */
function joinAdjacent(object: Value, key: string): Edits {
  const members = membersOf(object);
  const index = members.findIndex((member) => member.key === key);
  const [first, second] = [members[index], members[index + 1]];
  if (!first || second?.key !== key || !second.keySpan) return undefined;
  const { file } = first.valueSpan;
  if (!/^[\s,]*$/.test(file.text.slice(first.valueSpan.end, second.keySpan.start))) return undefined;
  const [above, below] = [textOf(first.valueSpan), textOf(second.valueSpan)];
  if (!above.startsWith("{") || !below.startsWith("{")) {
    const isAligned = file.indentAt(first.valueSpan.start) === file.indentAt(second.valueSpan.start);
    const line = file.lineAt(second.keySpan.start);
    const isBlock = notationOf(object) === "yaml" && isAligned && file.lineText(line).trimEnd().endsWith(":");
    return isBlock ? [replace({ file, start: file.lineStart(line), end: file.lineStart(line + 1) }, "")] : undefined;
  }
  const entries = above.slice(0, -1).trimEnd();
  const isOnLines = /^\{[ \t]*\r?\n/.test(below) && above.includes("\n");
  const separator = entries.endsWith(",") || (isOnLines && notationOf(object) === "hcl") ? "" : ",";
  const gap = { file, start: first.valueSpan.start + entries.length, end: second.valueSpan.start + 1 };
  return isOnLines || !(above + below).includes("\n") ? [replace(gap, separator)] : undefined;
}
