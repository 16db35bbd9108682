import { debuglog } from "node:util";
import type { Policy } from "../aws/policy.ts";
import { type RenderedPolicy, renderPolicy } from "../aws/render.ts";
import { type Doubt, doubt } from "../project/doubt.ts";
import type { RunContext, TargetObserver } from "../project/frontend.ts";
import { RULES } from "../rules/index.ts";
import { Project } from "../rules/project.ts";
import type { Report, Rule, RuleOn } from "../rules/rule.ts";
import type { Subjects } from "../rules/subjects.ts";
import { groupBy } from "../source/group.ts";
import { LimitError } from "../source/limits.ts";
import { type SyntaxProblem, textOf } from "../source/span.ts";
import { stackOf } from "../source/stack.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Subject, Syntax } from "../values/observer.ts";
import { emptyCoverage, record } from "./coverage.ts";
import type { Gap, Skipped } from "./finding.ts";
import { type PolicyViews, viewsOf } from "./policy-views.ts";
import { doubtsAbout } from "./premises.ts";
import { SensitiveCollector } from "./secrets/sensitive.ts";
import { placeKey, type Sighting, sightingOf } from "./sighting.ts";
import { verdictOn } from "./syntax-problems.ts";

const debug = debuglog("preapply");

const RULES_BY_SUBJECT = groupBy(RULES, (rule) => [rule.on]);

export interface Skip extends Skipped {
  /** Without it, the work would not count as undone. */
  readonly doubt?: Doubt;
}

interface Unparsed {
  readonly problem: SyntaxProblem;
  readonly syntax: Syntax;
  readonly contexts: readonly RunContext[];
}

type Choice = NonNullable<RunContext["choice"]>;

/** Shows the rules what the evaluation of one target meets, and keeps all that comes of it. */
export class Recorder {
  readonly skipped: Skip[] = [];
  readonly gaps: Gap[] = [];
  readonly environments = new Set<string>();
  readonly reached: string[] = [];
  readonly policies: RenderedPolicy[] = [];
  readonly coverage = emptyCoverage();
  readonly sensitive = new SensitiveCollector();
  effort = 0;
  readonly #target: string;
  readonly #workspace: Workspace;
  readonly #project: Project;
  readonly #rendersPolicies: boolean;
  readonly #sightings: { readonly sighting: Sighting; readonly choice: Choice | undefined }[] = [];
  readonly #seenPolicies: Policy[] = [];
  readonly #unparsed = new Map<string, Unparsed>();

  constructor(target: string, workspace: Workspace, rendersPolicies: boolean) {
    this.#target = target;
    this.#workspace = workspace;
    this.#project = new Project(workspace);
    this.#rendersPolicies = rendersPolicies;
  }

  /** The files that the target needs and that do not parse. */
  get unparsed(): string[] {
    return [...this.#unparsed.keys()];
  }

  observer(contexts: readonly RunContext[] = []): TargetObserver<Subjects> {
    const counts = !contexts.some(({ isTentative }) => isTentative);
    return {
      see: (kind, subject) => {
        this.effort++;
        this.sensitive.see(kind, subject);
        if (counts && kind === "iam.policy") this.#keep(subject as Policy);
        for (const rule of RULES_BY_SUBJECT.get(kind) ?? []) {
          try {
            for (const report of (rule as RuleOn<typeof kind>).check(subject, this.#project))
              this.#report(rule, subject, report, contexts);
          } catch (error) {
            this.#giveUp(rule.id, error);
          }
        }
      },
      syntaxError: (problem, syntax) => {
        const { path } = problem.span.file;
        if (counts || !this.#unparsed.has(path)) this.#unparsed.set(path, { problem, syntax, contexts });
      },
      unreadable: ({ path, reason }) => this.skipped.push({ file: path, reason: `the file is ${reason}` }),
      skip: (file, reason, doubt?: Doubt) => this.skipped.push({ file, reason, doubt }),
      gap: ({ what, name, span }) => {
        if (counts) this.gaps.push({ what, name, block: span && { file: span.file.path, text: textOf(span) } });
      },
      reached: (directory) => this.reached.push(directory),
      count: (...outcome) => (counts ? record(this.coverage, ...outcome) : undefined),
      within: (context) => {
        if (context.environment !== undefined) this.environments.add(context.environment);
        return this.observer([...contexts, context]);
      },
    };
  }

  /** Neither a limit nor a bug of ours may cost the user the other rules and files. */
  attempt(what: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#giveUp(what, error);
    }
  }

  /** A file that we cannot parse is a finding if the real tool would refuse it too. */
  async judgeUnparsed(): Promise<void> {
    for (const [file, { problem, syntax, contexts }] of this.#unparsed) {
      const { skipReason, doubt } = await verdictOn(problem, syntax, this.#workspace);
      if (skipReason !== undefined) this.skipped.push({ file, reason: skipReason, doubt });
      if (skipReason === undefined || doubt) {
        const observer = this.observer(doubt ? [...contexts, { doubts: () => [doubt] }] : contexts);
        observer.see("file.syntax-error", { ...problem, address: "" });
      }
    }
  }

  /** An error that only some keys of a selector meet rests on those keys being in use. */
  sightings(): Sighting[] {
    const faultOf = (sighting: Sighting, { selector }: Choice): string => `${selector} ${placeKey(sighting)}`;
    const errors = groupBy(this.#sightings, ({ sighting, choice }) =>
      choice && sighting.severity === "error" ? [faultOf(sighting, choice)] : [],
    );
    return this.#sightings.map(({ sighting, choice }) => {
      const same = choice && errors.get(faultOf(sighting, choice));
      if (!choice || !same || new Set(same.map((other) => other.choice?.environment)).size >= choice.among)
        return sighting;
      const unused = doubt("unused-settings", `\`${choice.selector}\` may never have this value`);
      return { ...sighting, doubts: [...sighting.doubts, { ...unused, environment: choice.environment }] };
    });
  }

  policyViews(): PolicyViews[] | undefined {
    let views: PolicyViews[] | undefined;
    this.attempt("rendering a policy", () => (views = this.#seenPolicies.map(viewsOf)));
    return views;
  }

  #keep(policy: Policy): void {
    this.#seenPolicies.push(policy);
    if (this.#rendersPolicies) this.attempt("rendering a policy", () => this.policies.push(...renderPolicy(policy)));
  }

  #report(rule: Rule, subject: Subject, report: Report, contexts: readonly RunContext[]): void {
    const environment = contexts.flatMap((context) => context.environment ?? []);
    const sighting = sightingOf(rule, subject, report, [this.#target, ...environment]);
    const { operands = [], absent } = report;
    const places = [sighting.span, ...sighting.trace.map(({ span }) => span)];
    const doubts = doubtsAbout({ kind: rule.on, places, operands, absent }, sighting.doubts, contexts, this.#workspace);
    const choice = contexts.find((context) => context.choice)?.choice;
    this.#sightings.push({ sighting: { ...sighting, doubts }, choice });
  }

  #giveUp(what: string, error: unknown): void {
    debug("%s of %s: %s", what, this.#target, stackOf(error));
    const reason = error instanceof LimitError ? error.message : `internal error in ${what} (${String(error)})`;
    this.skipped.push({ file: this.#target, reason });
  }
}
