import type { Element, StringItem } from "../../../aws/element.ts";
import { CURRENT_VERSION, type Policy } from "../../../aws/policy.ts";
import type { AwsDeployment, RoleUse } from "../../../aws/sites.ts";
import type { Statement } from "../../../aws/statement.ts";
import type { Draft } from "../../../edits/index.ts";
import { optionalRead, resourceNamedBy } from "../../../resources/references.ts";
import type { Resource } from "../../../resources/resource.ts";
import { groupBy } from "../../../source/group.ts";
import { memoizeWeakly } from "../../../source/lazy.ts";
import { code, listed } from "../../../values/prose.ts";
import { knownText } from "../../../values/strings.ts";
import { valuesIn } from "./references.ts";

export function resourcesOf(statement: Statement): Element[] {
  return statement.either("Resource").filter((element) => element.isPresent || element.value?.kind === "sequence");
}

export function isTrustAction({ text }: StringItem): boolean {
  return /^sts:(?:AssumeRole|TagSession|SetSourceIdentity|SetContext|\*)/i.test(text);
}

/** Whether the statement is one that only a trust policy can have. */
export function isTrustStatement(statement: Statement): boolean {
  const actions = statement.element("Action").strings();
  const isAboutTrust = actions.length > 0 && actions.every(isTrustAction);
  return isAboutTrust && statement.element("Principal").isPresent && resourcesOf(statement).length === 0;
}

export function namesOnlyServices(statement: Statement): boolean {
  const types = statement.principals();
  return types.length > 0 && types.every(({ name }) => name === "Service");
}

const usesByRole = memoizeWeakly(({ roleUses, policies }: AwsDeployment) => {
  const roles = new Set(policies.filter(({ kind }) => kind === "trust").map(({ resource }) => resource));
  const byName = groupBy(roles, (role) => [knownText(role.physicalName())]);
  const named = ({ role: value }: RoleUse): Resource | undefined => {
    const name = knownText(value);
    const [only, other] = (name === undefined ? undefined : byName.get(name)) ?? [];
    return resourceNamedBy(value) ?? optionalRead(value)?.resource ?? (other ? undefined : only);
  };
  const uses = roleUses.flatMap((use) =>
    valuesIn(use.role, use.scenario).map(({ value, scenario }) => ({ ...use, role: value, scenario })),
  );
  return groupBy(uses, (use) => [named(use)]);
});

/** What hands the role that has this trust policy to a service. */
export function usesOfRole({ deployment, site }: Policy): readonly RoleUse[] {
  return usesByRole(deployment).get(site.resource) ?? [];
}

export function servicesFor(uses: readonly RoleUse[]): string[] {
  return [...new Set(uses.map(({ services }) => services[0]))];
}

/** A statement whose effect is not known counts too. */
export function allowStatements({ statements }: Policy): Statement[] {
  return statements.filter(({ effect }) => effect !== "Deny");
}

export const ASSUME_ROLE = "sts:AssumeRole";

export function soleOrList(drafts: readonly Draft[]): Draft {
  const [only, other] = drafts;
  return only !== undefined && other === undefined ? only : drafts;
}

export function principalDraft(services: readonly string[]): Draft {
  return { entries: [["Service", soleOrList(services)]] };
}

export function trustStatement(services: readonly string[]): Draft {
  return {
    entries: [
      ["Effect", "Allow"],
      ["Principal", principalDraft(services)],
      ["Action", ASSUME_ROLE],
    ],
  };
}

export function documentOf(statements: readonly Draft[]): Draft {
  return {
    entries: [
      ["Version", CURRENT_VERSION],
      ["Statement", statements],
    ],
  };
}

/** Whom the uses of a role show that it must trust, and why, after `lead`. Empty if there are none. */
export function inferredTrust(uses: readonly RoleUse[], lead: string): string {
  const users = [...new Set(uses.map(({ resource }) => code(resource.address.text)))];
  if (users.length === 0) return "";
  return `${lead}${listed(servicesFor(uses).map(code))}, because ${listed(users, "and", 3)} ${users.length === 1 ? "uses" : "use"} this role`;
}
