import { Element } from "../../aws/element.ts";
import type { PolicyKind } from "../../aws/kinds.ts";
import type { Choices } from "../../aws/permissions/compare.ts";
import type { Attachment } from "../../aws/permissions/grant.ts";
import { policiesOf, type Policy } from "../../aws/policy.ts";
import type { Relation } from "../../aws/properties/facts.ts";
import { type Json, linesOf, type SourceLine, sourceLineOf, textOfValue, variantsAsSent } from "../../aws/render.ts";
import type { AwsDeployment, Link, Site } from "../../aws/sites.ts";
import { identifierRead } from "../../resources/references.ts";
import type { Resource } from "../../resources/resource.ts";
import { groupBy } from "../../source/group.ts";
import type { Scenario } from "../../values/scenario.ts";
import { knownText } from "../../values/strings.ts";
import { conditionsIn, OPEN_URL, statementMadeOf } from "./granting-resources.ts";
import { attachmentFor, Directory, MANAGED_POLICY, type Principal, principalOf } from "./principals.ts";

/** A property by which a principal comes to have something. */
export interface Source extends SourceLine {
  readonly address: string;
  /** For a link, what it names. */
  readonly names?: string;
}

/** One thing that a principal has, in one scenario. Plain data. */
export interface Holding {
  readonly principal: Principal;
  readonly kind: PolicyKind | "boundary";
  readonly scenario: Choices;
  /** It is there only under a test that the files do not decide. */
  readonly isOptional: boolean;
  /** From the principal to the policy. */
  readonly sources: readonly [Source, ...Source[]];
  /** The groups and managed policies on that way. */
  readonly via: readonly string[];
  /** They hold for all that it allows, as the account does of an assignment. */
  readonly conditions: readonly string[];
  /** A document that can be read, or a name that stands for one. A boundary of our own has both. */
  readonly document?: Json;
  readonly attachment?: Attachment;
  /** Where each string of the document is written. */
  readonly lines?: ReadonlyMap<string, SourceLine>;
}

type Given = Omit<Holding, "principal">;

/** A principal, by way of the property that names it, if one does. */
interface Recipient {
  readonly principal: Principal;
  readonly resource: Resource | undefined;
  readonly link?: Link;
}

/** Identity Center's users are in groups, which are assigned permission sets. IAM's groups do not nest. */
const MEMBERSHIP_DEPTH = 2;

/** Who has what, by the policies and links of the parts of one deployment. */
export function holdingsIn(parts: readonly [AwsDeployment, ...AwsDeployment[]]): Holding[] {
  const directory = new Directory(parts[0].resources);
  const links = parts.flatMap((part) => part.links).flatMap(eachValueOf);
  const linksOf = groupBy(links, ({ resource }) => [resource]);
  const related = (resource: Resource, relation: Relation): Link[] =>
    linksOf.get(resource)?.filter((link) => link.relation === relation) ?? [];
  const named = (link: Link): Recipient => ({
    principal: directory.principalFor(link.value, link.of, link),
    resource: directory.resourceFor(link.value, link.of),
    link,
  });
  const itself = (resource: Resource): Recipient => ({ principal: principalOf(resource), resource });
  const recipientsOf = (resource: Resource): Recipient[] => {
    const targets = related(resource, "target");
    return targets.length > 0 ? targets.map(named) : [itself(resource)];
  };

  const holdings: Holding[] = [];
  const give = (site: Site, givens: readonly Given[], recipients = recipientsOf(site.resource)): void => {
    for (const recipient of recipients) holdings.push(...givens.map((given) => heldBy(recipient, site, given)));
  };

  const standalone = new Map<Resource, Given[]>();
  for (const policy of parts.flatMap(policiesOf)) {
    const { site } = policy;
    const givens = documentsOf(policy);
    if (!["managed", "scp", "rcp"].includes(policy.kind)) give(site, givens);
    else {
      standalone.set(site.resource, [...(standalone.get(site.resource) ?? []), ...givens]);
      give(site, givens, [itself(site.resource)]);
      for (const target of related(site.resource, "target"))
        give(
          site,
          givens.map((given) => ({ ...given, via: [site.resource.address.text] })),
          [named(target)],
        );
    }
  }

  for (const link of links) {
    const { relation, resource, value } = link;
    const bare = { ...whenOf(link), sources: [sourceOf(link)], via: [], conditions: [] } as const;
    if (relation === "grantee") give(link, [{ ...bare, ...statementMadeOf(link, linksOf.get(resource) ?? []) }]);
    if (relation === "open-url") give(link, [{ ...bare, kind: "resource", document: OPEN_URL }]);
    if (relation !== "attachment" && relation !== "boundary") continue;
    const policy = directory.resourceFor(value, MANAGED_POLICY);
    const own = (policy && standalone.get(policy))?.map((given) => through(link, policy.address.text, given));
    const attachment = policy ? { is: "unseen policy" as const, name: policy.address.text } : attachmentFor(value);
    if (relation === "attachment") give(link, own ?? [{ ...bare, kind: "managed", attachment }]);
    else {
      const boundary = { kind: "boundary", attachment: { is: "boundary", name: attachment.name } } as const;
      give(
        link,
        (own ?? [bare]).map((given) => ({ ...given, ...boundary })),
      );
    }
  }

  const memberships = links.filter(({ relation }) => relation === "group").map((link) => ({ link, ...named(link) }));
  for (const { link, principal, resource } of memberships) {
    const attachment = { is: "unseen group", name: principal.id } as const;
    const conditions = conditionsIn(linksOf.get(link.resource) ?? []);
    if (!resource)
      give(link, [{ ...whenOf(link), sources: [sourceOf(link)], via: [], conditions, kind: "managed", attachment }]);
  }
  for (let depth = 0, from = 0; depth < MEMBERSHIP_DEPTH && memberships.length > 0; depth++) {
    const ofGroups = groupBy(holdings.slice(from), ({ principal }) => [principal.id]);
    from = holdings.length;
    for (const { link, principal } of memberships) {
      const conditions = conditionsIn(linksOf.get(link.resource) ?? []);
      const inherited = ofGroups.get(principal.id)?.filter((held) => held.principal.noun === principal.noun) ?? [];
      give(
        link,
        inherited.map((held) =>
          through(link, principal.id, { ...held, conditions: [...held.conditions, ...conditions] }),
        ),
      );
    }
  }
  return holdings;
}

/** A link for each item and branch of its value. An empty string names nothing. */
function eachValueOf(link: Link): Link[] {
  const { value, scenario } = link;
  const element = new Element("", value, value, scenario);
  const rest =
    !element.isClosed && value.kind === "unknown" ? [{ value: { ...value, partial: undefined }, scenario }] : [];
  return [...element.items(), ...rest]
    .filter((item) => item.value.kind !== "null" && knownText(item.value) !== "")
    .map((item) => ({ ...link, value: item.value, scenario: item.scenario }));
}

function documentsOf(policy: Policy): Given[] {
  const common = { kind: policy.kind, sources: [sourceOf(policy.site)], via: [], conditions: [] } as const;
  const lines = linesOf(policy);
  return variantsAsSent(policy).map(({ document, scenario }) => ({
    ...common,
    ...whenOf({ ...policy.site, scenario }),
    document,
    lines,
  }));
}

/** The labels of a scenario are its environment and its instances, which the deployment and the address say already. */
function choicesOf(scenario: Scenario): Choices {
  return scenario.describe().slice(scenario.labels.length);
}

function whenOf({ scenario, resource }: Site): Pick<Holding, "scenario" | "isOptional"> {
  return { scenario: choicesOf(scenario), isOptional: doubtsIn(scenario) > doubtsIn(resource.scenario) };
}

function doubtsIn({ guards }: Scenario): number {
  return guards.filter(({ opaque }) => opaque).length;
}

function sourceOf(site: Site | Link): Source {
  if (!("value" in site)) return { address: site.address, ...sourceLineOf(site.span) };
  const { address, value } = site;
  return { address, names: textOfValue(value), ...sourceLineOf(identifierRead(value)?.span ?? value) };
}

function through(link: Link, name: string, given: Given): Given {
  const { scenario, isOptional } = whenOf(link);
  return {
    ...given,
    scenario: [...new Set([...scenario, ...given.scenario])],
    isOptional: isOptional || given.isOptional,
    sources: [sourceOf(link), ...given.sources],
    via: [name, ...given.via],
  };
}

/** A resource that exists only as often as its principal does is no more optional than that. */
function heldBy({ principal, resource, link }: Recipient, site: Site, given: Given): Holding {
  const scenario = (link ?? site).scenario;
  const isOptional = given.isOptional || doubtsIn(scenario) > (resource ? doubtsIn(resource.scenario) : 0);
  const sources = link ? ([sourceOf(link), ...given.sources] as const) : given.sources;
  return {
    ...given,
    principal,
    isOptional,
    sources,
    scenario: [...new Set([...choicesOf(scenario), ...given.scenario])],
  };
}
