import { type PermissionChange, permissionChanges } from "../aws/permissions.ts";
import type { RenderedPolicy } from "../aws/render.ts";
import { redactChange } from "../changes/redact.ts";
import { isWithin } from "../source/paths.ts";
import { withDirectories } from "../source/renames.ts";
import type { Renames, Workspace } from "../source/workspace.ts";
import { BlindSpots } from "./blind-spots.ts";
import { DEFAULT_CONFIG } from "./config.ts";
import type { Tally } from "./coverage.ts";
import type { CheckOptions, Engine } from "./engine.ts";
import type { EvaluationResult } from "./evaluation.ts";
import type { Finding, Suppressed, Withheld } from "./finding.ts";
import { type Omissions, omissionsOf } from "./omissions.ts";
import { redactorFor } from "./secrets/redact.ts";
import { Secrets } from "./secrets/secrets.ts";

export interface Change {
  /** The merge base. */
  readonly base: Workspace;
  readonly baseCommit?: string;
  readonly head: Workspace;
  readonly renames: Renames;
  /** The files that it adds, modifies or deletes. */
  readonly changed: ReadonlySet<string>;
}

/** What a change does. Plain data. */
export interface Comparison extends Omissions {
  /** With their fixes. */
  readonly introduced: readonly Finding[];
  /** Introduced too, but kept back by an assumption. */
  readonly withheld: readonly Withheld[];
  /** At the head, but already there at the base. */
  readonly existing: readonly Finding[];
  /** The same for those that are withheld. */
  readonly stillWithheld: readonly Finding[];
  /** At the base, and seen to be gone from the head. */
  readonly resolved: readonly Finding[];
  /** Silenced by a comment that the change adds. */
  readonly newlySuppressed: readonly Suppressed[];
  readonly permissions: readonly PermissionChange[];
  /** The roots, units and templates with policies that one side could not evaluate. */
  readonly uncompared: readonly string[];
  /** Files in which a finding that is no longer made may only be hidden. */
  readonly obscured: readonly string[];
  readonly coverage: readonly Tally[];
}

export async function checkChange(
  engine: Engine,
  change: Change,
  options: Omit<CheckOptions, "baseline"> = {},
): Promise<Comparison> {
  return (await analyseChange(engine, change, options)).comparison;
}

/** The same with the head's secrets, which are not plain data. */
export async function analyseChange(
  engine: Engine,
  change: Change,
  options: Omit<CheckOptions, "baseline">,
): Promise<{ comparison: Comparison; secrets: Secrets }> {
  const { renames } = change;
  const baseline = await engine.baseline({ workspace: change.base, renames }, options);
  const head = await engine.check(change.head, { ...options, baseline });
  const blind = new BlindSpots(baseline, head.evaluations, change);
  const before = policiesOf(baseline.evaluations, baseline.paths, blind);
  const after = policiesOf(head.evaluations, baseline.paths, blind);
  const formerSecrets = new Secrets(change.base, baseline.evaluations, engine.registry);
  const obscured = blind.files();
  const comparison: Comparison = {
    introduced: head.findings,
    withheld: head.withheld,
    existing: head.existing,
    stillWithheld: head.stillWithheld,
    resolved: head.gone.map(({ finding }) => finding).filter(({ file }) => !obscured.has(renames.get(file) ?? file)),
    newlySuppressed: head.suppressed,
    permissions: permissionChanges(movedAlong(before.seen, after.seen, renames), after.seen).map((permission) =>
      redactChange(redactChange(permission, redactorFor(formerSecrets)), redactorFor(head.secrets)),
    ),
    uncompared: [...new Set([...before.hidden, ...after.hidden].map(({ deployment }) => deployment))],
    obscured: [...obscured],
    ...omissionsOf(change, baseline, head, { skipped: blind.lostTargets(), config: options.config ?? DEFAULT_CONFIG }),
    coverage: head.coverage,
  };
  return { comparison, secrets: head.secrets };
}

/** The policies that are written or deployed in the paths. They are not redacted. */
export function policiesIn({ target, snapshot }: EvaluationResult, paths: readonly string[]): RenderedPolicy[] {
  return snapshot.policies.filter(({ file }) =>
    paths.some((path) => isWithin(path, file) || isWithin(path, target.path)),
  );
}

function policiesOf(
  evaluations: readonly EvaluationResult[],
  paths: readonly string[],
  blind: BlindSpots,
): Record<"seen" | "hidden", RenderedPolicy[]> {
  const policies = { seen: new Array<RenderedPolicy>(), hidden: new Array<RenderedPolicy>() };
  for (const evaluation of evaluations)
    for (const policy of policiesIn(evaluation, paths))
      policies[blind.hides(evaluation.target.path, policy.address) ? "hidden" : "seen"].push(policy);
  return policies;
}

/** The base's policies under the names that their templates and modules have at the head. */
function movedAlong(
  base: readonly RenderedPolicy[],
  head: readonly RenderedPolicy[],
  renames: Renames,
): RenderedPolicy[] {
  const moves = withDirectories(renames);
  for (const { deployment } of head) moves.delete(deployment);
  return base.map((policy) => ({ ...policy, deployment: moves.get(policy.deployment) ?? policy.deployment }));
}
