import { posix } from "node:path";

/** Workspace paths start at the repository's root, which is `"."`, and have no trailing `/`. */
export const ROOT = ".";

/** No repository has files under `.git`, so a mount there hides none, and its paths tell by themselves that they are in it. */
const MOUNTS = ".git/package=";

/** The path at which the package with this name is mounted. */
export function mountPoint(name: string): string {
  return MOUNTS + encodeURIComponent(name);
}

/** The mount point that a path lies at or under. Nothing for a path of the repository itself. */
export function mountOf(path: string): string | undefined {
  return path.startsWith(MOUNTS) ? path.split("/", 2).join("/") : undefined;
}

/** The workspace path that `relative` names from `directory`. Nothing if it is absolute, or leaves the repository or a mount. */
export function resolvePath(directory: string, relative: string): string | undefined {
  if (posix.isAbsolute(relative) || leavesMount(directory, relative)) return undefined;
  const path = posix.join(directory, relative).replace(/\/$/, "");
  return path === ".." || path.startsWith("../") ? undefined : path;
}

/** It goes name by name, since `relative` may first lead into the mount, as `path.module` does. */
function leavesMount(directory: string, relative: string): boolean {
  if (!directory.includes(".git") && !relative.includes(".git")) return false;
  let path = directory;
  for (const name of relative.split("/")) {
    if (name === ".." && path === mountOf(path)) return true;
    path = posix.join(path, name);
  }
  return false;
}

export function childPath(directory: string, name: string): string {
  return directory === ROOT ? name : `${directory}/${name}`;
}

export function directoryOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? ROOT : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** True for `ancestor` itself too. */
export function isWithin(ancestor: string, path: string): boolean {
  return ancestor === ROOT || path === ancestor || path.startsWith(`${ancestor}/`);
}

/** The directories above a path, nearest first, up to the root or to its mount point. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = [];
  const top = mountOf(path) ?? ROOT;
  for (let above = path; above !== top;) ancestors.push((above = directoryOf(above)));
  return ancestors;
}

/** The way from a directory to a path, with `..` where it needs them. */
export function relativePath(directory: string, path: string): string {
  return posix.relative(`/${directory}`, `/${path}`) || ".";
}
