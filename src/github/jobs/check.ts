import { annotationsOf } from "../../report/annotations.ts";
import type { Verdict } from "../analysis/messages.ts";
import type { CheckRun, Outcome } from "../publishing/checks.ts";
import { Unfinished } from "../../engine/unfinished.ts";
import { mayPassInTime } from "./comeback.ts";
import type { Ending, JobContext } from "./context.ts";
import { explainFailure } from "./failure.ts";

/** What to put on a check run. */
export interface Work {
  readonly outcome: Outcome;
  readonly setback?: unknown;
}

export const WILL_RETRY = "preapply will try again by itself.";

export function outcomeOf({ conclusion, output, introduced }: Verdict): Outcome {
  return { conclusion, output, annotations: annotationsOf(introduced) };
}

/** A review that could not finish never passes: `neutral` would let a change through a required check unread. */
export async function underCheck(
  run: CheckRun | undefined,
  { checks, log }: JobContext,
  work: (run: CheckRun) => Promise<Work>,
): Promise<Ending> {
  if (!run) return { result: "already-done" };
  try {
    const { outcome, setback } = await work(run);
    await checks.complete(run, outcome);
    return { result: outcome.conclusion, setback };
  } catch (error) {
    const willRetry = mayPassInTime(error);
    // What an earlier attempt concluded stands until there is something better to say.
    if (willRetry && run.conclusion) throw error;
    const advice = willRetry
      ? `${WILL_RETRY} To try at once, re-run this check.`
      : "Re-run this check, or run `preapply review` on the branch.";
    const summary = `The review could not finish because ${explainFailure(error, log)}. That says nothing about the change, good or bad. ${advice}`;
    await checks.complete(run, {
      conclusion: error instanceof Unfinished && error.limit === "time" ? "timed_out" : "failure",
      proviso: willRetry ? "retry" : undefined,
      output: { title: "Could not finish", summary },
    });
    return { result: "unfinished", setback: error };
  }
}
