import type { Element, StringItem } from "../../../aws/element.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { AwsDeployment, RoleUse } from "../../../aws/sites.ts";
import type { Statement } from "../../../aws/statement.ts";
import { Address } from "../../../resources/address.ts";
import { resourceNamedBy } from "../../../resources/references.ts";
import type { Resource } from "../../../resources/resource.ts";
import { groupBy } from "../../../source/group.ts";
import { memoizeWeakly } from "../../../source/lazy.ts";
import { soleInstanceIn } from "../../../terraform/aws/sole-instance.ts";
import { knownText } from "../../../values/strings.ts";
import { valuesIn } from "./references.ts";

export function resourcesOf(statement: Statement): Element[] {
  return statement.either("Resource").filter((element) => element.isPresent || element.value?.kind === "sequence");
}

export function isTrustAction({ text }: StringItem): boolean {
  return /^sts:(?:AssumeRole|TagSession|SetSourceIdentity|SetContext|\*)/i.test(text);
}

/** It is a statement that only a trust policy can have. */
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
  const byDeclaration = groupBy(roles, ({ address }) => [address.withKey(undefined).text]);
  const named = ({ role: value, resource }: RoleUse): Resource | undefined => {
    const declaration = soleInstanceIn(value)?.declaration;
    const module = Address.of(resource.address.steps.slice(0, -2)).text;
    if (declaration !== undefined) return byDeclaration.get(module ? `${module}.${declaration}` : declaration)?.[0];
    const name = knownText(value);
    const [only, other] = (name === undefined ? undefined : byName.get(name)) ?? [];
    return resourceNamedBy(value) ?? (other ? undefined : only);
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

export function allowing({ statements }: Policy): Statement[] {
  return statements.filter(({ effect }) => effect !== "Deny");
}
