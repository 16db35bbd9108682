import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { groupBy } from "../../../source/group.ts";
import { spanKey, statementSpan } from "../shared/references.ts";
import { isTrustAction, resourcesOf } from "../shared/trust.ts";

/**
 * What a statement in a trust policy is really for.
 * - `trust`: it has no resource, and stays as it is.
 * - `stray`: it is a trust statement but for its resource.
 * - `nameless`: it lets someone assume the role, and has a resource where it should say who.
 * - `permission`: it says what the role may do.
 * - `both`: it has a principal, and says what the role may do.
 */
export type StatementPurpose = "trust" | "stray" | "nameless" | "permission" | "both";

export interface SortedStatement {
  readonly statement: Statement;
  readonly purpose: StatementPurpose;
}

/** The services that a statement gives as its resources, if that is all it gives. */
export function servicesAsResources(statement: Statement): string[] {
  const texts = statement
    .element("Resource")
    .strings()
    .map(({ text }) => text);
  return texts.every((text) => /^[a-z0-9.-]+\.amazonaws\.com$/.test(text)) ? texts : [];
}

/** Each statement as it is written, once. Nothing if one that is written once turns out in different ways. */
export function sortedStatements(policy: Policy): SortedStatement[] | undefined {
  const namesSomeone = policy.statements.some((statement) => !statement.element("Principal").isAbsent);
  const byPlace = groupBy(policy.statements, (statement) => [spanKey(statementSpan(statement))]);
  const sorted: SortedStatement[] = [];
  for (const [statement, ...others] of byPlace.values()) {
    const purpose = purposeOf(statement, namesSomeone);
    if (!purpose || others.some((other) => purposeOf(other, namesSomeone) !== purpose)) return undefined;
    sorted.push({ statement, purpose });
  }
  return sorted;
}

function purposeOf(statement: Statement, policyNamesSomeone: boolean): StatementPurpose | undefined {
  if (resourcesOf(statement).length === 0) return "trust";
  const action = statement.element("Action");
  const isAboutTrust = action.isClosed && action.strings().length > 0 && action.strings().every(isTrustAction);
  if (!statement.element("Principal").isAbsent) {
    if (isAboutTrust) return "stray";
    return action.isComplete && !action.isAbsent && statement.effect === "Allow" ? "both" : undefined;
  }
  if (!isAboutTrust) return "permission";
  if (servicesAsResources(statement).length > 0) return "nameless";
  // Moved as it is, this would let the role assume every other one.
  const isUnbounded = statement
    .element("Resource")
    .strings()
    .some(({ text }) => text === "*");
  if (isUnbounded && statement.effect === "Allow") return policyNamesSomeone ? undefined : "nameless";
  return "permission";
}
