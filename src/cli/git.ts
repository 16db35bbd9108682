import { spawnSync } from "node:child_process";
import type { Change } from "../engine/compare.ts";
import { diskTree } from "../source/disk.ts";
import { ancestorsOf, childPath } from "../source/paths.ts";
import { childrenFrom, type NodeKind, type Tree, TreeWorkspace } from "../source/tree.ts";
import type { WorkingTree } from "./working-tree.ts";

const USUAL_BASES = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];
const KINDS: Record<string, NodeKind | undefined> = {
  "100644": "file",
  "100755": "file",
  "120000": "link",
  "160000": "submodule",
};
/** One entry of `git diff --raw -z`. Only a rename has a second path. */
const RAW_ENTRY = /:(?<mode>\d+) \d+ (?<blob>\w+) \w+ (?:R\d+\0(?<from>[^\0]+)|\w+)\0(?<path>[^\0]+)\0/g;

function tryGit(root: string, ...args: string[]): Buffer | undefined {
  const { status, stdout, error } = spawnSync("git", args, { cwd: root, maxBuffer: Infinity });
  if (error) throw new Error(`cannot run git: ${error.message}`);
  return status === 0 ? stdout : undefined;
}

function git(root: string, ...args: string[]): string {
  const output = tryGit(root, ...args);
  if (!output) throw new Error(`\`git ${args.join(" ")}\` failed in ${root}`);
  return output.toString();
}

function mergeBase(root: string, ref: string | undefined): string {
  if (!tryGit(root, "rev-parse", "--git-dir"))
    throw new Error(`comparing with a base needs a git repository, and ${root} is not in one`);
  for (const candidate of ref === undefined ? USUAL_BASES : [ref]) {
    const commit = tryGit(root, "merge-base", "--end-of-options", candidate, "HEAD");
    if (commit) return commit.toString().trim();
  }
  throw new Error(
    ref === undefined
      ? "cannot tell which branch to compare with; name it with --base"
      : `${ref} is not a commit that shares history with HEAD; in a shallow clone, fetch more of it`,
  );
}

/** From the merge base to the working tree. Files that git ignores count as unchanged. */
export function changeSince({ root, workspace }: WorkingTree, ref: string | undefined): Change {
  const commit = mergeBase(root, ref);
  const added = new Set(git(root, "ls-files", "-z", "--others", "--exclude-standard").split("\0").filter(Boolean));
  const former = new Map<string, { kind: NodeKind; blob: string }>();
  const renames = new Map<string, string>();
  for (const { groups = {} } of git(
    root,
    "diff",
    "--raw",
    "-z",
    "--no-abbrev",
    "--find-renames",
    commit,
    "--",
  ).matchAll(RAW_ENTRY)) {
    const { mode = "", blob = "", from, path = "" } = groups;
    const kind = KINDS[mode];
    added.add(path);
    if (kind) former.set(from ?? path, { kind, blob });
    if (from !== undefined) renames.set(from, path);
  }

  const disk = diskTree(root);
  const formerChildren = childrenFrom(Array.from(former, ([path, { kind }]) => [path, kind]));
  const touched = new Set([...added].flatMap(ancestorsOf));
  const base: Tree = {
    children(directory) {
      const now = workspace.find(directory)?.kind === "directory" ? disk.children(directory) : [];
      const wasThere = (path: string): boolean =>
        !added.has(path) && (!touched.has(path) || base.children(path).size > 0);
      return new Map([
        ...Array.from(now).filter(([name]) => wasThere(childPath(directory, name))),
        ...formerChildren(directory),
      ]);
    },
    size(path) {
      const blob = former.get(path)?.blob;
      return blob === undefined ? disk.size(path) : Number(git(root, "cat-file", "-s", blob));
    },
    bytes(path, kind) {
      const blob = former.get(path)?.blob;
      return blob === undefined ? disk.bytes(path, kind) : tryGit(root, "cat-file", "blob", blob);
    },
    ignoredAmong: (paths) => workspace.ignoredAmong?.(paths.filter((path) => !former.has(path))),
  };
  return {
    base: new TreeWorkspace(base, workspace.repository),
    baseCommit: commit,
    head: workspace,
    renames,
    changed: new Set([...added, ...former.keys()]),
  };
}
