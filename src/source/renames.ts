import { directoryOf } from "./paths.ts";
import type { Renames } from "./workspace.ts";

/** The renames of the files, and of the directories that they were moved between. */
export function withDirectories(renames: Renames): Map<string, string> {
  const directories = Array.from(renames, ([from, to]) => [directoryOf(from), directoryOf(to)] as const);
  return new Map([...directories.filter(([from, to]) => from !== to), ...renames]);
}

/** Gives the path that a file or a directory had before the renames. */
export function formerPaths(renames: Renames): (path: string) => string {
  const former = withDirectories(new Map(Array.from(renames, ([from, to]) => [to, from])));
  return (path) => former.get(path) ?? path;
}
