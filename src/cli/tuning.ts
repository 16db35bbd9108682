import { lazyModule, once } from "../source/lazy.ts";

const v8 = lazyModule<typeof import("node:v8")>("node:v8");

// Both are for long runs only, since changing a flag makes V8 discard the compiled code that Node starts from.

/** Inlining the evaluator's many small functions takes V8 a third of a run's processor time, and a run ends before that pays off. */
export const stopInlining = once(() => v8().setFlagsFromString("--no-turbo-inlining"));

/** V8's optimiser counts on an idle core. Where there is none, it is worth its cost only for the very hottest code. */
export function optimiseSparingly(): void {
  v8().setFlagsFromString("--interrupt-budget=10000000");
}
