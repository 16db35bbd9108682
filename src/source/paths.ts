import { posix } from "node:path";

/** Workspace paths start at the repository's root, which is `"."`, and have no trailing `/`. */
export const ROOT = ".";

/** The workspace path that `relative` names from `directory`, or nothing if it is absolute or leaves the repository. */
export function resolvePath(directory: string, relative: string): string | undefined {
  if (posix.isAbsolute(relative)) return undefined;
  const path = posix.join(directory, relative).replace(/\/$/, "");
  return path === ".." || path.startsWith("../") ? undefined : path;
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

/** The directories above a path, nearest first. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = [];
  for (let above = path; above !== ROOT;) ancestors.push((above = directoryOf(above)));
  return ancestors;
}

/** The way from a directory to a path, with `..` where it needs them. */
export function relativePath(directory: string, path: string): string {
  return posix.relative(`/${directory}`, `/${path}`) || ".";
}
