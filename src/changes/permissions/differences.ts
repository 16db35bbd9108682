import { managedPolicyRisk } from "../../aws/catalogue/managed-policies.ts";
import {
  type Choices,
  type Difference,
  differencesBetween,
  type GrantDifference,
} from "../../aws/permissions/compare.ts";
import { type Grant, readDocument, type Reading } from "../../aws/permissions/grant.ts";
import { accountsIn, type Risk, riskOfAbility, riskOfAdmission } from "../../aws/permissions/risks.ts";
import type { SourceLine } from "../../aws/render.ts";
import { groupBy } from "../../source/group.ts";
import type { Holding, Source } from "./holding.ts";

/** A difference in what one principal has. Its line is in the head, or in the base for what is gone. */
export type PrincipalDifference = Difference &
  SourceLine &
  Pick<Holding, "kind" | "via"> & { readonly scenarios: readonly Choices[]; readonly risk?: Risk };

/** These add up to what an identity may do, so a statement can move between them. */
const ABILITIES: readonly string[] = ["inline", "managed", "permission-set"];
/** These allow nothing by themselves. They bound what other policies allow. */
const GUARDS: readonly string[] = ["boundary", "scp", "rcp", "vpc-endpoint"];

/** What is known of the deployment around a principal. */
export interface DeploymentFacts {
  readonly isOwnAccount: (account: string) => boolean;
  readonly isOnOneSide: (source: Source) => boolean;
}

export function differencesOfPrincipal(
  base: readonly Holding[],
  head: readonly Holding[],
  { isOwnAccount, isOnOneSide }: DeploymentFacts,
): PrincipalDifference[] {
  const facetOf = ({ kind }: Holding): string[] => [ABILITIES.includes(kind) ? "abilities" : kind];
  const [before, after] = [groupBy(base, facetOf), groupBy(head, facetOf)];
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((facet) => {
    const [old = [], now = []] = [before.get(facet), after.get(facet)];
    // The statements of a boundary that comes or goes are neither gains nor losses.
    const readsBoundary = [old, now].every((side) => side.some(({ document }) => document !== undefined));
    const stated = (holding: Holding) => ({ ...holding, reading: readingOf(holding, readsBoundary) });
    const [was, is] = [old.map(stated), now.map(stated)];
    return differencesBetween(was, is).flatMap((difference) => {
      const [side, other] = difference.change === "removed" ? [was, is] : [is, was];
      const holding = holdingOf(difference, side, other) ?? other[0];
      if (!holding) return [];
      const { kind, via } = holding;
      const risk = difference.change === "unknown" ? undefined : riskOf(difference, kind, isOwnAccount);
      return { ...difference, kind, via, risk, ...lineOf(difference, holding, other, isOnOneSide) };
    });
  });
}

type Read = Holding & { readonly reading: Reading };

function readingOf({ kind, document, attachment, isOptional, conditions }: Holding, readsBoundary: boolean): Reading {
  const effect = kind === "boundary" ? "Deny" : "Allow";
  const named: Grant = { effect, principals: [], actions: [], resources: [], conditions: [], attachment };
  const isRead = document !== undefined && (kind !== "boundary" || readsBoundary);
  const { grants, unread } = isRead ? readDocument(document) : { grants: [named], unread: [] };
  return {
    grants: grants.map((grant) => ({
      ...grant,
      conditions: [...grant.conditions, ...conditions],
      ...(isOptional && { isOptional }),
    })),
    unread,
  };
}

/** The holding that a difference comes from. Of several, one that the other side lacks. */
function holdingOf(difference: Difference, side: readonly Read[], other: readonly Read[]): Read | undefined {
  const unchanged = new Set(other.map(({ reading }) => JSON.stringify(reading)));
  const says = ({ reading: { grants, unread } }: Read): boolean =>
    difference.change === "unknown"
      ? unread.length > 0
      : grants.some(
          ({ effect, actions, attachment }) =>
            effect === difference.effect &&
            attachment?.name === difference.attachment?.name &&
            (attachment ?? actions.some((action) => difference.actions.includes(action))),
        );
  const candidates = side.filter(says);
  return candidates.find(({ reading }) => !unchanged.has(JSON.stringify(reading))) ?? candidates[0];
}

/** The changed line: a link that one side lacks to a policy that both have, or else a string that the other side lacks. */
function lineOf(
  difference: Difference,
  { sources, lines }: Holding,
  other: readonly Holding[],
  isOnOneSide: (source: Source) => boolean,
): SourceLine {
  const changed = sources.filter(isOnOneSide);
  const link = changed.every(({ names }) => names !== undefined) ? changed.at(-1) : undefined;

  const { actions = [], principals = [], resources = [], conditions = [] } = "actions" in difference ? difference : {};
  const texts = [...actions, ...resources, ...principals.map((principal) => principal.replace(/^\w+ /, ""))];
  const values = conditions.flatMap((condition) => condition.replace(/^.*? = /, "").split(" or "));
  const written = [...texts, ...values].flatMap((text) =>
    // An account is named by its id, however the policy spells it.
    [...(lines?.keys() ?? [])].filter((each) => each === text || accountsIn(each).join() === text),
  );
  const fresh = written.find((text) => !other.some((holding) => holding.lines?.has(text))) ?? written[0];
  const { file, line } = link ?? lines?.get(fresh ?? "") ?? sources.at(-1) ?? sources[0];
  return { file, line };
}

function riskOf(
  difference: GrantDifference,
  kind: string,
  isOwnAccount: (account: string) => boolean,
): Risk | undefined {
  const { change, effect, attachment, principals } = difference;
  if ((change === "added") !== (effect === "Allow")) return undefined;
  if (effect === "Deny") return "guard-removed";
  if (attachment) return attachment.is === "AWS managed policy" ? managedPolicyRisk(attachment.name) : undefined;
  if (kind === "boundary") return riskOfAbility(difference);
  if (GUARDS.includes(kind)) return undefined;
  return principals.length > 0 ? riskOfAdmission(difference, isOwnAccount) : riskOfAbility(difference);
}
