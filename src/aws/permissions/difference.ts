import { groupBy } from "../../source/group.ts";
import { HOLE } from "../../values/strings.ts";
import { hasWildcard, matchesWildcard } from "../wildcard.ts";
import { ALL_EXCEPT, type Grant, sortedSet } from "./grant.ts";

/** Whether a list of patterns takes in all that an item does. */
function covers(patterns: readonly string[], item: string): boolean {
  if (patterns.includes(item) || patterns.includes("*")) return true;
  if (item.startsWith(ALL_EXCEPT)) return false;
  const widest = item.replaceAll("*", HOLE);
  return patterns.some(
    (pattern) => hasWildcard(pattern) && !pattern.startsWith(ALL_EXCEPT) && matchesWildcard(pattern, widest),
  );
}

/** Whether a condition holds wherever a `stricter` one does. Case does not matter in its key, as it does in its values. */
function followsFrom(condition: string, stricter: string): boolean {
  const [[test, values], [theirs, fewer]] = [splitCondition(condition), splitCondition(stricter)];
  if (test !== theirs) return false;
  const [some, all] = /^\S*not/.test(test) ? [values, fewer] : [fewer, values];
  return some.every((value) => all.includes(value));
}

function splitCondition(condition: string): [test: string, values: string[]] {
  const [test = "", ...rest] = condition.split(" = ");
  return [test.toLowerCase(), rest.join(" = ").split(" or ")];
}

/** An element that a policy leaves out is compared as one empty item. */
function orBlank(items: readonly string[]): readonly string[] {
  return items.length > 0 ? items : [""];
}

/** What `grants` say that none of `others` says, under the same conditions or fewer. */
export function difference(grants: readonly Grant[], others: readonly Grant[]): Grant[] {
  const unchanged = new Set(others.map((other) => JSON.stringify(other)));
  const candidates = others.map((other) => ({
    ...other,
    actions: other.actions.map((action) => action.toLowerCase()),
  }));
  return merged(
    grants.filter((grant) => !unchanged.has(JSON.stringify(grant))).flatMap((grant) => remainder(grant, candidates)),
  );
}

function remainder(grant: Grant, others: readonly Grant[]): Grant[] {
  const alike = others.filter(
    (other) =>
      other.effect === grant.effect &&
      other.conditions.every((each) => grant.conditions.some((own) => followsFrom(each, own))),
  );
  if (grant.attachment)
    return alike.some(({ attachment }) => attachment?.name === grant.attachment?.name) ? [] : [grant];
  return Array.from(
    byCoverers(grant.principals, alike, (other, principal) => covers(orBlank(other.principals), principal)),
  ).flatMap(([principals, forPrincipals]) =>
    Array.from(
      byCoverers(grant.actions, forPrincipals, (other, action) => covers(other.actions, action.toLowerCase())),
    ).flatMap(([actions, forActions]) => {
      const left = orBlank(grant.resources).filter(
        (resource) => !forActions.some((other) => covers(orBlank(other.resources), resource)),
      );
      return left.length > 0 ? [{ ...grant, principals, actions, resources: left.filter(Boolean) }] : [];
    }),
  );
}

/** Groups items by which grants cover them, so that the product of a statement's lists is never spelt out. */
function* byCoverers(
  items: readonly string[],
  grants: readonly Grant[],
  isCovered: (grant: Grant, item: string) => boolean,
): Generator<[string[], Grant[]]> {
  for (const [mask, group] of groupBy(orBlank(items), (item) => [
    grants.map((grant) => Number(isCovered(grant, item))).join(""),
  ]))
    yield [group.filter(Boolean), grants.filter((_, index) => mask[index] === "1")];
}

/** Grants that differ in just one list become one. */
function merged(grants: readonly Grant[]): Grant[] {
  return (["actions", "resources", "principals"] as const).reduce(
    (all, list) =>
      Array.from(
        groupBy(all, (grant) => [JSON.stringify({ ...grant, [list]: grant[list].length > 0 })]).values(),
        (group) => ({
          ...group[0],
          [list]: sortedSet(group.flatMap((grant) => grant[list])),
        }),
      ),
    [...grants],
  );
}

/** The actions that `others` name and that lie within the grant's wildcards: what is kept when `s3:*` is narrowed. */
export function actionsWithin(grant: Grant, others: readonly Grant[]): string[] {
  const wildcards = grant.actions.filter(hasWildcard).map((action) => action.toLowerCase());
  if (wildcards.length === 0) return [];
  const named = sortedSet(others.flatMap(({ actions }) => actions));
  return named.filter(
    (action) =>
      covers(wildcards, action.toLowerCase()) && difference([{ ...grant, actions: [action] }], others).length === 0,
  );
}
