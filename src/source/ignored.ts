import { lazyModule, memoizeWeakly } from "./lazy.ts";
import { ancestorsOf, childPath, ROOT } from "./paths.ts";
import { SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

const ignore = lazyModule<typeof import("ignore")>("ignore");

/** Patterns are matched by backtracking, which more wildcards than this could make slow. */
const MAX_WILDCARDS = 4;
const MAX_PATTERN_LENGTH = 200;

/** Whether a `.gitignore` may keep the file or directory out of the repository, so that its absence proves nothing. */
export function isIgnoredByGit(workspace: Workspace, path: string): boolean {
  return ancestorsOf(path).some((directory) => {
    const file = workspace.read(childPath(directory, ".gitignore"));
    if (!(file instanceof SourceFile)) return false;
    const relative = directory === ROOT ? path : path.slice(directory.length + 1);
    return patternsIn(file).ignores(relative) || patternsIn(file).ignores(`${relative}/`);
  });
}

const patternsIn = memoizeWeakly(({ text }: SourceFile) => {
  const isQuick = (line: string): boolean =>
    line.length <= MAX_PATTERN_LENGTH && line.split(/\*+/).length <= MAX_WILDCARDS + 1;
  return ignore()({ allowRelativePaths: true }).add(text.split(/\r?\n/).filter(isQuick));
});
