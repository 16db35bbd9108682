import { lazyModule, once } from "../source/lazy.ts";

const v8 = lazyModule<typeof import("node:v8")>("node:v8");

// Both flags are for long runs only, since changing a flag makes V8 discard the compiled code that Node starts from.

/** Inlining the evaluator's many small functions takes V8 more processor time than it saves before a run ends. */
export const stopInlining = once(() => v8().setFlagsFromString("--no-turbo-inlining"));

/** Longer than a thousand files take on a slow machine, where the optimiser would start just before the end. */
const OPTIMISER_PAUSE_MS = 4_000;

/** V8's optimiser counts on an idle core, and without one it repays its cost only in a run of many seconds. */
export function pauseOptimiser(): void {
  v8().setFlagsFromString("--no-opt");
  setTimeout(() => v8().setFlagsFromString("--opt"), OPTIMISER_PAUSE_MS);
}
