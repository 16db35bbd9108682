import type { Detail, Snapshot } from "../changes/snapshot.ts";
import type { TargetSink } from "../project/frontend.ts";
import type { Subjects } from "../rules/subjects.ts";
import { Reads } from "../source/recording.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Coverage } from "./coverage.ts";
import type { Gap } from "./finding.ts";
import { Recorder, type Skip } from "./recorder.ts";
import type { Sensitive } from "./secrets/sensitive.ts";
import { distinct, type RawFinding } from "./raw-finding.ts";

/** A target together with the means to evaluate it. */
export interface Job {
  readonly key: string;
  readonly path: string;
  /** False for a module on its own when it has callers: its policies reach AWS only through them. */
  readonly isDeployed: boolean;
  run(workspace: Workspace, sink: TargetSink<Subjects>): void;
}

/** All that evaluating one target gave. */
export interface Evaluation {
  readonly job: Job;
  readonly reads: Reads;
  /** Whatever their doubts. */
  readonly rawFindings: readonly RawFinding[];
  readonly skipped: readonly Skip[];
  /** The files that it needs and that do not parse. */
  readonly unparsed: readonly string[];
  readonly environments: readonly string[];
  readonly gaps: readonly Gap[];
  readonly reached: readonly string[];
  readonly coverage: Coverage;
  /** It has the statements wherever there is a fix to verify, which saves evaluating the target again. */
  readonly snapshot: Snapshot;
  readonly sensitive: Sensitive;
  /** How many subjects the rules were shown. Unlike time, it is the same in every run. */
  readonly effort: number;
}

/** What is wanted of an evaluation. */
export interface Wanted extends Detail {
  /** False where they are known already. */
  readonly findings: boolean;
}

export async function evaluateJob(job: Job, source: Workspace, wanted: Wanted): Promise<Evaluation> {
  const reads = new Reads();
  const workspace = reads.watch(source);
  const recorder = new Recorder(job.path, workspace, wanted);
  recorder.attempt("the evaluation", () => job.run(workspace, recorder.sink()));
  await recorder.judgeUnparsed();
  const rawFindings = distinct(recorder.rawFindings());
  const snapshot = recorder.snapshot(rawFindings.some(({ fixes }) => fixes.length > 0) ? { statements: true } : {});
  const { skipped, unparsed, gaps, reached, coverage, effort } = recorder;
  return {
    job,
    reads,
    rawFindings,
    skipped,
    unparsed,
    gaps,
    reached,
    coverage,
    snapshot,
    environments: [...recorder.environments],
    sensitive: recorder.sensitive.found,
    effort,
  };
}
