import { annotationsOf } from "../../report/annotations.ts";
import type { Verdict } from "../analysis/task.ts";
import { readPullRequest } from "../api/pull-request.ts";
import { buttonsFor } from "../publishing/buttons.ts";
import { purposeOf } from "../publishing/check-purpose.ts";
import { type CheckRun, type Outcome, SUPERSEDED } from "../publishing/checks.ts";
import { publishReview } from "../publishing/review.ts";
import type { JobOf } from "../queue/job.ts";
import { Unfinished } from "../unfinished.ts";
import type { JobContext, JobResult } from "./context.ts";
import { explainFailure } from "./failure.ts";

/** The check is completed last, so a completed check means that nothing is left to do. */
export async function reviewPullRequest(job: JobOf<"review">, context: JobContext): Promise<JobResult> {
  const { remote, checks, analyst } = context;
  const pull = await readPullRequest(remote, job.number);
  if (!pull.isOpen) {
    await checks.abandon(pull.head.sha, purposeOf(pull));
    return "closed";
  }
  return underCheck(await checks.begin(pull.head.sha, purposeOf(pull)), context, async () => {
    const verdict = await analyst.review(remote, pull);
    const outcome = { ...outcomeOf(verdict), buttons: buttonsFor(verdict.introduced) };
    const withoutComments = (reason: string): Outcome => {
      const summary = `${verdict.output.summary}\n\nNo comments could be posted because ${reason}.`;
      return { ...outcome, output: { ...verdict.output, summary } };
    };
    try {
      const publication = await publishReview(remote, pull, verdict);
      if (publication === "refused") return withoutComments("GitHub refused the review");
      if (publication !== "superseded") return outcome;
    } catch (error) {
      return withoutComments(explainFailure(error, context.log));
    }
    // The delivery that tells of the change may have been lost.
    await context.enqueue(job);
    return SUPERSEDED;
  });
}

export async function reviewMergeGroup({ head, base }: JobOf<"merge-group">, context: JobContext): Promise<JobResult> {
  const { remote, checks, analyst } = context;
  return underCheck(await checks.begin(head, { kind: "merge-group", base }), context, async () => {
    const repositoryUrl = (await remote.client.rest.repos.get({ ...remote.name })).data.html_url;
    return outcomeOf(await analyst.review(remote, { head: { sha: head }, base: { sha: base }, repositoryUrl }));
  });
}

function outcomeOf({ conclusion, output, introduced }: Verdict): Outcome {
  return { conclusion, output, annotations: annotationsOf(introduced) };
}

/** A review that could not finish never passes: `neutral` would let a change through a required check unread. */
async function underCheck(
  run: CheckRun | undefined,
  { checks, log }: JobContext,
  work: () => Promise<Outcome>,
): Promise<JobResult> {
  if (!run) return "already-done";
  try {
    const outcome = await work();
    await checks.complete(run, outcome);
    return outcome.conclusion;
  } catch (error) {
    const summary = `The review could not finish because ${explainFailure(error, log)}. That says nothing about the change, good or bad. Re-run this check, or run \`preapply review\` on the branch.`;
    const conclusion = error instanceof Unfinished && error.limit === "time" ? "timed_out" : "failure";
    await checks.complete(run, { conclusion, output: { title: "Could not finish", summary } });
    return "unfinished";
  }
}
