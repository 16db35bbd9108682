import { lstatSync } from "node:fs";
import { lazyModule } from "../../source/lazy.ts";
import { SourceFile } from "../../source/source-file.ts";
import type { WorkingTree } from "../../host/working-tree.ts";
import { type CheckedCommit, rangeOfCommits, stagedCommit } from "./commit.ts";

const yaml = lazyModule<typeof import("yaml")>("yaml");

interface PreCommitConfig {
  readonly repos?: readonly {
    readonly hooks?: readonly { readonly id?: string; readonly pass_filenames?: boolean }[];
  }[];
}

/** pre-commit passes only files, so a directory is one of the user's `args`. */
export function isDirectory(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/**
 * The commit that pre-commit runs its hook for. Nothing if it asks about the `files` themselves, as with `--all-files`,
 * of which the only sign is that some of them have not changed.
 */
export function commitOfHook(
  tree: WorkingTree,
  files: readonly string[],
  base: string | undefined,
): CheckedCommit | undefined {
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to, GIT_INDEX_FILE: indexOfCommit } = process.env;
  const commit = from && to ? rangeOfCommits(tree.root, from, to) : stagedCommit(tree.root, base);
  if (!commit) return undefined;
  if (files.length === 0 && !passesFilenames(tree)) return to || indexOfCommit ? commit : undefined;

  const changed = new Set(commit.parents.flatMap(({ diff }) => diff.map(({ path }) => path)));
  if (!files.every((file) => changed.has(file))) return undefined;
  // Of a merge, pre-commit passes only the files that both sides have changed.
  if (commit.parents.length > 1) return commit;

  const included = new Set(files);
  const couldBePassed = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isFile() === true;
  const excluded = commit.parents[0].diff.flatMap(({ path, isDeleted }) =>
    !isDeleted && !included.has(path) && couldBePassed(path) ? [path] : [],
  );
  return { ...commit, selection: { included, excluded: new Set(excluded) } };
}

/** Without files, only the configuration can tell `pass_filenames: false` from an `exclude` that matches them all. */
function passesFilenames({ workspace }: WorkingTree): boolean {
  const file = workspace.read(".pre-commit-config.yaml");
  if (!(file instanceof SourceFile)) return false;
  const config = yaml().parse(file.text, { version: "1.1", uniqueKeys: false }) as PreCommitConfig | null;
  const hooks = config?.repos?.flatMap(({ hooks = [] }) => hooks.filter(({ id }) => id === "preapply")) ?? [];
  return hooks.length > 0 && hooks.every((hook) => hook.pass_filenames !== false);
}
