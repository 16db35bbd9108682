import type { SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

/** The workspace as it would be with some of its files rewritten. */
export function overlay(base: Workspace, files: Iterable<SourceFile>): Workspace {
  const rewritten = new Map(Array.from(files, (file) => [file.path, file]));
  return {
    repository: base.repository,
    base: base.base,
    ignoredAmong: base.ignoredAmong,
    find: (path) => base.find(path),
    list: (directory) => base.list(directory),
    read(path) {
      const file = base.read(path);
      return file && (rewritten.get(file.path) ?? file);
    },
  };
}
