import { debuglog } from "node:util";
import { applyEdits, type Edit } from "../source/edit.ts";
import type { SourceFile } from "../source/source-file.ts";
import { overlay, type Workspace } from "../source/workspace.ts";
import { evaluateJob, type Evaluation } from "./evaluation.ts";
import type { Finding } from "./finding.ts";
import { findingsOf } from "./locate.ts";
import { isSameFault, matchFindings } from "./match.ts";
import { hashiCorpParsesChange, isHclPath } from "./second-opinion.ts";
import { merge, withoutSymptoms } from "./sighting.ts";
import type { Versions } from "./versions.ts";

const debug = debuglog("preapply");

/** Tries edits in memory, evaluating again everything that reads the edited files. The configuration has no say here. */
export class Verifier {
  /** That of all its trials so far. */
  effort = 0;
  readonly #workspace: Workspace;
  readonly #evaluations: readonly Evaluation[];
  readonly #trials: Versions<Evaluation>;

  /** `trials` outlives it, so that a later push does not pay again for the fixes of findings that still stand. */
  constructor(workspace: Workspace, evaluations: readonly Evaluation[], trials: Versions<Evaluation>) {
    this.#trials = trials;
    this.#workspace = workspace;
    this.#evaluations = evaluations;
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
    const files = applyEdits(edits);
    if (!files) return "its edits overlap";

    const before = this.#evaluations.filter(({ reads }) => files.some((file) => reads.includes(file)));
    // HashiCorp's parser answers from its thread while this one evaluates.
    const [unparsable, after] = await Promise.all([this.#unparsable(files), this.#evaluateAgain(before, files, edits)]);

    const { added, removed } = matchFindings(findingsIn(before), findingsIn(after));
    const caused = added.find(({ severity }) => severity !== "note");
    if (caused) return `it causes ${caused.rule} at ${caused.file}:${caused.line}: ${caused.message}`;
    if (!mended.every((finding) => removed.some((gone) => isSameFault(gone, finding)))) return "the finding remains";
    if (skipsIn(after) > skipsIn(before)) return "it hides code from evaluation";
    return unparsable && `${unparsable.path} no longer parses`;
  }

  async #unparsable(files: readonly SourceFile[]): Promise<SourceFile | undefined> {
    const inHcl = files.filter(({ path }) => isHclPath(path));
    const verdicts = await Promise.all(
      inHcl.map((file) => hashiCorpParsesChange(this.#workspace.read(file.path), file)),
    );
    return inHcl.find((_, index) => !verdicts[index]);
  }

  async #evaluateAgain(
    before: readonly Evaluation[],
    files: readonly SourceFile[],
    edits: readonly Edit[],
  ): Promise<Evaluation[]> {
    const edited = overlay(this.#workspace, files);
    const after: Evaluation[] = [];
    for (const { job } of before) {
      const key = JSON.stringify([job.key, edits.map(({ span, text }) => [span.start, text])]);
      let trial = this.#trials.find(key, ({ reads }) => reads.holdIn(edited));
      if (!trial) {
        trial = this.#trials.add(key, await evaluateJob(job, edited));
        this.effort += trial.effort;
      }
      after.push(trial);
    }
    return after;
  }
}

function findingsIn(evaluations: readonly Evaluation[]): Finding[] {
  return findingsOf(withoutSymptoms(merge(evaluations.flatMap(({ sightings }) => sightings)))).map(
    ({ finding }) => finding,
  );
}

function skipsIn(evaluations: readonly Evaluation[]): number {
  return new Set(evaluations.flatMap(({ skipped }) => skipped.map(({ file, reason }) => file + reason))).size;
}
