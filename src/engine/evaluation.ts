import type { RenderedPolicy } from "../aws/render.ts";
import type { TargetObserver } from "../project/frontend.ts";
import type { Subjects } from "../rules/subjects.ts";
import { isWithin } from "../source/paths.ts";
import { Reads } from "../source/recording.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Coverage } from "./coverage.ts";
import type { Gap } from "./finding.ts";
import type { PolicyViews } from "./policy-views.ts";
import { Recorder, type Skip } from "./recorder.ts";
import type { Sensitive } from "./secrets/sensitive.ts";
import { distinct, type Sighting } from "./sighting.ts";

/** A target together with the means to evaluate it. */
export interface Job {
  readonly key: string;
  readonly path: string;
  /** False for a module on its own when it has callers: its policies reach AWS only through them. */
  readonly isDeployed: boolean;
  run(workspace: Workspace, observer: TargetObserver<Subjects>): void;
}

/** All that evaluating one target gave. */
export interface Evaluation {
  readonly job: Job;
  readonly reads: Reads;
  /** Whatever their doubts. */
  readonly sightings: readonly Sighting[];
  readonly skipped: readonly Skip[];
  /** The files that it needs and that do not parse. */
  readonly unparsed: readonly string[];
  readonly environments: readonly string[];
  readonly gaps: readonly Gap[];
  readonly reached: readonly string[];
  readonly coverage: Coverage;
  readonly policies: readonly RenderedPolicy[];
  /** Kept where it has a fix to verify, which saves evaluating it again. */
  readonly policyViews?: readonly PolicyViews[];
  readonly sensitive: Sensitive;
  /** How many subjects the rules were shown. Unlike time, it is the same in every run. */
  readonly effort: number;
}

export async function evaluateJob(job: Job, source: Workspace, rendersPolicies = false): Promise<Evaluation> {
  const reads = new Reads();
  const workspace = reads.watch(source);
  const recorder = new Recorder(job.path, workspace, rendersPolicies);
  recorder.attempt("the evaluation", () => job.run(workspace, recorder.observer()));
  await recorder.judgeUnparsed();
  const sightings = distinct(recorder.sightings());
  const policyViews = sightings.some(({ fixes }) => fixes.length > 0) ? recorder.policyViews() : undefined;
  const { skipped, unparsed, gaps, reached, coverage, policies, effort } = recorder;
  return {
    job,
    reads,
    sightings,
    skipped,
    unparsed,
    gaps,
    reached,
    coverage,
    policies,
    policyViews,
    environments: [...recorder.environments],
    sensitive: recorder.sensitive.found,
    effort,
  };
}

/** The policies that are written or deployed in the paths. */
export function policiesIn({ job, policies }: Evaluation, paths: readonly string[]): RenderedPolicy[] {
  return policies.filter(({ file }) => paths.some((path) => isWithin(path, file) || isWithin(path, job.path)));
}
