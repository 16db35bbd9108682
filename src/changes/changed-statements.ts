import { KINDS } from "../aws/kinds.ts";
import { differencesBetween, type GrantDifference } from "../aws/permissions/compare.ts";
import { readDocument } from "../aws/permissions/grant.ts";
import type { Json, RenderedPolicy } from "../aws/render.ts";
import { groupBy } from "../source/group.ts";
import type { PolicyViews } from "./policy-views.ts";

export interface GrantChange extends GrantDifference, Pick<RenderedPolicy, "attachedTo" | "kind"> {}

/** What a fix does to the statements of one target's policies. */
export interface StatementChanges {
  /** What the policies say only after it, without sensitive values. */
  readonly grants: readonly GrantChange[];
  /** The effects of the statements that are gone, and not merely mended or moved. */
  readonly lost: readonly GrantChange["effect"][];
  /** It brings a statement into a policy, as when another no longer overrides it. */
  readonly gainsStatement: boolean;
}

export function changedStatements(old: readonly PolicyViews[], now: readonly PolicyViews[]): StatementChanges {
  const [before, after] = [old.flatMap(({ whole }) => whole), now.flatMap(({ whole }) => whole)];
  const changes = grantChanges(before, after);
  if (changes.length === 0) return { grants: [], lost: [], gainsStatement: false };

  const added = changes.filter(({ change }) => change === "added");
  const printable = grantChanges(
    old.flatMap(({ printable }) => printable),
    now.flatMap(({ printable }) => printable),
  );
  const livesOn = ({ effect, actions }: GrantChange): boolean =>
    added.some((other) => other.effect === effect && other.actions.some((action) => actions.includes(action)));
  // A document that could not be followed to its resource is not lost by being followed now.
  const remains = new Set(after.map(({ address }) => address));
  const placed = before.filter(({ kind, address }) => kind !== "unplaced" || remains.has(address));
  const shorter = subjectsWithFewer(placed, after, 0);
  const longer = subjectsWithFewer(after, before, Infinity);
  return {
    grants: printable.filter(({ change }) => change === "added"),
    lost: changes
      .filter(
        (grant) => grant.change === "removed" && shorter.has(subjectOf(grant)) && !isEmpty(grant) && !livesOn(grant),
      )
      .map(({ effect }) => effect),
    gainsStatement: added.some((grant) => longer.has(subjectOf(grant))),
  };
}

function grantChanges(before: readonly RenderedPolicy[], after: readonly RenderedPolicy[]): GrantChange[] {
  const bySubject = (policies: readonly RenderedPolicy[]) => groupBy(policies, (policy) => [subjectOf(policy)]);
  const [old, now] = [bySubject(before), bySubject(after)];
  return [...new Map([...old, ...now])].flatMap(([key, [{ attachedTo, kind }]]) => {
    const [was = [], is = []] = [old, now].map((side) =>
      side.get(key)?.map(({ scenario, document }) => ({ scenario, reading: readDocument(document) })),
    );
    const differences = JSON.stringify(was) === JSON.stringify(is) ? [] : differencesBetween(was, is);
    return differences.flatMap((each) => (each.change === "unknown" ? [] : { ...each, attachedTo, kind }));
  });
}

function subjectOf({ attachedTo, kind }: RenderedPolicy | GrantChange): string {
  return `${kind} ${attachedTo}`;
}

/** A statement that lacks whom or what it is about has no effect to lose. */
function isEmpty({ kind, principals, resources }: GrantChange): boolean {
  const { principal, resource } = KINDS[kind];
  return (
    (principal?.is === "required" && principals.length === 0) ||
    (!!resource && resource.is !== "forbidden" && resources.length === 0)
  );
}

/** The subjects of those policies that have fewer statements among `others`. One that is not there has `otherwise`. */
function subjectsWithFewer(
  policies: readonly RenderedPolicy[],
  others: readonly RenderedPolicy[],
  otherwise: number,
): Set<string> {
  const byAddress = groupBy(others, ({ address }) => [address]);
  const shrinks = ({ address, scenario, document }: RenderedPolicy): boolean => {
    const variants = byAddress.get(address) ?? [];
    const alike = variants.filter((other) => other.scenario.join() === scenario.join());
    const counts = (alike.length > 0 ? alike : variants).map((other) => countStatements(other.document) ?? Infinity);
    return (counts.length > 0 ? Math.max(...counts) : otherwise) < (countStatements(document) ?? 0);
  };
  return new Set(policies.filter(shrinks).map(subjectOf));
}

/** Nothing if the document is too misshapen to tell. */
function countStatements(document: Json): number | undefined {
  const statements = isObject(document) ? document.Statement : undefined;
  if (isObject(statements)) return 1;
  return Array.isArray(statements) && !statements.some(Array.isArray) ? statements.length : undefined;
}

function isObject(json: Json | undefined): json is Readonly<Record<string, Json>> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}
