import type { TargetObserver } from "../project/frontend.ts";
import type { Subjects } from "../rules/subjects.ts";
import type { Workspace } from "../source/workspace.ts";
import { evaluateJob, type Evaluation, type Job } from "./evaluation.ts";
import { type Snapshot, SnapshotBuilder } from "./snapshot.ts";
import type { Task, Team } from "./team.ts";
import { pack, type Parcel, unpack } from "./transport.ts";
import type { Versions } from "./versions.ts";

type Observer = TargetObserver<Subjects>;

/** An evaluation for the verifier, with what it deploys. */
export interface Trial extends Evaluation {
  readonly snapshot: Snapshot;
}

/** A job in one workspace, and how much is wanted of it. */
export interface TrialRun {
  readonly key: string;
  readonly job: Job;
  readonly workspace: Workspace;
  /** False where the findings are known already. */
  readonly withRules: boolean;
  readonly withObjects: boolean;
}

/** The runs' trials, of which the team makes only those that `memory` has none for that still holds. */
export async function trialsOf(runs: readonly TrialRun[], memory: Versions<Trial>, team: Team): Promise<Trial[]> {
  const recalled = runs.map(({ key, workspace }) => memory.find(key, ({ reads }) => reads.holdIn(workspace)));
  const fresh = (await team.share(runs.filter((_, index) => !recalled[index]).map(taskFor))).reverse();
  return runs.flatMap(({ key }, index) => {
    const trial = recalled[index] ?? fresh.pop();
    return trial ? memory.add(key, trial) : [];
  });
}

function taskFor(run: TrialRun): Task<Trial, readonly [Parcel, Snapshot]> {
  const { key, job, workspace } = run;
  return {
    key,
    path: job.path,
    perform: () => perform(run),
    pack: ({ snapshot, ...evaluation }) => [pack(evaluation), snapshot],
    unpack: ([parcel, snapshot]) => ({ ...unpack(parcel, job, workspace), snapshot }),
  };
}

async function perform({ job, workspace, withRules, withObjects }: TrialRun): Promise<Trial> {
  const builder = new SnapshotBuilder(withObjects);
  // A snapshot evaluates what a check has no need of. The rules must not see that, or the fix would get the blame.
  let isBuilding = false;
  const watching = (observer: Observer, isTentative: boolean): Observer => ({
    ...observer,
    see(kind, subject) {
      if (isBuilding) return;
      if (withRules) observer.see(kind, subject);
      if (isTentative && kind === "iam.policy") return;
      isBuilding = true;
      try {
        builder.add(kind, subject);
      } finally {
        isBuilding = false;
      }
    },
    within: (context) => watching(observer.within(context), isTentative || context.isTentative === true),
  });
  const run: Job["run"] = (watched, observer) => job.run(watched, watching(observer, false));
  return { ...(await evaluateJob({ ...job, run }, workspace)), job, snapshot: builder.snapshot };
}
