import { lazyModule, once } from "../source/lazy.ts";

const v8 = lazyModule<typeof import("node:v8")>("node:v8");

// All are for long runs only, since changing a flag makes V8 discard the compiled code that Node starts from.

/** Inlining the evaluator's many small functions takes V8 a third of a run's processor time, and a run ends before that pays off. */
export const stopInlining = once(() => v8().setFlagsFromString("--no-turbo-inlining"));

/** Without an idle core, the threads that collect young garbage side by side only wait for one another. */
export function collectInOneThread(): void {
  v8().setFlagsFromString("--no-parallel-scavenge");
}

/** Longer than a thousand files take on a slow machine, where the optimiser would start just before the end. */
const OPTIMISER_PAUSE_MS = 4_000;

/**
 * V8's optimiser counts on an idle core, and without one it repays its cost only in a run of many seconds. Timers do not
 * fire while a thread evaluates, so the function that this gives must be called now and then.
 */
export function pauseOptimiser(): () => void {
  const end = performance.now() + OPTIMISER_PAUSE_MS;
  const resume = once(() => v8().setFlagsFromString("--opt"));
  v8().setFlagsFromString("--no-opt");
  setTimeout(resume, OPTIMISER_PAUSE_MS);
  return () => (performance.now() < end ? undefined : resume());
}
