import { extname } from "node:path";
import { groupBy } from "../../source/group.ts";
import type { Renames } from "../../source/workspace.ts";
import type { Listed } from "../reading/listing.ts";
import type { Revisions } from "../reading/revisions.ts";

/** As in git, a file is another one renamed if half of it is the same, and too many candidates are not compared. */
const MIN_SIMILARITY = 0.5;
const MAX_PAIRS = 250_000;

/** GitHub's renames, and those that its diff leaves out. Without them, a moved file's old findings would be new. */
export function renamesIn({ base, head, diff }: Revisions, contents: ReadonlyMap<string, Buffer>): Renames {
  const renames = new Map(diff.flatMap(({ path, renamedFrom }) => (renamedFrom ? [[renamedFrom, path] as const] : [])));
  const unpaired = () => ({
    removed: lackedBy([...head.map(({ path }) => path), ...renames.keys()], base),
    added: lackedBy([...base.map(({ path }) => path), ...renames.values()], head),
  });

  for (const [from, to] of identical(unpaired())) renames.set(from, to);
  const rest = unpaired();
  const judged = diff.map(({ path }) => path);
  if (lackedBy(judged, [...rest.removed, ...rest.added]).length > 0)
    for (const [from, to] of similar(rest, contents)) renames.set(from, to);
  return renames;
}

type Sides = Record<"removed" | "added", readonly Listed[]>;

function lackedBy(paths: readonly string[], listing: readonly Listed[]): Listed[] {
  const known = new Set(paths);
  return listing.filter(({ path }) => !known.has(path));
}

function* identical({ removed, added }: Sides): Generator<[from: string, to: string]> {
  const byHash = groupBy(added, ({ hash }) => [hash]);
  for (const { path, hash } of removed) {
    const moved = byHash.get(hash)?.shift();
    if (moved) yield [path, moved.path];
  }
}

/** Among the files that were fetched, which are all that a finding can lie in. The closest pairs come first. */
function* similar(sides: Sides, contents: ReadonlyMap<string, Buffer>): Generator<[from: string, to: string]> {
  const withLines = (files: readonly Listed[]) =>
    files.flatMap(({ path, hash }) => {
      const text = contents.get(hash)?.toString();
      return text ? [{ path, kind: extname(path), lines: new Set(text.split(/\s*\n\s*/)) }] : [];
    });
  const [removed, added] = [withLines(sides.removed), withLines(sides.added)];
  if (removed.length * added.length > MAX_PAIRS) return;

  const pairs = removed
    .flatMap((from) =>
      added.map((to) => ({ from, to, score: from.kind === to.kind ? shareOf(from.lines, to.lines) : 0 })),
    )
    .filter(({ score }) => score >= MIN_SIMILARITY)
    .sort((a, b) => b.score - a.score);
  const taken = new Set<object>();
  for (const { from, to } of pairs) {
    if (taken.has(from) || taken.has(to)) continue;
    taken.add(from).add(to);
    yield [from.path, to.path];
  }
}

function shareOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const line of a) if (b.has(line)) shared++;
  return shared / Math.max(a.size, b.size);
}
