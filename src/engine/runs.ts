import type { Workspace } from "../source/workspace.ts";
import { evaluateJob, type Evaluation, type Job, type Wanted } from "./evaluation.ts";
import type { OnDone, Task, Team } from "./team.ts";
import { pack, type Parcel, unpack } from "./transport.ts";
import type { Versions } from "./versions.ts";

/** A job in one workspace. */
export interface Run {
  readonly key: string;
  readonly job: Job;
  readonly workspace: Workspace;
  readonly wanted: Wanted;
}

/** The runs' evaluations, of which the team makes only those that `memory` has none for that still holds. */
export async function recallOrEvaluate(
  runs: readonly Run[],
  memory: Versions<Evaluation>,
  team: Team,
  onDone?: OnDone<Evaluation>,
): Promise<Evaluation[]> {
  const recalled = runs.map(({ key, workspace }) => memory.find(key, ({ reads }) => reads.holdIn(workspace)));
  const fresh = (await team.share(runs.filter((_, index) => !recalled[index]).map(taskFor), onDone)).reverse();
  return runs.flatMap(({ key }, index) => {
    const evaluation = recalled[index] ?? fresh.pop();
    return evaluation ? memory.add(key, evaluation) : [];
  });
}

function taskFor({ key, job, workspace, wanted }: Run): Task<Evaluation, Parcel> {
  return {
    key,
    path: job.path,
    perform: () => evaluateJob(job, workspace, wanted),
    pack,
    unpack: (parcel) => unpack(parcel, job, workspace),
  };
}
