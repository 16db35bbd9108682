import type { Detail, Snapshot } from "../changes/snapshot.ts";
import type { Target } from "../project/language.ts";
import { Reads } from "../source/recording.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Coverage } from "./coverage.ts";
import type { Gap } from "./finding.ts";
import { Recorder, type Skip } from "./recorder.ts";
import type { Registry } from "./registry.ts";
import type { Sensitive } from "./secrets/sensitive.ts";
import { distinct, type RawFinding } from "./raw-finding.ts";

export interface DiscoveredTarget extends Target {
  readonly language: string;
  /** The same for targets that are evaluated alike. */
  readonly key: string;
}

/** All that evaluating one target gave. */
export interface EvaluationResult {
  readonly target: DiscoveredTarget;
  readonly reads: Reads;
  /** The doubted ones too. */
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

export interface EvaluationOptions extends Detail {
  /** False where the findings are known already, so that no rule need run. */
  readonly findings: boolean;
}

export async function evaluateTarget(
  target: DiscoveredTarget,
  options: EvaluationOptions,
  source: Workspace,
  registry: Registry,
): Promise<EvaluationResult> {
  const reads = new Reads();
  const workspace = reads.watch(source);
  const recorder = new Recorder(target, options, workspace, registry);
  recorder.attempt("the evaluation", () =>
    registry.language(target.language).evaluate(target, workspace, recorder.sink()),
  );
  await recorder.judgeUnparsed();
  const rawFindings = distinct(recorder.rawFindings());
  const snapshot = recorder.snapshot(rawFindings.some(({ fixes }) => fixes.length > 0) ? { statements: true } : {});
  const { skipped, unparsed, gaps, reached, coverage, effort } = recorder;
  return {
    target,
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
