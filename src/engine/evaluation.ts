import { debuglog } from "node:util";
import { type RenderedPolicy, renderPolicy } from "../aws/render.ts";
import type { Policy } from "../aws/policy.ts";
import { RULES } from "../rules/index.ts";
import type { RuleOn } from "../rules/rule.ts";
import type { Subjects } from "../rules/subjects.ts";
import { groupBy } from "../source/group.ts";
import { LimitError } from "../source/limits.ts";
import { Reads } from "../source/recording.ts";
import type { SyntaxProblem } from "../source/span.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Observer, Syntax } from "../values/observer.ts";
import { type Coverage, emptyCoverage, record } from "./coverage.ts";
import type { Skipped } from "./finding.ts";
import { excuseFor } from "./syntax-problems.ts";
import { merge, type Sighting, sightingOf } from "./sighting.ts";

const debug = debuglog("preapply");

/** A target together with the means to evaluate it. */
export interface Job {
  readonly key: string;
  readonly path: string;
  /** False for a module on its own when it has callers: its policies reach AWS only through them. */
  readonly isDeployed: boolean;
  run(workspace: Workspace, observer: Observer<Subjects>): void;
}

/** All that evaluating one target gave. */
export interface Evaluation {
  readonly job: Job;
  readonly reads: Reads;
  readonly sightings: readonly Sighting[];
  readonly skipped: readonly Skipped[];
  readonly reached: readonly string[];
  readonly coverage: Coverage;
  readonly policies: readonly RenderedPolicy[];
  /** How many subjects the rules were shown. Unlike time, it is the same in every run. */
  readonly effort: number;
}

const RULES_BY_SUBJECT = groupBy(RULES, (rule) => [rule.on]);

export async function evaluateJob(job: Job, source: Workspace, rendersPolicies = false): Promise<Evaluation> {
  const reads = new Reads();
  const workspace = reads.watch(source);
  const sightings: Sighting[] = [];
  const skipped: Skipped[] = [];
  const reached: string[] = [];
  const policies: RenderedPolicy[] = [];
  let effort = 0;
  const coverage = emptyCoverage();
  const unparsed = new Map<string, { problem: SyntaxProblem; syntax: Syntax }>();

  // Neither a limit nor a bug of ours may cost the user the other rules and files.
  const giveUp = (what: string, error: unknown): void => {
    debug("%s of %s: %O", what, job.path, error);
    const reason = error instanceof LimitError ? error.message : `internal error in ${what} (${String(error)})`;
    skipped.push({ file: job.path, reason });
  };
  const attempt = (what: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      giveUp(what, error);
    }
  };

  const observer: Observer<Subjects> = {
    see(kind, subject) {
      effort++;
      if (rendersPolicies && kind === "iam.policy")
        attempt("rendering a policy", () => policies.push(...renderPolicy(subject as Policy)));
      for (const rule of RULES_BY_SUBJECT.get(kind) ?? []) {
        try {
          for (const report of (rule as RuleOn<typeof kind>).check(subject, workspace))
            sightings.push(sightingOf(rule, subject, report));
        } catch (error) {
          giveUp(rule.id, error);
        }
      }
    },
    syntaxError: (problem, syntax) => unparsed.set(problem.span.file.path, { problem, syntax }),
    unreadable: ({ path, reason }) => skipped.push({ file: path, reason: `the file is ${reason}` }),
    skip: (file, reason) => skipped.push({ file, reason }),
    reached: (directory) => reached.push(directory),
    count: (...outcome) => record(coverage, ...outcome),
  };

  attempt("the evaluation", () => job.run(workspace, observer));
  for (const [file, { problem, syntax }] of unparsed) {
    const reason = await excuseFor(problem, syntax);
    if (reason === undefined) observer.see("file.syntax-error", { ...problem, address: "" });
    else skipped.push({ file, reason });
  }
  return { job, reads, sightings: merge(sightings), skipped, reached, coverage, policies, effort };
}
