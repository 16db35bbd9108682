import { groupBy } from "../source/group.ts";
import { debuglog } from "node:util";
import { type RenderedPolicy, renderPolicy } from "../aws/render.ts";
import type { Policy } from "../aws/policy.ts";
import { RULES } from "../rules/index.ts";
import type { RuleOn } from "../rules/rule.ts";
import type { Subjects } from "../rules/subjects.ts";
import { LimitError } from "../source/limits.ts";
import { Reads } from "../source/recording.ts";
import type { SyntaxProblem } from "../source/span.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Observer } from "../values/observer.ts";
import { Coverage } from "./coverage.ts";
import type { Skipped } from "./finding.ts";
import { hashiCorpParses, isHclPath, startHashiCorpParser } from "./second-opinion.ts";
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
}

const RULES_BY_SUBJECT = groupBy(RULES, (rule) => [rule.on]);

export async function evaluateJob(job: Job, source: Workspace, rendersPolicies = false): Promise<Evaluation> {
  const reads = new Reads();
  const workspace = reads.watch(source);
  const sightings: Sighting[] = [];
  const skipped: Skipped[] = [];
  const reached: string[] = [];
  const policies: RenderedPolicy[] = [];
  const coverage = new Coverage();
  const doubted = new Map<string, { problem: SyntaxProblem; syntax: "hcl" | "hcl-template" }>();

  // Neither a limit nor a bug of ours may cost the user the other rules and files.
  const attempt = (what: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      debug("%s of %s: %O", what, job.path, error);
      const reason = error instanceof LimitError ? error.message : `internal error in ${what} (${String(error)})`;
      skipped.push({ file: job.path, reason });
    }
  };
  const reportSyntax = (problem: SyntaxProblem): void => observer.see("file.syntax-error", { ...problem, address: "" });

  const observer: Observer<Subjects> = {
    see(kind, subject) {
      if (rendersPolicies && kind === "iam.policy")
        attempt("rendering a policy", () => policies.push(...renderPolicy(subject as Policy)));
      for (const rule of RULES_BY_SUBJECT.get(kind) ?? []) {
        attempt(rule.id, () => {
          for (const report of (rule as RuleOn<typeof kind>).check(subject, workspace))
            sightings.push(sightingOf(rule, subject, report));
        });
      }
    },
    syntaxError(problem, syntax) {
      if (problem.isLimit) observer.skip(problem.span.file.path, problem.message);
      else if (syntax !== "hcl-template" && isAtPlaceholder(problem))
        observer.skip(problem.span.file.path, "another tool must fill it in first");
      else if (syntax === "json" || syntax === "yaml") reportSyntax(problem);
      else doubted.set(problem.span.file.path, { problem, syntax });
    },
    unreadable: ({ path, reason }) => skipped.push({ file: path, reason: `the file is ${reason}` }),
    skip: (file, reason) => skipped.push({ file, reason }),
    reached: (directory) => reached.push(directory),
    count: (...outcome) => coverage.record(...outcome),
  };

  attempt("the evaluation", () => job.run(workspace, observer));
  if (sightings.some(({ span, fixes }) => fixes.length > 0 && isHclPath(span.file.path))) startHashiCorpParser();
  for (const [file, { problem, syntax }] of doubted) {
    if (await hashiCorpParses(problem.span.file, syntax))
      skipped.push({ file, reason: `preapply cannot parse it: ${problem.message}` });
    else reportSyntax(problem);
  }
  return { job, reads, sightings: merge(sightings), skipped, reached, coverage, policies };
}

/** Jinja, Go templates and ERB, as scaffolding tools use them. `{{resolve:` is CloudFormation's own. */
const PLACEHOLDER = /\{\{(?!resolve:)[^{}]*\}\}|\{%[^%]*%\}|<%[^%]*%>/;

function isAtPlaceholder({ span: { file, start } }: SyntaxProblem): boolean {
  return PLACEHOLDER.test(file.lineText(file.lineAt(start)));
}
