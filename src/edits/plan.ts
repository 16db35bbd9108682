import type { Edit } from "../source/edit.ts";
import { groupBy } from "../source/group.ts";
import { sameSpan, textOf } from "../source/span.ts";
import { aligned } from "./align.ts";
import { isHclFile } from "./hcl-tree.ts";
import { every } from "./shape.ts";
import { type Splice, spliceEdits } from "./splice.ts";

/** Nothing where the source cannot be edited that way with certainty. */
export type Edits = readonly Edit[] | undefined;

export type Change = Edit | Splice;

/** Commas and alignment depend on all the changes to a collection, so `allOf` works them out anew from these. */
const changesBehind = new WeakMap<readonly Edit[], readonly Change[]>();

export function editsFor(changes: readonly (Change | undefined)[] | undefined): Edits {
  const all = changes && every(changes);
  if (!all) return undefined;
  const splices = all.filter((change) => "collection" in change);
  const spliced = every(
    Array.from(groupBy(splices, ({ collection: { span } }) => [`${span.start} ${span.file.path}`]).values(), (group) =>
      spliceEdits({
        collection: group[0].collection,
        removed: group.flatMap(({ removed }) => removed),
        inserted: group.flatMap(({ inserted }) => inserted),
      }),
    ),
  );
  if (!spliced) return undefined;
  const plain = [...all.filter((change) => "text" in change), ...spliced.flat()]
    .filter(({ span, text }) => textOf(span) !== text)
    .filter(
      (edit, index, edits) =>
        edits.findIndex(({ span, text }) => text === edit.text && sameSpan(span, edit.span)) === index,
    );
  const edits = [...groupBy(plain, ({ span }) => [span.file]).entries()].flatMap(([file, ofFile]) =>
    isHclFile(file) ? aligned(file, ofFile) : ofFile,
  );
  changesBehind.set(edits, all);
  return edits;
}

/** Several edits as one, or nothing if one is missing. It also aligns HCL that was edited by hand, as `terraform fmt` would. */
export function allOf(...parts: readonly Edits[]): Edits {
  const [only] = parts;
  if (only && parts.length === 1 && changesBehind.has(only)) return only;
  return editsFor(every(parts)?.flatMap((edits) => changesBehind.get(edits) ?? edits));
}
