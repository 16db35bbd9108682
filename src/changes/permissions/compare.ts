import { type Choices, implies, narrowest } from "../../aws/permissions/compare.ts";
import { accountsIn } from "../../aws/permissions/risks.ts";
import { Address } from "../../resources/address.ts";
import { groupBy } from "../../source/group.ts";
import { withoutKeys } from "../../values/sink.ts";
import type { Access } from "./access.ts";
import { differencesOfPrincipal, type PrincipalDifference } from "./differences.ts";
import { addressesAt, followed } from "./follow.ts";
import type { Holding, Source } from "./holding.ts";
import type { Principal } from "./principals.ts";

interface Whose {
  readonly deployment: string;
  /** The id of the principal. */
  readonly attachedTo: string;
  readonly principal: Omit<Principal, "id"> & { readonly state?: "new" | "imported" | "removed" };
}

/** Something that a principal gains or loses. Its `scenarios` are empty if that is so in all the `environments`. */
export type PermissionChange = PrincipalDifference & Whose & { readonly environments: number };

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
    const conditions = change.scenarios.length > 0 ? change.scenarios : [[]];
    const isEverywhere = group.length === environments && change.scenarios.length === 0;
    const scenarios = group.flatMap(({ environment }) => conditions.map((choices) => [...environment, ...choices]));
    return { ...change, scenarios: isEverywhere ? [] : scenarios, environments };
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
  const follow = head ? addressesAt(head) : (address: string) => address;
  const before = base?.holdings.map((holding) => followed(holding, follow)) ?? [];
  const { removals = [], imports = [] } = head?.refactoring ?? {};
  // What is only forgotten stays in AWS as it is.
  const forgotten = removals.filter(({ destroys }) => destroys === false).map(({ from }) => from);
  const after = [...(head?.holdings ?? []), ...before.filter(({ sources }) => isAmong(forgotten, sources[0].address))];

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
    isOnOneSide: (source: Source) => oldSources?.has(identityOf(source)) !== newSources?.has(identityOf(source)),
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
    return differencesOfPrincipal(old.get(key) ?? [], now.get(key) ?? [], facts).map((difference) => ({
      ...whose,
      ...difference,
      risk: isGone ? undefined : difference.risk,
    }));
  });
}

function identityOf({ address, names }: Source): string {
  return `${withoutKeys(address)} ${names ?? ""}`;
}

function isAmong(blocks: readonly string[], address: string): boolean {
  return blocks.some((block) => new Address(block.replaceAll("[*]", "")).contains(new Address(address)));
}

function policiesAttachedIn(holdings: readonly Holding[]): Set<string> {
  const policyOf = ({ via, sources, document }: Holding): string[] =>
    via.slice(-1).filter((last) => document !== undefined && isAmong([last], sources.at(-1)?.address ?? ""));
  return new Set(holdings.flatMap(policyOf));
}

/** Where the providers do not say, an account that the policies named already is no stranger. */
function ownAccounts(before: readonly Holding[], head: Access | undefined): (account: string) => boolean {
  const named = (): string[] => before.flatMap(({ document }) => accountsIn(JSON.stringify(document ?? "")));
  const own = new Set(head?.accounts.length ? head.accounts : named());
  return (account) => own.has(account);
}
