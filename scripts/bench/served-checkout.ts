import { execFileSync } from "node:child_process";
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { Changes } from "../../test/support/github/git.ts";
import type { FakeGitHub } from "../../test/support/github/github.ts";
import { faulty } from "../../test/support/github/sources.ts";

interface Served {
  readonly repository: ReturnType<FakeGitHub["createRepository"]>;
  /** Adds a fault to one file. The files of successive edits are spread evenly over the repository. */
  readonly edit: (index: number) => Changes;
  readonly files: number;
  readonly code: number;
}

/** Puts the files of a git checkout in a repository of the fake GitHub. */
export function serveCheckout(github: FakeGitHub, root: string): Served {
  const contents = filesOf(root);
  const code = Object.keys(contents).filter((path) => path.endsWith(".tf"));
  const repository = github.createRepository(contents);
  const edit = (index: number): Changes => {
    const path = code[Math.floor(index * 0.618 * code.length) % code.length] ?? "main.tf";
    return { [path]: `${repository.git.text(repository.tip(), path)}\n${faulty(`bench_${index}`)}` };
  };
  return { repository, edit, files: Object.keys(contents).length, code: code.length };
}

function filesOf(root: string): Changes {
  const paths = execFileSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8", maxBuffer: Infinity });
  const files: Changes = {};
  for (const path of paths.split("\0").filter(Boolean)) {
    const stats = lstatSync(join(root, path));
    if (stats.isSymbolicLink()) files[path] = { link: readlinkSync(join(root, path)) };
    else if (stats.isFile()) files[path] = readFileSync(join(root, path));
  }
  return files;
}
