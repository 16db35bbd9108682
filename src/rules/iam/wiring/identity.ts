import type { AwsDeployment, RoleUse, Slot } from "../../../aws/sites.ts";
import { Element } from "../../../aws/element.ts";
import { policiesOf, type Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { Address } from "../../../resources/address.ts";
import { groupBy } from "../../../source/group.ts";
import { memoizeWeakly } from "../../../source/lazy.ts";
import type { Span } from "../../../source/span.ts";
import { resourceNamedBy } from "../../../resources/references.ts";
import { soleInstanceIn } from "../../../terraform/aws/sole-instance.ts";
import type { Resource } from "../../../resources/resource.ts";
import { sourceOf } from "../../../values/origin.ts";
import type { Scenario } from "../../../values/scenario.ts";
import { knownText } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";

/** Which resource a value names, and what else in a deployment has to do with it. */

/** Each value that a property may have or list. */
export function valuesIn(value: Value, scenario: Scenario): ReturnType<Element["items"]> {
  return new Element("", value, value, scenario).items();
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

const slotsByResource = memoizeWeakly(({ slots }: AwsDeployment) =>
  groupBy(slots, ({ value }) => [resourceNamedBy(value)]),
);

export function slotsNaming(deployment: AwsDeployment, resource: Resource): readonly Slot[] {
  return slotsByResource(deployment).get(resource) ?? [];
}

export function writtenAt(statement: Statement): Span {
  return sourceOf(statement.value.origin).span;
}

export function placeKey({ file, start }: Span): string {
  return `${start} ${file.path}`;
}

const policiesByStatement = memoizeWeakly((deployment: AwsDeployment) =>
  groupBy(policiesOf(deployment), ({ statements }) => [...new Set(statements.map(writtenAt).map(placeKey))]),
);

/** The policies of other declarations that have a statement of this one, and so would change with it. */
export function sharersOf(policy: Policy): Policy[] {
  const index = policiesByStatement(policy.deployment);
  const sharers = new Set(policy.statements.flatMap((statement) => index.get(placeKey(writtenAt(statement))) ?? []));
  return [...sharers].filter(({ site }) => placeKey(site.span) !== placeKey(policy.site.span));
}
