import { Unfinished } from "./unfinished.ts";

/** Each round follows one more link in a chain of files that name the next file to read. */
const MAX_ROUNDS = 24;

/**
 * Evaluation never waits. Where it lacks something that can be fetched, it goes on without, and the workspace notes what
 * was wanted. Such an attempt has no result. It is plain data, so it can be made in one thread and supplied in another.
 */
export type Attempt<Result, Want> = { readonly result: Result } | { readonly wanted: readonly Want[] };

/** Supplies what an attempt wanted and attempts again, until one has a result. Recorded reads make later rounds cheap. */
export async function runUntilSupplied<Result, Want>(
  attempt: () => Promise<Attempt<Result, Want>>,
  supply: (wanted: readonly Want[]) => Promise<void>,
): Promise<Result> {
  for (let round = 1; ; round++) {
    const outcome = await attempt();
    if ("result" in outcome) return outcome.result;
    if (round === MAX_ROUNDS)
      throw new Unfinished("size", `a chain of more than ${MAX_ROUNDS} files each names the next one to read`);
    await supply(outcome.wanted);
  }
}

/** Ends an attempt. `conclude` is spared if something is wanted already, and is in vain if it wants something itself. */
export async function unlessWanting<Result, Want>(
  wanted: ReadonlySet<Want>,
  conclude: () => Result | Promise<Result>,
): Promise<Attempt<Result, Want>> {
  const outcome = wanted.size === 0 ? { result: await conclude() } : undefined;
  return outcome && wanted.size === 0 ? outcome : { wanted: [...wanted] };
}
