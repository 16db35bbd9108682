import { isIgnoredByGit } from "../source/ignored.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import { ancestorsOf, childPath, directoryOf, isWithin, resolvePath, ROOT } from "../source/paths.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Workspace } from "../source/workspace.ts";

/** People keep these to themselves, and they declare nothing that another file could refer to. */
const SETTINGS = /override|backend|provider|versions?\b/;
const UNRENDERED = /\.tf\.(?:jinja2?|j2|tm?pl|erb)$/;

const submodulesIn = memoizeWeakly(({ path, text }: SourceFile) =>
  Array.from(text.matchAll(/^[ \t]*path[ \t]*=(.+)/gm), ([, written = ""]) =>
    resolvePath(directoryOf(path), written.replaceAll('"', "").trim()),
  ).filter((submodule) => submodule !== undefined),
);

/** A tree from git has such a path as `unseen`. On disk the submodule is an empty directory, or in a copy none at all. */
function isInAbsentSubmodule(workspace: Workspace, path: string): boolean {
  const isAbsent = (submodule: string): boolean => isWithin(submodule, path) && workspace.list(submodule).size === 0;
  return ancestorsOf(path).some((directory) => {
    const file = workspace.read(childPath(directory, ".gitmodules"));
    return file instanceof SourceFile && submodulesIn(file).some(isAbsent);
  });
}

/** Whether what is absent may be there where Terraform runs: git ignores it, or it lies in a submodule that is not checked out. */
export function mayBeFetched(workspace: Workspace, path: string): boolean {
  return isInAbsentSubmodule(workspace, path) || isIgnoredByGit(workspace, path);
}

/** A name for each pattern about `.tf` files. One that holds for the whole repository is about an editor's or a person's files. */
const ignoredNames = memoizeWeakly(({ path, text }: SourceFile) =>
  text.split("\n").flatMap((line) => {
    const name = line.slice(line.lastIndexOf("/") + 1).trim();
    const isAimed = directoryOf(path) !== ROOT || /^(?!\*\*\/).+\//.test(line);
    const isWanted = isAimed && !/^[#!]/.test(line) && /\.tf(?:\.json)?$/.test(name) && !SETTINGS.test(name);
    return isWanted ? name.replaceAll("*", "x") : [];
  }),
);

/** Whether the directory lacks a `.tf` file that is written before each run: it has a template of one, or git ignores one. */
export function awaitsGeneratedFile(workspace: Workspace, directory: string): boolean {
  const names = workspace.list(directory);
  for (const name of names.keys())
    if (UNRENDERED.test(name) && !SETTINGS.test(name) && !names.has(name.replace(UNRENDERED, ".tf"))) return true;
  const isAwaited = (path: string): boolean => !workspace.find(path) && isIgnoredByGit(workspace, path);
  return [directory, ...ancestorsOf(directory)].some((above) => {
    const file = workspace.read(childPath(above, ".gitignore"));
    return file instanceof SourceFile && ignoredNames(file).some((name) => isAwaited(childPath(directory, name)));
  });
}
