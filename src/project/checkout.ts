import { isIgnoredByGit } from "../source/ignored.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import { ancestorsOf, childPath, directoryOf, isWithin, resolvePath } from "../source/paths.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Workspace } from "../source/workspace.ts";

const submodulesIn = memoizeWeakly(({ path, text }: SourceFile) =>
  Array.from(text.matchAll(/^[ \t]*path[ \t]*=(.+)/gm), ([, written = ""]) =>
    resolvePath(directoryOf(path), written.replaceAll('"', "").trim()),
  ).filter((submodule) => submodule !== undefined),
);

/** A tree from git has such a path as `unseen`. On disk the submodule is an empty directory, or in a copy none at all. */
export function isInAbsentSubmodule(workspace: Workspace, path: string): boolean {
  const isAbsent = (submodule: string): boolean => isWithin(submodule, path) && workspace.list(submodule).size === 0;
  return ancestorsOf(path).some((directory) => {
    const file = workspace.read(childPath(directory, ".gitmodules"));
    return file instanceof SourceFile && submodulesIn(file).some(isAbsent);
  });
}

/** Whether what is absent may be there where the code runs: git ignores it, or it lies in a submodule that is not checked out. */
export function mayBeFetched(workspace: Workspace, path: string): boolean {
  return isInAbsentSubmodule(workspace, path) || isIgnoredByGit(workspace, path);
}
