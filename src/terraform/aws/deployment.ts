import type { Deployment, PolicyKind, PolicySite, RoleUse, Slot } from "../../aws/deployment.ts";
import { servicePrincipal } from "../../aws/principals.ts";
import { encloses, type Span } from "../../source/span.ts";
import { own } from "../../source/table.ts";
import { sourceOf } from "../../values/origin.ts";
import { knownText } from "../../values/strings.ts";
import type { Value } from "../../values/value.ts";
import type { ModuleInstance, ResourceInstance } from "../instance.ts";
import { askedByCall } from "./module-calls.ts";
import { ORGANIZATION_POLICY_KINDS, POLICY_ATTRIBUTES } from "./policy-attributes.ts";
import { POLICY_DOCUMENT } from "./policy-document.ts";
import { isOff, propertiesAt } from "./properties.ts";
import { ROLE_USES } from "./role-uses.ts";
import { ARN_PROTOCOLS, DATA_SOURCE_SLOTS, SLOTS } from "./slots.ts";
import { soleInstanceIn } from "./sole-instance.ts";

/** What the module instances of one evaluation ask of AWS. */
export function deploymentOf(modules: readonly ModuleInstance[]): Deployment {
  const [policies, roleUses, slots]: [PolicySite[], RoleUse[], Slot[]] = [[], [], []];
  for (const module of modules)
    for (const resource of module.resources()) {
      const isManaged = resource.declaration.mode === "resource";
      if (isManaged && own(POLICY_ATTRIBUTES, resource.type)) policies.push(...policiesOf(resource));
      if (isManaged && own(ROLE_USES, resource.type)) roleUses.push(...roleUsesOf(resource));
      if (own(isManaged ? SLOTS : DATA_SOURCE_SLOTS, resource.type)) slots.push(...slotsOf(resource));
    }
  for (const module of modules)
    for (const call of module.calls()) {
      const asked = askedByCall(call);
      if (!asked) continue;
      policies.push(...asked.policies);
      roleUses.push(...asked.roleUses);
      slots.push(...asked.slots);
    }
  return { language: "terraform", address: modules[0]?.module.directory ?? "", policies, roleUses, slots };
}

function policiesOf(resource: ResourceInstance): PolicySite[] {
  return (POLICY_ATTRIBUTES[resource.type] ?? []).flatMap((attribute) => {
    const { path, kind: usualKind, service, attachedTo, identity } = attribute;
    const kind = resource.type === "aws_organizations_policy" ? organizationPolicyKind(resource) : usualKind;
    if (!kind) return [];
    return propertiesAt(resource, resource, path)
      .filter(([, document]) => !(isOptional(resource.type, kind) && knownText(document) === ""))
      .map(([property, document]) => ({
        ...property,
        kind,
        service,
        document: soleDocument(resource, property.span, document) ?? document,
        identity,
        attachedTo: attachedTo === undefined ? undefined : resource.argument(attachedTo),
        checksLockout: kind === "kms" && isOff(resource.argument("bypass_policy_lockout_safety_check")),
      }));
  });
}

/** The text of an optional document, where `span` gives it to a resource that is optional along with it. */
function soleDocument({ module, scenario }: ResourceInstance, span: Span, given: Value): Value | undefined {
  const sole = scenario.isProven || !encloses(span, sourceOf(given.origin).span) ? undefined : soleInstanceIn(given);
  const document = sole && module.resources().find(({ declaration }) => declaration.address === sole.declaration);
  return sole && document?.type === POLICY_DOCUMENT ? document.attribute(sole.attribute, span) : undefined;
}

/** Where a policy is one argument among many, an empty string is the same as none. */
function isOptional(type: string, kind: PolicyKind): boolean {
  return kind !== "trust" && !type.endsWith("_policy");
}

function organizationPolicyKind(policy: ResourceInstance): PolicyKind | undefined {
  const type = policy.argument("type");
  return !type || type.kind === "null" ? "scp" : ORGANIZATION_POLICY_KINDS.get(knownText(type) ?? "");
}

function roleUsesOf(resource: ResourceInstance): RoleUse[] {
  return Object.entries(ROLE_USES[resource.type] ?? {}).flatMap(([path, [usual, ...others]]) => {
    const services = [servicePrincipal(usual), ...others.map(servicePrincipal)] as const;
    return propertiesAt(resource, resource, path).map(([property, role]) => ({ ...property, role, services }));
  });
}

function slotsOf(resource: ResourceInstance): Slot[] {
  const slots = Object.entries(
    (resource.declaration.mode === "resource" ? SLOTS : DATA_SOURCE_SLOTS)[resource.type] ?? {},
  );
  if (
    resource.type === "aws_sns_topic_subscription" &&
    ARN_PROTOCOLS.has(knownText(resource.argument("protocol")) ?? "")
  )
    slots.push(["endpoint", { wants: "arn" }]);
  return slots.flatMap(([path, wanted]) =>
    propertiesAt(resource, resource, path).map(([property, value]) => ({ ...property, ...wanted, value })),
  );
}
