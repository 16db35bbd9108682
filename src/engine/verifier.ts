import { debuglog } from "node:util";
import { applyEdits, type Edit } from "../source/edit.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import type { SourceFile } from "../source/source-file.ts";
import { overlay, type Workspace } from "../source/workspace.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Finding } from "./finding.ts";
import { findingsOf } from "./locate.ts";
import { isSameFault, matchFindings } from "./match.ts";
import { recallOrEvaluate, type Run } from "./runs.ts";
import { hashiCorpParsesChange, isHclPath } from "./second-opinion.ts";
import { merge, withoutSymptoms } from "./sighting.ts";
import { ALONE, type Team } from "./team.ts";
import type { Versions } from "./versions.ts";

const debug = debuglog("preapply");

const editedFiles = memoizeWeakly(applyEdits);

/** Tries edits in memory, evaluating again everything that reads the edited files. The configuration has no say here. */
export class Verifier {
  readonly #workspace: Workspace;
  readonly #evaluations: readonly Evaluation[];
  readonly #trials: Versions<Evaluation>;

  /** `trials` outlives it, so that a later push does not pay again for the fixes of findings that still stand. */
  constructor(workspace: Workspace, evaluations: readonly Evaluation[], trials: Versions<Evaluation>) {
    this.#trials = trials;
    this.#workspace = workspace;
    this.#evaluations = evaluations;
  }

  /** What trying the edits would take. */
  effortOf(edits: readonly Edit[]): number {
    return this.#readersOf(edits).reduce((sum, { effort }) => sum + effort, 0);
  }

  /** Makes the trials of several fixes ahead of their judging, which a team can do side by side. */
  async rehearse(fixes: readonly (readonly Edit[])[], team: Team): Promise<void> {
    const effort = new Map(this.#evaluations.map(({ job, effort }) => [job, effort]));
    const runs = fixes.flatMap(this.#runsFor);
    // The longest first, so that the threads end together.
    runs.sort((a, b) => (effort.get(b.job) ?? 0) - (effort.get(a.job) ?? 0));
    await Promise.all([...(team.leads ? fixes.map(this.#unparsable) : []), recallOrEvaluate(runs, this.#trials, team)]);
  }

  async accepts(edits: readonly Edit[], mended: readonly Finding[]): Promise<boolean> {
    const objection = await this.objection(edits, mended);
    if (objection)
      debug(
        "refused a fix for %s: %s %j",
        mended[0]?.rule,
        objection,
        edits.map((edit) => edit.text),
      );
    return objection === undefined;
  }

  /** Why the edits are no fix for the findings. Nothing if they are one. */
  async objection(edits: readonly Edit[], mended: readonly Finding[]): Promise<string | undefined> {
    if (!editedFiles(edits)) return "its edits overlap";

    const before = this.#readersOf(edits);
    // HashiCorp's parser answers from its thread while this one evaluates.
    const [unparsable, after] = await Promise.all([
      this.#unparsable(edits),
      recallOrEvaluate(this.#runsFor(edits), this.#trials, ALONE),
    ]);

    const { added, removed } = matchFindings(findingsIn(before), findingsIn(after));
    const caused = added.find(({ severity }) => severity !== "note");
    if (caused) return `it causes ${caused.rule} at ${caused.file}:${caused.line}: ${caused.message}`;
    if (!mended.every((finding) => removed.some((gone) => isSameFault(gone, finding)))) return "the finding remains";
    if (skipsIn(after) > skipsIn(before)) return "it hides code from evaluation";
    return unparsable && `${unparsable.path} no longer parses`;
  }

  readonly #unparsable = memoizeWeakly(async (edits: readonly Edit[]): Promise<SourceFile | undefined> => {
    const inHcl = (editedFiles(edits) ?? []).filter(({ path }) => isHclPath(path));
    const verdicts = await Promise.all(
      inHcl.map((file) => hashiCorpParsesChange(this.#workspace.read(file.path), file)),
    );
    return inHcl.find((_, index) => !verdicts[index]);
  });

  #readersOf(edits: readonly Edit[]): Evaluation[] {
    const files = [...new Set(edits.map(({ span }) => span.file))];
    return this.#evaluations.filter(({ reads }) => files.some((file) => reads.includes(file)));
  }

  readonly #runsFor = memoizeWeakly((edits: readonly Edit[]): readonly Run[] => {
    const workspace = overlay(this.#workspace, editedFiles(edits) ?? []);
    const change = edits.map(({ span, text }) => [span.start, text]);
    return this.#readersOf(edits).map(({ job }) => ({ key: JSON.stringify([job.key, change]), job, workspace }));
  });
}

function findingsIn(evaluations: readonly Evaluation[]): Finding[] {
  return findingsOf(withoutSymptoms(merge(evaluations.flatMap(({ sightings }) => sightings)))).map(
    ({ finding }) => finding,
  );
}

function skipsIn(evaluations: readonly Evaluation[]): number {
  return new Set(evaluations.flatMap(({ skipped }) => skipped.map(({ file, reason }) => file + reason))).size;
}
