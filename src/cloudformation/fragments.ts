import { directoryOf, nameOf, resolvePath, ROOT } from "../source/paths.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Workspace } from "../source/workspace.ts";
import { mayBeTemplate } from "./detect.ts";

/** The file that follows `AWS::Include`, `!Include`, a module of Rain, or the Serverless Framework's `${file(`. */
const INCLUSION =
  /(?:Include\b|Rain::Module|\bSource["']?:|\$\{file\()[^]{0,200}?([\w./:-]{1,500}\.(?:ya?ml|json|template))\b/g;

/** Whether a file in its directory, or in one above, takes this one in. The two then share their names. */
export function isIncluded(path: string, workspace: Workspace): boolean {
  let directory = path;
  do {
    directory = directoryOf(directory);
    for (const [name, entry] of workspace.list(directory)) {
      const file = entry.kind === "file" && mayBeTemplate(name) ? workspace.read(entry.path) : undefined;
      if (file instanceof SourceFile && includes(file, path)) return true;
    }
  } while (directory !== ROOT);
  return false;
}

function includes(file: SourceFile, path: string): boolean {
  if (file.path === path || !file.text.includes(nameOf(path))) return false;
  return [...file.text.matchAll(INCLUSION)].some(([, location = ""]) =>
    location.includes("//")
      ? nameOf(location) === nameOf(path)
      : resolvePath(directoryOf(file.path), location) === path,
  );
}
