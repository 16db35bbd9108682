import { readPullRequest } from "../api/pull-request.ts";
import { hasSameSubject, purposeOf } from "../publishing/check-purpose.ts";
import { type JobOf, placeOfJob } from "../queue/job.ts";
import type { Ending, JobContext } from "./context.ts";

/** Starts a new run, since annotations cannot be taken off the old one. An ordinary job then finds it and works under it. */
export async function rerunChecks(job: JobOf<"rerun">, { remote, checks, enqueue }: JobContext): Promise<Ending> {
  const { head } = job;
  const place = placeOfJob(job);
  const purposes = (await checks.on(head)).map(({ purpose }) => purpose);
  for (const purpose of purposes.filter((a) => purposes.find((b) => hasSameSubject(a, b)) === a)) {
    if (purpose.kind === "merge-group") {
      await checks.reopen(head, purpose);
      await enqueue({ ...place, kind: "merge-group", head, base: purpose.base });
      continue;
    }
    const pull = await readPullRequest(remote, purpose.number);
    if (pull.isOpen && pull.head.sha === head) await checks.reopen(head, purposeOf(pull));
    await enqueue({ ...place, kind: "review", number: pull.number });
  }
  return { result: "queued" };
}
