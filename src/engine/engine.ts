import type { RenderedPolicy } from "../aws/render.ts";
import { isWithin, ROOT } from "../source/paths.ts";
import { sameFile } from "../source/recording.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Workspace } from "../source/workspace.ts";
import { type Config, DEFAULT_CONFIG, ignoredBy } from "./config.ts";
import { type Tally, tally } from "./coverage.ts";
import { Discovery } from "./discovery.ts";
import type { Evaluation, Job } from "./evaluation.ts";
import type { Finding, Skipped, Suppressed } from "./finding.ts";
import { findingsOf, type Located } from "./locate.ts";
import { recallOrEvaluate } from "./runs.ts";
import { isHclPath, startHashiCorpParser } from "./second-opinion.ts";
import { merge, type Sighting, withoutSymptoms } from "./sighting.ts";
import { suppressionOf } from "./suppression.ts";
import { ALONE, type Team } from "./team.ts";
import { verifiedFixes } from "./verified-fixes.ts";
import { Verifier } from "./verifier.ts";
import { Versions } from "./versions.ts";

export interface CheckOptions {
  readonly config?: Config;
  /** Only findings that these files or directories take part in. */
  readonly paths?: readonly string[];
  /** Chooses the findings that get a fix, where not all need one: verifying a fix costs an evaluation. */
  readonly fixesFor?: (findings: readonly Finding[]) => readonly Finding[];
  /** Files that are not opened to see whether they are templates, where opening one costs a request. */
  readonly passOver?: (path: string) => boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Analysis {
  readonly findings: readonly Finding[];
  readonly suppressed: readonly Suppressed[];
  readonly skipped: readonly Skipped[];
  readonly coverage: readonly Tally[];
  readonly policies: readonly RenderedPolicy[];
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
    const { config = DEFAULT_CONFIG, paths = [ROOT], fixesFor } = options;
    const evaluations = await this.#evaluate(workspace, options);
    const isIgnored = ignoredBy(config);
    const isInPaths = ({ file }: { file: string }): boolean => paths.some((path) => isWithin(path, file));

    const reported: Located[] = [];
    const suppressed: Suppressed[] = [];
    for (const { finding, sighting } of findingsOf(
      withoutSymptoms(merge(evaluations.flatMap(({ sightings }) => sightings))),
    )) {
      const severity = config.rules[finding.rule] ?? finding.severity;
      if (severity === "off" || isIgnored(finding.file) || ![finding, ...finding.trace].some(isInPaths)) continue;
      const reason = suppressionOf(sighting);
      const hint = reason === "" ? " To silence this, give the `preapply-ignore` comment a reason after a colon." : "";
      if (reason) suppressed.push({ finding: { ...finding, severity }, reason });
      else reported.push({ finding: { ...finding, severity, message: finding.message + hint }, sighting });
    }

    const verifier = new Verifier(this.#interned(workspace), evaluations, this.#trials);
    const unfixed = reported.map(({ finding }) => finding);
    const wantFixes = new Set(fixesFor?.(unfixed) ?? unfixed);
    const fixes = await verifiedFixes(
      reported.filter(({ finding }) => wantFixes.has(finding)),
      verifier,
      this.#team,
    );
    const findings = reported.map(({ finding }) =>
      fixes.has(finding) ? { ...finding, fix: fixes.get(finding) } : finding,
    );

    const skipped = evaluations.flatMap(({ job, skipped }) =>
      skipped.filter((skip) => !isIgnored(skip.file) && (isInPaths(skip) || isInPaths({ file: job.path }))),
    );
    return {
      findings,
      suppressed,
      skipped: [...new Map(skipped.map((skip) => [`${skip.file}\n${skip.reason}`, skip])).values()],
      coverage: tally(evaluations.map(({ coverage }) => coverage)),
      policies: evaluations.flatMap(({ job, policies }) =>
        policies.filter((policy) => isInPaths(policy) || isInPaths({ file: job.path })),
      ),
    };
  }

  /** For judging edits other than a finding's own fix, such as several fixes together. */
  async verifier(workspace: Workspace, options: CheckOptions = {}): Promise<Verifier> {
    return new Verifier(this.#interned(workspace), await this.#evaluate(workspace, options), this.#trials);
  }

  async #evaluate(
    source: Workspace,
    { config = DEFAULT_CONFIG, paths = [ROOT], passOver, onProgress }: CheckOptions,
  ): Promise<Evaluation[]> {
    for (const remembered of [this.#evaluations, this.#trials, this.#files]) remembered.age();
    const workspace = this.#interned(source);
    let evaluations: Evaluation[] = [];
    const runAll = async (jobs: readonly Job[]): Promise<void> => {
      const total = evaluations.length + jobs.length;
      const runs = jobs.map((job) => ({
        key: job.key,
        job,
        workspace,
        rendersPolicies: this.#rendersPolicies && job.isDeployed,
      }));
      const done = await recallOrEvaluate(runs, this.#evaluations, this.#team, ({ sightings }, tasksLeft) => {
        onProgress?.(total - tasksLeft, total);
        // A team leaves no core free until the trials, of which one often outlasts the rest.
        if (this.#team === ALONE && sightings.some(hasHclFix)) startHashiCorpParser();
      });
      evaluations = evaluations.concat(done);
    };

    const discovery = new Discovery(workspace, config, paths);
    await runAll(discovery.units());
    await runAll([
      ...(await discovery.modules(new Set(evaluations.flatMap(({ reached }) => reached)), this.#team)),
      ...discovery.templates(passOver),
    ]);
    return evaluations;
  }

  /** Gives an unchanged file as the same object as before, which is what syntax trees are remembered by. */
  #interned(workspace: Workspace): Workspace {
    return {
      repository: workspace.repository,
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

function hasHclFix({ span, fixes }: Sighting): boolean {
  return fixes.length > 0 && isHclPath(span.file.path);
}
