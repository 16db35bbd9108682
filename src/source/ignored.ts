import { lazyModule, memoizeWeakly } from "./lazy.ts";
import { childPath, directoryOf, ROOT } from "./paths.ts";
import { SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

const picomatch = lazyModule<typeof import("picomatch")>("picomatch");

/** Patterns are matched by backtracking, which more wildcards than this could make slow. */
const MAX_WILDCARDS = 4;

/** Whether a `.gitignore` may keep the file out of the repository, so that its absence proves nothing. */
export function isIgnoredByGit(workspace: Workspace, path: string): boolean {
  for (let directory = directoryOf(path); ; directory = directoryOf(directory)) {
    const file = workspace.read(childPath(directory, ".gitignore"));
    const relative = directory === ROOT ? path : path.slice(directory.length + 1);
    if (file instanceof SourceFile && matcherOf(file)(relative)) return true;
    if (directory === ROOT) return false;
  }
}

const matcherOf = memoizeWeakly(({ text }: SourceFile): ((path: string) => boolean) => {
  const globs = text.split("\n").flatMap((line) => globsFor(line.trim()));
  return picomatch()(globs, { dot: true, noextglob: true });
});

function globsFor(line: string): string[] {
  if (!/^[^#!]/.test(line) || line.length > 200 || line.split(/\*+/).length > MAX_WILDCARDS + 1) return [];
  const pattern = line.slice(0, -1).includes("/") ? line.replace(/^\/|\/$/g, "") : `**/${line.replace(/\/$/, "")}`;
  return pattern === "" ? [] : [pattern, `${pattern}/**`];
}
