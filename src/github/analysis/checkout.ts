import type { Change } from "../../engine/compare.ts";
import { type Hunk, hunksIn, hunksOfPatch } from "../../report/review/hunks.ts";
import { groupBy } from "../../source/group.ts";
import { childrenFrom, TreeWorkspace } from "../../source/tree.ts";
import type { Renames, Workspace } from "../../source/workspace.ts";
import type { Blob } from "../reading/blobs.ts";
import type { Listing } from "../reading/listing.ts";
import type { DiffFile, Revisions } from "../reading/revisions.ts";
import { changedFiles } from "../reading/selection.ts";

/** Both sides of a change as workspaces, over the blobs that have been fetched so far. */
export class Checkout implements Change {
  readonly base: Workspace;
  readonly head: Workspace;
  readonly renames: Renames;
  readonly changed: ReadonlySet<string>;
  /** Asked for and absent. While there are any, what was evaluated is incomplete. */
  readonly wanted = new Set<Blob>();
  readonly #contents: ReadonlyMap<string, Buffer>;
  readonly #diff: ReadonlyMap<string, DiffFile>;
  readonly #hunks = new Map<string, readonly Hunk[]>();

  constructor(revisions: Revisions, contents: ReadonlyMap<string, Buffer>) {
    const repository = revisions.repositoryUrl.replace(/^\w+:\/\//, "").toLowerCase();
    this.#contents = contents;
    this.#diff = new Map(revisions.diff.map((file) => [file.path, file]));
    this.base = this.#workspaceOf(revisions.base, repository);
    this.head = this.#workspaceOf(revisions.head, repository);
    this.renames = renamesIn(revisions);
    this.changed = new Set(changedFiles(revisions).map(({ path }) => path));
  }

  hunksOf(path: string): readonly Hunk[] {
    let hunks = this.#hunks.get(path);
    if (!hunks) this.#hunks.set(path, (hunks = this.#findHunks(path)));
    return hunks;
  }

  #findHunks(path: string): Hunk[] {
    const file = this.#diff.get(path);
    if (!file) return [];
    return file.patch === undefined ? hunksIn(this, path) : hunksOfPatch(file.patch);
  }

  #workspaceOf(listing: Listing, repository: string): Workspace {
    const entries = new Map(listing.map((entry) => [entry.path, entry]));
    const bytes = (path: string): Buffer | undefined => {
      const entry = entries.get(path);
      const content = entry && this.#contents.get(entry.hash);
      if (entry && !content) this.wanted.add(entry);
      return content;
    };
    const children = childrenFrom(listing.map(({ path, kind }) => [path, kind]));
    return new TreeWorkspace({ children, size: (path) => entries.get(path)?.size ?? 0, bytes }, repository);
  }
}

/** GitHub's renames, and beyond the end of its diff, the files that moved without a change. */
function renamesIn({ base, head, diff }: Revisions): Renames {
  const renames = new Map(diff.flatMap(({ path, renamedFrom }) => (renamedFrom ? [[renamedFrom, path] as const] : [])));
  const taken = new Set([...base.map(({ path }) => path), ...renames.values()]);
  const remaining = new Set([...head.map(({ path }) => path), ...renames.keys()]);
  const added = groupBy(
    head.filter(({ path }) => !taken.has(path)),
    ({ hash }) => [hash],
  );
  for (const { path, hash } of base) {
    const moved = remaining.has(path) ? undefined : added.get(hash)?.shift();
    if (moved) renames.set(path, moved.path);
  }
  return renames;
}
