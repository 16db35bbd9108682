import { memoizeWeakly } from "./lazy.ts";
import { mountOf, ROOT } from "./paths.ts";
import { SourceFile, type Unreadable } from "./source-file.ts";
import type { Entry, Workspace } from "./workspace.ts";

/**
 * The workspace with a package, such as a remote module, at a path that `mountPoint` gave. No directory lists that path,
 * so only code that calls the package comes upon it. The package resolves its own links, and cannot see out.
 */
export function mount(under: Workspace, point: string, contents: Workspace): Workspace {
  const inner = (path: string): string | undefined =>
    mountOf(path) === point ? path.slice(point.length + 1) || ROOT : undefined;
  const outer = (path: string): string => (path === ROOT ? point : `${point}/${path}`);
  const moved = <T extends Entry | Unreadable>(item: T): T => ({ ...item, path: outer(item.path) });
  // Syntax trees are remembered by the identity of their file.
  const movedFile = memoizeWeakly(
    (file: SourceFile) => new SourceFile(outer(file.path), file.content, file.undecodable),
  );
  const { ignoredAmong } = under;

  return {
    repository: under.repository,
    base: under.base,
    ignoredAmong: ignoredAmong && ((paths) => ignoredAmong(paths.filter((path) => inner(path) === undefined))),
    find(path) {
      const own = inner(path);
      if (own === undefined) return under.find(path);
      const entry = contents.find(own);
      return entry && moved(entry);
    },
    list(directory) {
      const own = inner(directory);
      if (own === undefined) return under.list(directory);
      return new Map(Array.from(contents.list(own), ([name, entry]) => [name, moved(entry)]));
    },
    read(path) {
      const own = inner(path);
      if (own === undefined) return under.read(path);
      const file = contents.read(own);
      return file instanceof SourceFile ? movedFile(file) : file && moved(file);
    },
  };
}
