import { type Choices, implies, narrowest } from "../../aws/permissions/compare.ts";
import { accountsIn, type Risk, RISKS } from "../../aws/permissions/risks.ts";
import { Address } from "../../resources/address.ts";
import { groupBy } from "../../source/group.ts";
import { withoutKeys } from "../../values/sink.ts";
import type { Access } from "./access.ts";
import { differencesOfPrincipal, type PrincipalDifference } from "./differences.ts";
import { changedDefaults, followed, type Naming, namings } from "./follow.ts";
import type { Holding, HoldingSource } from "./holding.ts";
import type { Principal } from "./principals.ts";

interface Whose {
  readonly deployment: string;
  /** The id of the principal. */
  readonly attachedTo: string;
  readonly principal: Omit<Principal, "id"> & { readonly state?: "new" | "imported" | "removed" };
}

interface Where {
  /** How many environments the deployment has, and those in which the change is made unless that is all. */
  readonly environments: number;
  readonly only: readonly string[];
  /** Each of those together with each set of its tests. */
  readonly scenarios: readonly Choices[];
}

/** Something that a principal gains or loses. */
export type PermissionChange = PrincipalDifference & Whose & Where;

/** The environments of one target, on each side of a change. */
export interface Sides {
  readonly base: readonly Access[];
  readonly head: readonly Access[];
}

/** What changes in who may do what. Rewriting, splitting, moving or renaming statements and policies changes nothing. */
export function permissionChanges(targets: readonly Sides[]): PermissionChange[] {
  const pairs = targets.flatMap(pairsIn);
  const counts = groupBy(pairs, ({ base, head }) => [(head ?? base)?.deployment]);
  const found = pairs.flatMap(({ environment, base, head }) =>
    base === head ? [] : changesIn(base, head).map((change) => ({ change, environment })),
  );
  const alike = groupBy(found, ({ change }) => [JSON.stringify({ ...change, file: "", line: 0 })]);
  return Array.from(alike.values(), (group) => {
    const { change } = group[0];
    const environments = counts.get(change.deployment)?.length ?? 1;
    const only = group.length === environments ? [] : group.map(({ environment }) => environment);
    const orAlways = (all: readonly Choices[]): readonly Choices[] => (all.length > 0 ? all : [[]]);
    const scenarios = orAlways(only).flatMap((environment) =>
      orAlways(change.tests).map((tests) => [...environment, ...tests]),
    );
    return {
      ...change,
      environments,
      only: only.map((labels) => labels.join(", ")),
      scenarios: scenarios.filter(({ length }) => length > 0),
    };
  });
}

/** An environment that one side lacks is compared with a wider one there, such as the root without variable files. */
function pairsIn({ base, head }: Sides): { environment: Choices; base?: Access; head?: Access }[] {
  return narrowest([...base, ...head].map(({ environment }) => environment)).map((environment) => {
    const nearest = (side: readonly Access[]): Access | undefined =>
      side
        .filter((access) => implies(environment, access.environment))
        .sort((a, b) => b.environment.length - a.environment.length)[0];
    return { environment, base: nearest(base), head: nearest(head) };
  });
}

function changesIn(base: Access | undefined, head: Access | undefined): (PrincipalDifference & Whose)[] {
  const names = base && head && namings(base, head);
  const follow = names?.base ?? ((name: string) => name);
  const holdingsOf = (
    side: Access | undefined,
    other: Access | undefined,
    naming: Naming | undefined,
  ): readonly Holding[] => {
    if (!side || !other || !naming) return side?.holdings ?? [];
    const defaults = changedDefaults(side, other);
    return side.holdings.map((holding) => followed(holding, naming, defaults));
  };
  const before = holdingsOf(base, head, names?.base);
  const { removals = [], imports = [] } = head?.refactoring ?? {};
  // What is only forgotten stays in AWS as it is.
  const forgotten = removals.filter(({ destroys }) => destroys === false).map(({ from }) => from);
  const after = [
    ...holdingsOf(head, base, names?.head),
    ...before.filter(({ sources }) => isAmong(forgotten, sources[0].address)),
  ];

  const [wasDeclared, isDeclared] = [new Set(base?.resources.map(follow)), new Set(head?.resources)];
  const stateOf = ({ id, known }: Principal): Whose["principal"]["state"] => {
    if (known !== "by address" || isAmong(forgotten, id) || wasDeclared.has(id) === isDeclared.has(id))
      return undefined;
    return wasDeclared.has(id) ? "removed" : isAmong(imports, id) ? "imported" : "new";
  };
  const [oldSources, newSources] = [before, after].map(
    (side) => new Set(side.flatMap(({ sources }) => sources.map(identityOf))),
  );
  const facts = {
    isOwnAccount: ownAccounts(before, head),
    isOnOneSide: (source: HoldingSource) => oldSources?.has(identityOf(source)) !== newSources?.has(identityOf(source)),
  };
  const keyOf = ({ principal: { id, known, noun } }: Holding): string[] => [known === "by name" ? `${noun} ${id}` : id];
  const [old, now] = [groupBy(before, keyOf), groupBy(after, keyOf)];
  const [wasAttached, isAttached] = [policiesAttachedIn(before), policiesAttachedIn(after)];

  return [...new Map([...old, ...now])].flatMap(([key, [{ principal }]]) => {
    const { id, ...rest } = principal;
    // A policy that is attached shows in those who have it.
    if (isAttached.has(id) || (wasAttached.has(id) && !now.has(key))) return [];
    const state = stateOf(principal);
    const whose = { deployment: (head ?? base)?.deployment ?? "", attachedTo: id, principal: { ...rest, state } };
    const isGone = !head || state === "removed";
    const differences = differencesOfPrincipal(old.get(key) ?? [], now.get(key) ?? [], facts);
    const roleIn = (change: string): readonly Holding[] => {
      const role = differences.find((each) => each.kind === "role" && each.change === change);
      const name = role && "attachment" in role ? role.attachment?.name : undefined;
      return (change === "added" ? now : old).get(name ?? "")?.filter(({ kind }) => kind !== "trust") ?? [];
    };
    // Another role is as risky as what that has beyond the one before.
    const riskOf = ({ kind, change, risk }: PrincipalDifference): Risk | undefined =>
      kind === "role" && change === "added"
        ? gravestIn(differencesOfPrincipal(roleIn("removed"), roleIn("added"), facts))
        : risk;
    return differences.map((difference) => ({
      ...whose,
      ...difference,
      risk: isGone ? undefined : riskOf(difference),
    }));
  });
}

function gravestIn(differences: readonly PrincipalDifference[]): Risk | undefined {
  return RISKS.find((risk) => differences.some((difference) => difference.risk === risk));
}

function identityOf({ address, names }: HoldingSource): string {
  return `${withoutKeys(address)} ${names ?? ""}`;
}

function isAmong(blocks: readonly string[], address: string): boolean {
  return blocks.some((block) => new Address(block.replaceAll("[*]", "")).contains(new Address(address)));
}

function policiesAttachedIn(holdings: readonly Holding[]): Set<string> {
  const policyOf = ({ via, sources, statement }: Holding): string[] =>
    via.slice(-1).filter((last) => statement !== undefined && isAmong([last], sources.at(-1)?.address ?? ""));
  return new Set(holdings.flatMap(policyOf));
}

/** Where the providers do not say, an account that the policies named already is no stranger. */
function ownAccounts(before: readonly Holding[], head: Access | undefined): (account: string) => boolean {
  const named = (): string[] => before.flatMap(({ statement }) => accountsIn(JSON.stringify(statement ?? "")));
  const own = new Set(head?.accounts.length ? head.accounts : named());
  return (account) => own.has(account);
}
