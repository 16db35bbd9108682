import type { NodeKind } from "../../source/tree.ts";
import { git } from "./run.ts";

export interface GitNode {
  readonly kind: NodeKind;
  readonly blob: string;
}

export interface DiffEntry {
  readonly path: string;
  /** The same as `path`, unless it is a rename. */
  readonly formerPath: string;
  /** Nothing for a file that is added. */
  readonly former: GitNode | undefined;
  readonly isDeleted: boolean;
}

const KINDS: Record<string, NodeKind | undefined> = {
  "100644": "file",
  "100755": "file",
  "120000": "link",
  "160000": "submodule",
};
/** One entry of `git diff --raw -z`. Only a rename has a second path. */
const RAW_ENTRY = /:(?<mode>\d+) \d+ (?<blob>\w+) \w+ (?:R\d+\0(?<from>[^\0]+)|(?<status>\w+))\0(?<path>[^\0]+)\0/g;

export function nodeOf(mode: string, blob: string): GitNode | undefined {
  const kind = KINDS[mode];
  return kind && { kind, blob };
}

/** Between two commits or trees, or from one to the working tree. */
export function diffOf(root: string, ...sides: readonly [string] | readonly [string, string]): DiffEntry[] {
  const raw = git(root, ["diff", "--raw", "-z", "--no-abbrev", "--find-renames", ...sides, "--"]);
  return Array.from(raw.matchAll(RAW_ENTRY), ({ groups = {} }) => {
    const { mode = "", blob = "", from, status, path = "" } = groups;
    return { path, formerPath: from ?? path, former: nodeOf(mode, blob), isDeleted: status === "D" };
  });
}

export function renamesInDiff(diff: readonly DiffEntry[]): Map<string, string> {
  return new Map(diff.flatMap(({ path, formerPath }) => (path === formerPath ? [] : [[formerPath, path]])));
}

export function pathsIn(diff: readonly DiffEntry[]): Set<string> {
  return new Set(diff.flatMap(({ path, formerPath }) => [path, formerPath]));
}
