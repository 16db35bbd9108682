import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isIgnoredByGit } from "../source/ignored.ts";
import { once } from "../source/lazy.ts";
import { ancestorsOf } from "../source/paths.ts";
import type { Project } from "./project.ts";

/** Tells why `fix` must leave a file of the project alone. Nothing if it may write it. */
export function protectionIn(project: Project): (path: string) => string | undefined {
  const ignored = once(() => ignoredPaths(project.root));
  const isIgnored = (path: string): boolean => {
    const paths = ignored();
    if (!paths) return isIgnoredByGit(project.workspace, path);
    return paths.has(path) || ancestorsOf(path).some((directory) => paths.has(`${directory}/`));
  };
  return (path) => (isIgnored(path) ? "git ignores it" : whyUnwritable(join(project.root, path)));
}

/** A file is replaced by one that is written beside it, so its directory must be writable too. */
export function whyUnwritable(file: string): string | undefined {
  if (!isWritable(file)) return "it is read-only";
  return isWritable(dirname(file)) ? undefined : "its directory is read-only";
}

/** Root has access to everything, so the mode counts as well. */
function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

/** Only git knows its other lists of exclusions, and which files it tracks in spite of them. Nothing if it cannot be asked. */
function ignoredPaths(root: string): Set<string> | undefined {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const { status, stdout } = spawnSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: Infinity });
  return status === 0 ? new Set(stdout.split("\0")) : undefined;
}
