import { debuglog } from "node:util";
import type { Fix } from "../rules/rule.ts";
import { applyEdits, type Edit } from "../source/edit.ts";
import { groupBy } from "../source/group.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import type { SourceFile } from "../source/source-file.ts";
import { overlay, type Workspace } from "../source/workspace.ts";
import { changedObjects } from "../changes/changed-objects.ts";
import { changedStatements } from "../changes/changed-statements.ts";
import type { Effects } from "../changes/effects.ts";
import type { Evaluation, Job } from "./evaluation.ts";
import type { Finding } from "./finding.ts";
import { findingsOf, namespaceOf } from "./locate.ts";
import { matchFindings } from "./match.ts";
import { hashiCorpParsesChange, isHclPath } from "./second-opinion.ts";
import type { MergedFinding, RawFinding } from "./raw-finding.ts";
import { ALONE, type Team } from "./team.ts";
import { type Outweighs, partByDoubt } from "./triage.ts";
import { recallOrEvaluate, type Run } from "./runs.ts";
import { Versions } from "./versions.ts";

const debug = debuglog("preapply");

const editedFiles = memoizeWeakly(applyEdits);

/** The edits of one fix or of several, with what is claimed for them. */
export interface FixProposal {
  readonly edits: readonly Edit[];
  readonly mends: readonly Finding[];
  readonly safety: Fix["safety"];
}

export interface Refusal {
  readonly objection: string;
  /** The findings whose fixes are plainly to blame, where that can be told. */
  readonly culprits?: readonly Finding[];
}

/** Tries edits in memory, evaluating again everything that reads the edited files. The configuration has no say here. */
export class Verifier {
  readonly #workspace: Workspace;
  readonly #evaluations: readonly Evaluation[];
  readonly #trials: Versions<Evaluation>;
  readonly #outweighs: Outweighs;
  /** Only the last few of each job, which serve while a batch is split around it. */
  readonly #batchTrials = new Versions<Evaluation>();

  /** `trials` outlives it, so that a later push does not pay again for the fixes of findings that still stand. */
  constructor(
    workspace: Workspace,
    evaluations: readonly Evaluation[],
    trials: Versions<Evaluation>,
    outweighs: Outweighs,
  ) {
    this.#outweighs = outweighs;
    this.#trials = trials;
    this.#workspace = workspace;
    this.#evaluations = evaluations;
  }

  /** The fixes that the rules propose, by the fingerprint of their finding. */
  candidates(): Map<string, readonly Fix[]> {
    const { standing } = partByDoubt(this.#evaluations, this.#outweighs);
    return new Map(findingsOf(standing).map(({ finding, raw }) => [finding.fingerprint, raw.fixes]));
  }

  /** What trying the edits would take. */
  effortOf(edits: readonly Edit[]): number {
    return this.#readersOf(edits).reduce((sum, { effort }) => sum + effort, 0);
  }

  /** Makes the trials of several fixes ahead of their judging, which a team can do side by side. */
  async rehearse(proposals: readonly FixProposal[], team: Team): Promise<void> {
    const effort = new Map(this.#evaluations.map(({ job, effort }) => [job, effort]));
    const all = proposals.flatMap((proposal) => [...this.#runsAfter(proposal), ...this.#runsBefore(proposal)]);
    const runs = [...new Map(all.map((run) => [run.key, run])).values()];
    // The longest first, so that the threads end together.
    runs.sort((a, b) => (effort.get(b.job) ?? 0) - (effort.get(a.job) ?? 0));
    const parsing = team.leads ? proposals.map(({ edits }) => this.#unparsable(edits)) : [];
    await Promise.all([...parsing, recallOrEvaluate(runs, this.#trials, team)]);
  }

  /** Why the edits are no fix for the findings, or else what they do besides. */
  async judge(proposal: FixProposal): Promise<Refusal | Effects> {
    const verdict = await this.#verdictOn(proposal);
    if ("objection" in verdict) debug("refused a fix for %s: %j", proposal.mends[0]?.rule, verdict.objection);
    return verdict;
  }

  async #verdictOn(proposal: FixProposal): Promise<Refusal | Effects> {
    const { edits, mends } = proposal;
    if (!editedFiles(edits)) return { objection: "its edits overlap" };

    const before = this.#readersOf(edits);
    const memory = mends.length > 1 ? this.#batchTrials : this.#trials;
    // HashiCorp's parser answers from its thread while this one evaluates.
    const [unparsable, after] = await Promise.all([
      this.#unparsable(edits),
      recallOrEvaluate(this.#runsAfter(proposal), memory, ALONE),
    ]);

    const [old, now] = [partByDoubt(before, this.#outweighs), partByDoubt(after, this.#outweighs)];
    const { added, removed } = matchFindings(findingsIn(old.standing), findingsIn(now.standing));
    const caused = added.filter(({ severity }) => severity !== "note");
    const [first] = caused;
    if (first)
      return {
        objection: `it causes ${first.rule} at ${first.file}:${first.line}`,
        culprits: soleNeighbours(caused, mends),
      };
    const gone = new Set(removed.flatMap(faultKeysOf));
    // To put a fault in doubt is not to mend it.
    const doubted = matchFindings(findingsIn(old.withheld), findingsIn(now.withheld)).added;
    for (const key of doubted.flatMap(faultKeysOf)) gone.delete(key);
    const remaining = mends.filter((finding) => !faultKeysOf(finding).some((key) => gone.has(key)));
    if (remaining.length > 0) return { objection: "the finding remains", culprits: remaining };
    if (skipsIn(after) > skipsIn(before)) return { objection: "it hides code from evaluation" };
    if (unparsable) return { objection: `${unparsable.path} no longer parses` };
    return this.#effectsOf(proposal, after);
  }

  async #effectsOf(proposal: FixProposal, after: readonly Evaluation[]): Promise<Refusal | Effects> {
    const { edits, mends, safety } = proposal;
    const originals = await recallOrEvaluate(this.#runsBefore(proposal), this.#trials, ALONE);
    const snapshots = new Map(originals.map(({ job, snapshot }) => [job.key, snapshot]));
    const deploysToday = mends.some(({ stage }) => stage === "silent");
    const changes = this.#readersOf(edits).flatMap(({ job, rawFindings, snapshot }, index) => {
      const [old, now] = [snapshots.get(job.key) ?? snapshot, after[index]?.snapshot];
      if (!old.statements || !now?.statements) return [];
      const changed = changedObjects(old, now, deploysToday ? [] : rawFindings.filter(isFailure));
      return { job, changed, ...changedStatements(old.statements, now.statements) };
    });

    // An unsafe fix may set out to take a grant away. No fix may lift a ban, or drop a statement by accident.
    const lost = changes.flatMap(({ lost }) => lost).find((effect) => effect === "Deny" || safety === "safe");
    if (lost) return { objection: `it loses a statement with the effect ${lost}` };
    // A module alone has placeholders where its callers have values.
    const deployed = changes.filter(({ job }) => job.isDeployed);
    return {
      changed: [...new Set(changes.flatMap(({ changed }) => changed))],
      grants: (deployed.some(({ grants }) => grants.length > 0) ? deployed : changes).flatMap(({ grants }) => grants),
      gainsStatement: changes.some(({ gainsStatement }) => gainsStatement),
    };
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

  readonly #workspaceWith = memoizeWeakly((edits: readonly Edit[]) =>
    overlay(this.#workspace, editedFiles(edits) ?? []),
  );

  /** Only for what the check has not kept. */
  #runsBefore({ edits, safety }: FixProposal): Run[] {
    return this.#readersOf(edits).flatMap(({ job, snapshot }) => {
      const properties = needsProperties(safety, job);
      const wanted = { findings: false, statements: true, properties };
      const run = { key: `${job.key} ${properties}`, job, workspace: this.#workspace, wanted };
      return properties || !snapshot.statements ? run : [];
    });
  }

  #runsAfter({ edits, mends, safety }: FixProposal): Run[] {
    const workspace = this.#workspaceWith(edits);
    const change = mends.length > 1 ? "batch" : JSON.stringify(edits.map(({ span, text }) => [span.start, text]));
    return this.#readersOf(edits).map(({ job }) => {
      const properties = needsProperties(safety, job);
      const wanted = { findings: true, statements: true, properties };
      return { key: `${job.key} ${properties} ${change}`, job, workspace, wanted };
    });
  }
}

/** A module that has callers deploys only through them. */
function needsProperties(safety: Fix["safety"], { isDeployed }: Job): boolean {
  return safety === "safe" && isDeployed;
}

function findingsIn(rawFindings: readonly MergedFinding[]): Finding[] {
  return findingsOf(rawFindings).map(({ finding }) => finding);
}

function faultKeysOf({ file, keys }: Finding): string[] {
  return keys.map((key) => key + namespaceOf(file));
}

/** Those of the `mended` that are the only one at the address of a new finding. */
function soleNeighbours(caused: readonly Finding[], mended: readonly Finding[]): Finding[] {
  const placeOf = ({ file, address }: Finding): string => `${namespaceOf(file)} ${address}`;
  const byPlace = groupBy(mended, (finding) => [placeOf(finding)]);
  return caused.flatMap((finding) => {
    const neighbours = byPlace.get(placeOf(finding));
    return neighbours?.length === 1 ? neighbours : [];
  });
}

function isFailure({ stage, severity }: RawFinding): boolean {
  return stage !== "silent" && severity !== "note";
}

function skipsIn(evaluations: readonly Evaluation[]): number {
  return new Set(evaluations.flatMap(({ skipped }) => skipped.map(({ file, reason }) => file + reason))).size;
}
