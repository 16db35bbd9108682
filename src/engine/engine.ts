import { isWithin, ROOT } from "../source/paths.ts";
import { sameFile } from "../source/recording.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Base, Workspace } from "../source/workspace.ts";
import { Baseline } from "./baseline.ts";
import { type Config, DEFAULT_CONFIG } from "./config.ts";
import { type Tally, tally } from "./coverage.ts";
import { Discovery } from "./discovery.ts";
import { type Evaluation, type Job } from "./evaluation.ts";
import type { Finding, Skipped, Suppressed, Withheld } from "./finding.ts";
import type { LocatedFinding } from "./locate.ts";
import { recallOrEvaluate } from "./runs.ts";
import { isHclPath, startHashiCorpParser } from "./second-opinion.ts";
import { redactFinding, redactReason } from "./secrets/redact.ts";
import { Secrets } from "./secrets/secrets.ts";
import type { RawFinding } from "./raw-finding.ts";
import { suppressionOf } from "./suppression.ts";
import { ALONE, type Team } from "./team.ts";
import { type Outweighs, triage } from "./triage.ts";
import { verifiedFixes } from "./verified-fixes.ts";
import { Verifier } from "./verifier.ts";
import { Versions } from "./versions.ts";

export interface CheckOptions {
  readonly config?: Config;
  /** Only findings that these files or directories take part in. */
  readonly paths?: readonly string[];
  /** Only what is new since then. */
  readonly baseline?: Baseline;
  /** Chooses the findings that get a fix, where not all need one: verifying a fix costs an evaluation. */
  readonly fixesFor?: (findings: readonly Finding[]) => readonly Finding[];
  /** Files that are not opened to see whether they are templates, where opening one costs a request. */
  readonly passOver?: (path: string) => boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

/** With a baseline, the first three lists have only what is new. */
export interface Analysis {
  readonly findings: readonly Finding[];
  readonly withheld: readonly Withheld[];
  readonly suppressed: readonly Suppressed[];
  /** The findings that the baseline has too. These three lists are not redacted, and are only counted and matched. */
  readonly existing: readonly Finding[];
  /** The withheld findings that it has too. */
  readonly stillWithheld: readonly Finding[];
  /** Its findings that are no longer there. */
  readonly gone: readonly LocatedFinding[];
  readonly skipped: readonly Skipped[];
  readonly coverage: readonly Tally[];
  readonly secrets: Secrets;
  readonly evaluations: readonly Evaluation[];
}

/** Checks workspaces. It remembers what it evaluated, so a second check evaluates only what a changed file touches. */
export class Engine {
  readonly #evaluations = new Versions<Evaluation>();
  readonly #trials = new Versions<Evaluation>();
  readonly #files = new Versions<SourceFile>();
  readonly #rendersPolicies: boolean;
  readonly #team: Team;

  /** A team of several threads is good for one check. */
  constructor({ rendersPolicies = true, team = ALONE } = {}) {
    this.#team = team;
    this.#rendersPolicies = rendersPolicies;
  }

  async check(workspace: Workspace, options: CheckOptions = {}): Promise<Analysis> {
    const { config = DEFAULT_CONFIG, paths = [ROOT], baseline, fixesFor } = options;
    const { evaluations, leftOut } = await this.#evaluate(workspace, options);
    const outweighs = proofIn(baseline);
    const all = triage(evaluations, { config, paths, outweighs });
    const { reported, withheld, suppressed, existing, stillWithheld, gone } = baseline?.sinceThen(all) ?? {
      ...all,
      existing: [],
      stillWithheld: [],
      gone: [],
    };

    const verifier = new Verifier(this.#interned(workspace, options), evaluations, this.#trials, outweighs);
    const unfixed = reported.map(({ finding }) => finding);
    const wantFixes = new Set(fixesFor?.(unfixed) ?? unfixed);
    const fixes = await verifiedFixes(
      reported.filter(({ finding }) => wantFixes.has(finding)),
      verifier,
      this.#team,
    );
    const secrets = new Secrets(workspace, evaluations);
    const redacted = (finding: Finding): Finding => redactFinding(finding, secrets);
    return {
      findings: unfixed.map((finding) =>
        redacted(fixes.has(finding) ? { ...finding, fix: fixes.get(finding) } : finding),
      ),
      withheld: withheld.flatMap(({ finding, raw }) =>
        raw.doubts.slice(0, 1).map((doubt) => ({ finding: redacted(finding), doubt: redactReason(doubt, secrets) })),
      ),
      suppressed: suppressed.map(({ finding, raw }) => ({
        finding: redacted(finding),
        reason: suppressionOf(raw) ?? "",
      })),
      existing: existing.map(({ finding }) => finding),
      stillWithheld: stillWithheld.map(({ finding }) => finding),
      gone,
      skipped: [...leftOut, ...all.skipped].map((skip) => redactReason(skip, secrets)),
      coverage: tally(evaluations.map(({ coverage }) => coverage)),
      secrets,
      evaluations,
    };
  }

  /** Checks the base of a change, for its head to be checked against. */
  async baseline(base: Base, options: Omit<CheckOptions, "baseline"> = {}): Promise<Baseline> {
    const { config = DEFAULT_CONFIG, paths: given = [ROOT] } = options;
    const movedIn = [...base.renames].filter(([, to]) => given.some((path) => isWithin(path, to)));
    const paths = [...new Set([...given, ...(given.includes(ROOT) ? [] : movedIn.map(([from]) => from))])];
    const { evaluations, leftOut } = await this.#evaluate(base.workspace, { ...options, paths });
    const found = triage(evaluations, { config, paths, outweighs: proofIn(undefined) });
    return new Baseline(base, paths, evaluations, { ...found, skipped: [...leftOut, ...found.skipped] });
  }

  /** For judging edits other than a finding's own fix, such as several fixes together. */
  async verifier(workspace: Workspace, options: CheckOptions = {}): Promise<Verifier> {
    const { evaluations } = await this.#evaluate(workspace, options);
    return new Verifier(this.#interned(workspace, options), evaluations, this.#trials, proofIn(options.baseline));
  }

  async #evaluate(
    source: Workspace,
    options: CheckOptions,
  ): Promise<{ evaluations: Evaluation[]; leftOut: readonly Skipped[] }> {
    const { config = DEFAULT_CONFIG, paths = [ROOT], passOver, onProgress } = options;
    for (const remembered of [this.#evaluations, this.#trials, this.#files]) remembered.age();
    const workspace = this.#interned(source, options);
    let evaluations: Evaluation[] = [];
    const runAll = async (jobs: readonly Job[]): Promise<void> => {
      const total = evaluations.length + jobs.length;
      const runs = jobs.map((job) => ({
        key: job.key,
        job,
        workspace,
        wanted: { findings: true, permissions: this.#rendersPolicies && job.isDeployed },
      }));
      const done = await recallOrEvaluate(runs, this.#evaluations, this.#team, ({ rawFindings }, tasksLeft) => {
        onProgress?.(total - tasksLeft, total);
        // A team leaves no core free until the trials, of which one often outlasts the rest.
        if (this.#team === ALONE && rawFindings.some(hasHclFix)) startHashiCorpParser();
      });
      evaluations = evaluations.concat(done);
    };

    const discovery = new Discovery(workspace, config, paths);
    await runAll(discovery.units());
    await runAll([
      ...(await discovery.modules(new Set(evaluations.flatMap(({ reached }) => reached)), this.#team)),
      ...discovery.templates(passOver),
    ]);
    return { evaluations, leftOut: discovery.skipped() };
  }

  /** Gives an unchanged file as the same object as before, which is what syntax trees are remembered by. */
  #interned(workspace: Workspace, { baseline }: CheckOptions): Workspace {
    return {
      repository: workspace.repository,
      base: () => baseline?.base,
      find: (path) => workspace.find(path),
      list: (directory) => workspace.list(directory),
      read: (path) => {
        const file = workspace.read(path);
        if (!(file instanceof SourceFile)) return file;
        return this.#files.find(file.path, (known) => sameFile(known, file)) ?? this.#files.add(file.path, file);
      },
    };
  }
}

function proofIn(baseline: Baseline | undefined): Outweighs {
  return (doubt, target) => baseline?.outweighs(doubt, target) === true;
}

function hasHclFix({ span, fixes }: RawFinding): boolean {
  return fixes.length > 0 && isHclPath(span.file.path);
}
