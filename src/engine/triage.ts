import { assumptionOf, type Doubt } from "../project/doubt.ts";
import { graded } from "../rules/certainty.ts";
import { isWithin } from "../source/paths.ts";
import { type Config, DEFAULT_CONFIG, ignoredBy } from "./config.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Skipped } from "./finding.ts";
import { findingsOf, type Located } from "./locate.ts";
import { merge, type MergedSighting, placeKey, type Sighting, withoutSymptoms } from "./sighting.ts";
import { suppressionOf } from "./suppression.ts";

/** Whether there is proof against a doubt that was raised in a target. */
export type Outweighs = (doubt: Doubt, target: string) => boolean;

export interface TriageOptions {
  readonly config: Config;
  readonly paths: readonly string[];
  readonly outweighs: Outweighs;
}

/** What becomes of all that the evaluations found. */
export interface Triage {
  readonly reported: readonly Located[];
  readonly withheld: readonly Located[];
  /** Silenced by a `preapply-ignore` comment. */
  readonly suppressed: readonly Located[];
  readonly skipped: readonly Skipped[];
}

export function triage(evaluations: readonly Evaluation[], { config, paths, outweighs }: TriageOptions): Triage {
  const isIgnored = ignoredBy(config);
  const isInPaths = ({ file }: { file: string }): boolean => paths.some((path) => isWithin(path, file));
  const wanted = (sightings: readonly MergedSighting[]): Located[] =>
    findingsOf(sightings).filter(
      ({ finding }) =>
        config.rules[finding.rule] !== "off" && !isIgnored(finding.file) && [finding, ...finding.trace].some(isInPaths),
    );

  const parted = partByDoubt(evaluations, outweighs, config);
  const standing = wanted(parted.standing);
  const skipped = evaluations.flatMap(({ job, skipped }) =>
    skipped
      .filter(({ doubt }) => !doubt || !outweighs(doubt, job.path))
      .filter((skip) => !isIgnored(skip.file) && (isInPaths(skip) || isInPaths({ file: job.path }))),
  );
  return {
    reported: standing.filter(({ sighting }) => !suppressionOf(sighting)),
    withheld: wanted(parted.withheld).filter(({ sighting }) => !suppressionOf(sighting)),
    suppressed: standing.filter(({ sighting }) => suppressionOf(sighting)),
    skipped: [...new Map(skipped.map(({ file, reason }) => [`${file}\n${reason}`, { file, reason }])).values()],
  };
}

/** A fault stands if any of its sightings is free of doubt. */
export function partByDoubt(
  evaluations: readonly Evaluation[],
  outweighs: Outweighs,
  config = DEFAULT_CONFIG,
): Record<"standing" | "withheld", MergedSighting[]> {
  const weighed = evaluations.flatMap(({ job, sightings }) =>
    sightings.map((sighting) => weigh(sighting, (doubt) => !outweighs(doubt, job.path), config)),
  );
  const certain = merge(weighed.filter(({ doubts }) => doubts.length === 0));
  const places = new Set(certain.map(placeKey));
  const doubted = merge(weighed.filter((sighting) => !places.has(placeKey(sighting))));
  return { standing: withoutSymptoms(certain), withheld: withoutSymptoms(doubted, [...certain, ...doubted]) };
}

/** The sighting as it is to be told, with only the doubts that withhold it. */
function weigh(sighting: Sighting, stands: (doubt: Doubt) => boolean, config: Config): Sighting {
  const doubts = sighting.doubts.filter(stands);
  const isSoftened = sighting.severity === "error" && doubts.some((doubt) => assumptionOf(doubt).softens);
  const { severity, title } = isSoftened ? graded("warning", sighting.title) : sighting;
  const chosen = config.rules[sighting.rule.id];
  const hint =
    suppressionOf(sighting) === ""
      ? " To silence this, give the `preapply-ignore` comment a reason after a colon."
      : "";
  return {
    ...sighting,
    doubts: doubts.filter((doubt) => !assumptionOf(doubt).softens),
    title,
    severity: chosen !== undefined && chosen !== "off" ? chosen : severity,
    message: sighting.message + hint,
  };
}
