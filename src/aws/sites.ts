import type { Deployment } from "../resources/deployment.ts";
import { isItem, type Property, propertiesAt, siblingOf } from "../resources/property.ts";
import type { Resource } from "../resources/resource.ts";
import { isOff } from "../values/flags.ts";
import { knownText } from "../values/strings.ts";
import type { Value } from "../values/value.ts";
import { servicePrincipal } from "./principals.ts";
import type { HoldsPolicy, PropertyFacts, Relation, TakesIdentifier } from "./properties/facts.ts";
import { factsOf } from "./properties/lookup.ts";

/** The place of a property, in the scenario in which its resource exists. */
export type Site = Pick<Property, "resource" | "address" | "span" | "scenario" | "usedAt">;

/** A place where a policy reaches AWS. */
export interface PolicySite extends Site, HoldsPolicy {
  /** As the property receives it: JSON text, or in CloudFormation also the structure itself. It may hold choices. */
  readonly document: Value;
  /** What it governs, as the files name it: the bucket, queue or role. Absent if that is its own resource, or several. */
  readonly attachedTo?: Value;
  /** For a key policy: true unless the lockout check is surely bypassed or cannot be told. */
  readonly checksLockout?: boolean;
}

/** A property that makes an AWS service assume a role. */
export interface RoleUse extends Site {
  readonly role: Value;
  /** The service principals of which the role must trust one, the usual one first. */
  readonly services: readonly [string, ...string[]];
}

/** A property outside a policy that takes one particular kind of identifier. */
export interface Slot extends Site, TakesIdentifier {
  readonly value: Value;
}

/** A property that plays a part in giving permissions. */
export interface Link extends Site {
  readonly value: Value;
  readonly relation: Relation;
  /** The kind of resource that it names, if that is just one. */
  readonly of?: string;
}

/** What a deployment asks of AWS, in terms that are the same for every language. */
export interface AwsDeployment extends Deployment {
  readonly policies: readonly PolicySite[];
  readonly roleUses: readonly RoleUse[];
  readonly slots: readonly Slot[];
  readonly links: readonly Link[];
}

/** These are documents in their own right, whoever has them. */
export const STANDS_ALONE: ReadonlySet<string> = new Set(["managed", "scp", "rcp"]);

/** Gathers the properties that mean something to AWS. */
export class Sites {
  readonly policies: PolicySite[] = [];
  readonly roleUses: RoleUse[] = [];
  readonly slots: Slot[] = [];
  readonly links: Link[] = [];

  /** Takes those of a resource that the table has, and evaluates no others. */
  addResource(resource: Resource): void {
    for (const path of factsOf(resource).keys())
      for (const property of propertiesAt(resource, path)) this.add(property, factsAt(property));
  }

  add(property: Property, { policy, assumedBy, identifier, relation, names }: PropertyFacts): void {
    const { resource, address, span, scenario, usedAt, value } = property;
    const site = { resource, address, span, scenario, usedAt };
    if (policy) {
      const attachedTo = STANDS_ALONE.has(policy.kind) ? undefined : soleTargetOf(resource);
      const checksLockout = policy.kind === "kms" && isOff(siblingOf(property, "BypassPolicyLockoutSafetyCheck"));
      this.policies.push({ ...site, ...policy, document: value, attachedTo, checksLockout });
    }
    if (assumedBy) {
      const [usual, ...others] = assumedBy;
      this.roleUses.push({
        ...site,
        role: value,
        services: [servicePrincipal(usual), ...others.map(servicePrincipal)],
      });
    }
    if (identifier) this.slots.push({ ...site, ...identifier, value });
    if (relation) this.links.push({ ...site, value, relation, of: identifier?.of ?? names });
  }

  in(deployment: Deployment): AwsDeployment {
    const { policies, roleUses, slots, links } = this;
    return { ...deployment, policies, roleUses, slots, links };
  }
}

const NO_FACTS: PropertyFacts = {};

/** What the table says of a property. Of a list, it says nothing more for the items. */
export function factsAt(property: Property): PropertyFacts {
  const rows = factsOf(property.resource).get(property.path);
  if (!rows || isItem(property)) return NO_FACTS;
  const applies = ({ where }: PropertyFacts): boolean => {
    if (!where) return true;
    const [name, ...values] = where;
    const sibling = siblingOf(property, name);
    const text = sibling ? knownText(sibling)?.toLowerCase() : "";
    return values.some((value) => value.toLowerCase() === text);
  };
  return rows.filter(applies).reduce((all, facts) => ({ ...all, ...facts }), NO_FACTS);
}

/** A policy for a list of one queue or role governs just that one. */
function soleTargetOf(resource: Resource): Value | undefined {
  const paths = [...factsOf(resource)].filter(([, rows]) => rows.some(({ relation }) => relation === "target"));
  const [only, other] = paths.flatMap(([path]) => propertiesAt(resource, path));
  if (!only || other) return undefined;
  return only.value.kind === "sequence" && only.value.items.length === 1 ? only.value.items[0] : only.value;
}
