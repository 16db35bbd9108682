import { groupBy } from "../source/group.ts";
import type { PolicyKind } from "./kinds.ts";
import { actionsWithin, difference } from "./permissions/difference.ts";
import { type Grant, readDocument, type Reading } from "./permissions/grant.ts";
import type { RenderedPolicy } from "./render.ts";

interface Change {
  readonly deployment: string;
  /** The identity, resource or managed policy whose permissions these are. */
  readonly attachedTo: string;
  readonly kind: PolicyKind;
  /** Where a policy of it is: in the head, or in the base if it is gone. */
  readonly file: string;
  readonly line: number;
  /** The scenarios in which the change is made. Empty if it is made in all. */
  readonly scenarios: readonly (readonly string[])[];
}

/** Something that the policies now say, or no longer say. An added `Deny` takes access away, and a removed one gives it. */
export interface GrantChange extends Change, Grant {
  readonly change: "added" | "removed";
  /** Actions within the wildcards of `actions` that both sides have. */
  readonly apartFrom: readonly string[];
}

/** A document or a statement that cannot be read has changed, so anything may have. */
export interface UnknownChange extends Change {
  readonly change: "unknown";
}

export type PermissionChange = GrantChange | UnknownChange;

type Difference = Omit<GrantChange, keyof Change> | Omit<UnknownChange, keyof Change>;

/** What changes in who may do what. Rewriting, reordering, splitting or renaming statements and policies changes nothing. */
export function permissionChanges(
  base: readonly RenderedPolicy[],
  head: readonly RenderedPolicy[],
): PermissionChange[] {
  const holderOf = ({ deployment, attachedTo, kind }: RenderedPolicy): string[] => [
    JSON.stringify([deployment, attachedTo, kind]),
  ];
  const [before, after] = [groupBy(base, holderOf), groupBy(head, holderOf)];
  return [...new Map([...before, ...after])].flatMap(([holder, [{ deployment, attachedTo, kind, file, line }]]) =>
    changesOfHolder(before.get(holder) ?? [], after.get(holder) ?? []).map((change) => ({
      deployment,
      attachedTo,
      kind,
      file,
      line,
      ...change,
    })),
  );
}

function changesOfHolder(
  base: readonly RenderedPolicy[],
  head: readonly RenderedPolicy[],
): (Difference & Pick<Change, "scenarios">)[] {
  const said = (policies: readonly RenderedPolicy[]): string =>
    JSON.stringify(policies.map(({ scenario, document }) => [scenario, document]));
  if (said(base) === said(head)) return [];
  const scenarios = narrowest([...base, ...head].map(({ scenario }) => scenario));
  const found = scenarios.flatMap((scenario) =>
    differences(readingIn(base, scenario), readingIn(head, scenario)).map((change) => ({ change, scenario })),
  );
  return Array.from(groupBy(found, ({ change }) => [JSON.stringify(change)]).values(), (group) => ({
    ...group[0].change,
    scenarios:
      group.length === scenarios.length && isUnconditional(scenarios) ? [] : group.map(({ scenario }) => scenario),
  }));
}

/** A lone scenario is a condition for the policy to exist at all. Several are its ways to turn out. */
function isUnconditional(scenarios: readonly (readonly string[])[]): boolean {
  return scenarios.length > 1 || scenarios[0]?.length === 0;
}

function implies(scenario: readonly string[], wider: readonly string[]): boolean {
  return wider.every((choice) => scenario.includes(choice));
}

/** The scenarios that no other one narrows. */
function narrowest(all: readonly (readonly string[])[]): (readonly string[])[] {
  const distinct = [...new Map(all.map((scenario) => [JSON.stringify(scenario.toSorted()), scenario])).values()];
  return distinct.filter(
    (scenario) => !distinct.some((other) => other.length > scenario.length && implies(other, scenario)),
  );
}

function readingIn(policies: readonly RenderedPolicy[], scenario: readonly string[]): Reading {
  const readings = policies
    .filter((policy) => implies(scenario, policy.scenario))
    .map(({ document }) => readDocument(document));
  return { grants: readings.flatMap(({ grants }) => grants), unread: readings.flatMap(({ unread }) => unread) };
}

function differences(base: Reading, head: Reading): Difference[] {
  const hides = (side: Reading, other: Reading): boolean => side.unread.some((text) => !other.unread.includes(text));
  // What one side seems to lack may be in the part of it that cannot be read.
  const onlyIn = (side: Reading, other: Reading, change: GrantChange["change"]): Difference[] =>
    hides(other, side)
      ? []
      : difference(side.grants, other.grants).map((grant) => ({
          change,
          ...grant,
          apartFrom: actionsWithin(grant, other.grants),
        }));
  const unknown: Difference[] = hides(base, head) || hides(head, base) ? [{ change: "unknown" }] : [];
  return [...onlyIn(head, base, "added"), ...onlyIn(base, head, "removed"), ...unknown];
}
