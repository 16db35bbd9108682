import { spawnSync, type SpawnSyncReturns } from "node:child_process";

function spawnGit(root: string, args: readonly string[], input = ""): SpawnSyncReturns<Buffer> {
  const result = spawnSync("git", args, { cwd: root, input, maxBuffer: Infinity });
  if (result.error) throw new Error(`cannot run git: ${result.error.message}`);
  return result;
}

function failure(root: string, args: readonly string[]): Error {
  return new Error(`\`git ${args.join(" ")}\` failed in ${root}`);
}

/** What git prints, or nothing if it fails. */
export function tryGit(root: string, args: readonly string[], input?: string): Buffer | undefined {
  const { status, stdout } = spawnGit(root, args, input);
  return status === 0 ? stdout : undefined;
}

/** For a command such as `grep`, whose status is 1 if it finds nothing. */
export function gitFinds(root: string, args: readonly string[], input: string): boolean {
  const { status } = spawnGit(root, args, input);
  if (status !== 0 && status !== 1) throw failure(root, args);
  return status === 0;
}

export function gitBytes(root: string, args: readonly string[], input?: string): Buffer {
  const output = tryGit(root, args, input);
  if (!output) throw failure(root, args);
  return output;
}

export function git(root: string, args: readonly string[], input?: string): string {
  return gitBytes(root, args, input).toString();
}

/** The records of a command that was given `-z`. */
export function gitRecords(root: string, args: readonly string[]): string[] {
  return git(root, args).split("\0").slice(0, -1);
}

export function untrackedFiles(root: string): string[] {
  return gitRecords(root, ["ls-files", "-z", "--others", "--exclude-standard"]);
}
