import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { Claims } from "../engine/claims.ts";
import { Engine } from "../engine/engine.ts";
import { ALONE, type Team } from "../engine/team.ts";
import { Threads } from "../engine/threads.ts";
import { filesOf } from "../project/files.ts";
import { isWithin } from "../source/paths.ts";
import { openWorkingTree, type WorkingTree } from "./working-tree.ts";
import { collectInOneThread, pauseOptimiser, stopInlining } from "./tuning.ts";

/** Each thread parses all the code and warms up by itself, which pays only where there is much of it. */
const FILES_PER_HELPER = 400;
const MAX_HELPERS = 3;
/** A helper that needs more is lost, and its tasks are done by the main thread. Under a lower limit V8 collects more often. */
const HELPER_MEGABYTES = 2048;

interface Briefing {
  readonly given: readonly string[];
  readonly memory: SharedArrayBuffer;
  readonly hasIdleCore: boolean;
}

/** Runs one check of the paths that were `given`, with threads to help if it is a large one. */
export async function withHelpers<T>(
  given: readonly string[],
  tree: WorkingTree,
  check: (team: Team) => Promise<T>,
): Promise<T> {
  const spareCores = availableParallelism() - 1;
  const count = helpersFor(tree, Math.min(MAX_HELPERS, spareCores));
  if (count === 0) return check(ALONE);

  const claims = new Claims();
  const briefing: Briefing = { given, memory: claims.memory, hasIdleCore: count < spareCores };
  const program = createRequire(import.meta.url).resolve("#dist/launcher.cjs");
  const options = {
    argv: ["check"],
    workerData: briefing,
    resourceLimits: { maxOldGenerationSizeMb: HELPER_MEGABYTES },
  };
  const helpers = Array.from({ length: count }, () => new Worker(program, options));
  try {
    return await check(new Threads(claims, helpers, { leads: true }));
  } finally {
    for (const helper of helpers) void helper.terminate();
  }
}

/** It counts files only until the answer is sure, so that the helpers start early. */
function helpersFor({ workspace, paths }: WorkingTree, most: number): number {
  let count = 0;
  for (const file of filesOf(workspace, paths)) {
    if (count === most * FILES_PER_HELPER) break;
    if (/\.(tf|tofu|hcl)$/.test(file) && paths.some((path) => isWithin(path, file))) count++;
  }
  return Math.floor(count / FILES_PER_HELPER);
}

/** What a helper's thread runs in place of a command. */
export async function help(): Promise<void> {
  const { given, memory, hasIdleCore } = workerData as Briefing;
  stopInlining();
  if (!hasIdleCore) collectInOneThread();
  const onProgress = hasIdleCore ? undefined : pauseOptimiser();
  const { workspace, config, paths } = openWorkingTree(given);
  const team = new Threads(new Claims(memory), parentPort ? [parentPort] : [], { leads: false });
  await new Engine({ rendersPolicies: false, team }).check(workspace, { config, paths, onProgress });
}
