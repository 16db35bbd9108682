import { Element } from "../../aws/element.ts";
import { policiesOf, type Policy } from "../../aws/policy.ts";
import { type AwsDeployment, type Link, type RoleUse, type Site, STANDS_ALONE } from "../../aws/sites.ts";
import type { Resource } from "../../resources/resource.ts";
import { groupBy } from "../../source/group.ts";
import { knownText } from "../../values/strings.ts";
import { conditionsIn, openTo, statementMadeOf } from "./granting-resources.ts";
import { type Permission, permissionAt, heldBy, type Holding, type Recipient, through } from "./holding.ts";
import { attachmentFor, Directory, MANAGED_POLICY, principalElsewhere, principalOf } from "./principals.ts";
import { restOf, permissionsIn } from "./statements.ts";

/** Identity Center's users are in groups, which are assigned permission sets. IAM's groups do not nest. */
const MEMBERSHIP_DEPTH = 2;

/** Who has what, by the policies and links of the parts of one deployment. */
export class Holdings {
  readonly all: Holding[] = [];
  readonly #directory: Directory;
  /** By resource. Each has one value. */
  readonly #links: ReadonlyMap<Resource, readonly Link[]>;
  /** The resources that say whom they are for, if only with an empty list. */
  readonly #targeting: ReadonlySet<Resource>;
  /** The statements of the policies that can be attached. */
  readonly #attachable = new Map<Resource, Permission[]>();

  constructor(parts: readonly [AwsDeployment, ...AwsDeployment[]]) {
    const written = parts.flatMap((part) => part.links);
    const links = written.flatMap(eachValueOf);
    this.#directory = new Directory(parts[0].resources);
    this.#links = groupBy(links, ({ resource }) => [resource]);
    this.#targeting = new Set(written.filter(isTarget).map(({ resource }) => resource));

    for (const policy of parts.flatMap(policiesOf)) this.#addPolicy(policy);
    for (const link of links) this.#give(link, this.#permissionsBy(link));
    this.#addMemberships(links.filter(({ relation }) => relation === "group"));
    for (const use of parts[0].roleUses) this.#addRole(use);
  }

  #addPolicy(policy: Policy): void {
    const { site, kind } = policy;
    const { resource } = site;
    const statements = permissionsIn(policy);
    if (!STANDS_ALONE.has(kind)) {
      this.#give(site, statements);
      return;
    }

    this.#attachable.set(resource, [...(this.#attachable.get(resource) ?? []), ...statements]);
    this.#give(site, statements, [itself(resource)]);
    const attached = statements.map((permission) => ({ ...permission, via: [resource.address.text] }));
    this.#give(site, attached, this.#targetsOf(resource));
  }

  #permissionsBy(link: Link): Permission[] {
    switch (link.relation) {
      case "grantee":
        return [permissionAt(link, statementMadeOf(link, this.#linksOf(link.resource)))];
      case "open-url":
        return [permissionAt(link, { kind: "resource", statement: openTo("lambda:InvokeFunctionUrl") })];
      case "open-bucket":
        return [permissionAt(link, { kind: "s3", statement: openTo("s3:ListBucket") })];
      case "attachment":
        return this.#policyAt(link);
      case "boundary":
        return this.#policyAt(link).map((permission) => {
          const name = permission.attachment?.name ?? permission.via.join();
          return { ...permission, kind: "boundary", attachment: { is: "boundary", name } };
        });
      case "group": {
        const { principal, resource } = this.#named(link);
        const attachment = { is: "unseen group", name: principal.id } as const;
        const conditions = conditionsIn(this.#linksOf(link.resource));
        return resource ? [] : [permissionAt(link, { kind: "managed", attachment, conditions })];
      }
      default:
        return [];
    }
  }

  #policyAt(link: Link): Permission[] {
    const policy = this.#directory.resourceFor(link.value, MANAGED_POLICY);
    if (!policy) return [permissionAt(link, { kind: "managed", attachment: attachmentFor(link.value) })];
    const name = policy.address.text;
    const statements = this.#attachable.get(policy)?.map((permission) => through(link, name, permission));
    return statements ?? [permissionAt(link, { kind: "managed", attachment: { is: "unseen policy", name } })];
  }

  #addMemberships(memberships: readonly Link[]): void {
    for (let depth = 0, from = 0; depth < MEMBERSHIP_DEPTH && memberships.length > 0; depth++) {
      const latest = groupBy(this.all.slice(from), ({ principal }) => [principal.id]);
      from = this.all.length;
      for (const link of memberships) {
        const { id, noun } = this.#named(link).principal;
        const conditions = conditionsIn(this.#linksOf(link.resource));
        // A user and a group may have one name.
        const ofGroup = latest.get(id)?.filter(({ principal }) => principal.noun === noun) ?? [];
        const inherited = ofGroup.map((held) => ({ ...held, conditions: [...held.conditions, ...conditions] }));
        this.#give(
          link,
          inherited.map((held) => through(link, id, held)),
        );
      }
    }
  }

  #addRole({ role, ...site }: RoleUse): void {
    for (const link of eachValueOf({ ...site, value: role, relation: "target", of: "AWS::IAM::Role" })) {
      const attachment = { is: "role", name: this.#named(link).principal.id } as const;
      this.#give(link, [permissionAt(link, { kind: "role", attachment })], [itself(site.resource)]);
    }
  }

  #give(site: Site, permissions: readonly Permission[], recipients?: readonly Recipient[]): void {
    const { resource } = site;
    if (permissions.length === 0) return;
    for (const recipient of recipients ??
      (this.#targeting.has(resource) ? this.#targetsOf(resource) : [itself(resource)]))
      for (const permission of permissions) this.all.push(heldBy(recipient, permission));
  }

  #targetsOf(resource: Resource): Recipient[] {
    return this.#linksOf(resource)
      .filter(isTarget)
      .map((link) => this.#named(link));
  }

  #linksOf(resource: Resource): readonly Link[] {
    return this.#links.get(resource) ?? [];
  }

  #named(link: Link): Recipient {
    const resource = this.#directory.resourceFor(link.value, link.of);
    return { principal: resource ? principalOf(resource) : principalElsewhere(link), resource, link };
  }
}

function itself(resource: Resource): Recipient {
  return { principal: principalOf(resource), resource };
}

function isTarget({ relation }: Link): boolean {
  return relation === "target";
}

/** A link for each item and branch of its value. An empty string names nothing. */
function eachValueOf(link: Link): Link[] {
  const { value, scenario } = link;
  const element = new Element("", value, value, scenario);
  const rest = !element.isClosed && value.kind === "unknown" ? [{ value: restOf(value), scenario }] : [];
  return [...element.items(), ...rest]
    .filter((item) => item.value.kind !== "null" && knownText(item.value) !== "")
    .flatMap((item) => {
      const collection = item.value.kind === "unknown" ? item.value.memberOf : undefined;
      // One instance stands for all those of a list that is partly known, and so names each of the known items.
      const isOfList =
        collection?.kind === "unknown" &&
        (collection.partial?.kind ?? collection.type.kind) !== "mapping" &&
        collection.type.kind !== "map";
      const each = { ...link, value: isOfList ? collection : item.value, scenario: item.scenario };
      return isOfList ? eachValueOf(each) : each;
    });
}
