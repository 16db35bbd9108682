import { lazyModule, memoizeWeakly } from "./lazy.ts";
import { childPath, directoryOf, ROOT } from "./paths.ts";
import { SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

const ignore = lazyModule<typeof import("ignore")>("ignore");

/** Patterns are matched by backtracking, which more wildcards than this could make slow. */
const MAX_WILDCARDS = 4;
const MAX_PATTERN_LENGTH = 200;

/** Whether a `.gitignore` may keep the file or directory out of the repository, so that its absence proves nothing. */
export function isIgnoredByGit(workspace: Workspace, path: string): boolean {
  for (let directory = directoryOf(path); ; directory = directoryOf(directory)) {
    const file = workspace.read(childPath(directory, ".gitignore"));
    const relative = directory === ROOT ? path : path.slice(directory.length + 1);
    const patterns = file instanceof SourceFile ? patternsIn(file) : undefined;
    if (patterns?.ignores(relative) || patterns?.ignores(`${relative}/`)) return true;
    if (directory === ROOT) return false;
  }
}

const patternsIn = memoizeWeakly(({ text }: SourceFile) => {
  const isQuick = (line: string): boolean =>
    line.length <= MAX_PATTERN_LENGTH && line.split(/\*+/).length <= MAX_WILDCARDS + 1;
  return ignore()({ allowRelativePaths: true }).add(text.split(/\r?\n/).filter(isQuick));
});
