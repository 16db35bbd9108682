import { existsSync } from "node:fs";
import { groupBy } from "../../source/group.ts";
import { lazyModule } from "../../source/lazy.ts";
import { ancestorsOf, ROOT } from "../../source/paths.ts";

const childProcess = lazyModule<typeof import("node:child_process")>("node:child_process");

/** Asks git which files under `root` it ignores, and remembers its answers. Nothing if it cannot be asked. */
export function gitIgnored(root: string): (paths: readonly string[]) => string[] | undefined {
  const answers = new Map<string, boolean>();
  const repositories = new Map<string, string>([[ROOT, ROOT]]);
  /** A submodule or a nested clone answers for its own files. */
  const repositoryOf = (path: string): string => {
    const [directory = ROOT] = ancestorsOf(path);
    let repository = repositories.get(directory);
    if (repository === undefined) {
      repository = existsSync(`${root}/${directory}/.git`) ? directory : repositoryOf(directory);
      repositories.set(directory, repository);
    }
    return repository;
  };

  return (paths) => {
    for (const [repository, inside] of groupBy(paths, (path) => (answers.has(path) ? [] : [repositoryOf(path)]))) {
      const relative = (path: string): string => (repository === ROOT ? path : path.slice(repository.length + 1));
      const ignored = ignoredIn(`${root}/${repository}`, inside.map(relative));
      if (!ignored) return undefined;
      for (const path of inside) answers.set(path, ignored.has(relative(path)));
    }
    return paths.filter((path) => answers.get(path));
  };
}

function ignoredIn(repository: string, paths: readonly string[]): Set<string> | undefined {
  // Left to itself, `check-ignore` searches the whole index for each path. The `./` keeps a name from being a pathspec.
  const input = paths.map((path) => `./${path}\0`).join("");
  const matching = git(repository, ["check-ignore", "--no-index", "--stdin", "-z"], input);
  const tracked = matching?.length ? git(repository, ["ls-files", "-z"]) : [];
  if (!matching || !tracked) return undefined;
  const ignored = new Set(matching.map((path) => path.slice("./".length)));
  for (const path of tracked) ignored.delete(path);
  return ignored;
}

function git(cwd: string, args: readonly string[], input?: string): string[] | undefined {
  const { status, stdout } = childProcess().spawnSync("git", args, { cwd, input, maxBuffer: Infinity });
  // 1 is how `check-ignore` says that nothing matches.
  return status === 0 || status === 1 ? stdout.toString().split("\0").slice(0, -1) : undefined;
}
