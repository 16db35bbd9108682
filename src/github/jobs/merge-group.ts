import type { Remote } from "../api/client.ts";
import { mergeGroupsIn } from "../api/merge-queue.ts";
import type { JobOf } from "../queue/job.ts";
import { outcomeOf, underCheck } from "./check.ts";
import type { Ending, JobContext } from "./context.ts";

export async function reviewMergeGroup(job: JobOf<"merge-group">, context: JobContext): Promise<Ending> {
  const { remote, checks, analyst } = context;
  return underCheck(await checks.begin(job.head, { kind: "merge-group", base: job.base }), context, async () => {
    const [repository, base] = await Promise.all([
      remote.client.rest.repos.get({ ...remote.name }),
      tipOfTarget(remote, job),
    ]);
    const group = { head: { sha: job.head }, base: { sha: base }, repositoryUrl: repository.data.html_url };
    return { outcome: outcomeOf(await analyst.review(remote, group, { installation: job.installation })) };
  });
}

/** A queue may require only its last entry to pass, and then merges all before it. So each answers for those too. */
async function tipOfTarget(remote: Remote, job: JobOf<"merge-group">): Promise<string> {
  const target = job.target ?? (await mergeGroupsIn(remote)).find(({ head }) => head === job.head)?.target;
  // A group that has left the queue decides nothing any more.
  if (target === undefined) return job.base;
  return (await remote.client.rest.git.getRef({ ...remote.name, ref: `heads/${target}` })).data.object.sha;
}
