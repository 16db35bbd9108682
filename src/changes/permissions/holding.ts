import type { PolicyKind } from "../../aws/kinds.ts";
import type { Choices } from "../../aws/permissions/compare.ts";
import type { Attachment } from "../../aws/permissions/grant.ts";
import type { Policy } from "../../aws/policy.ts";
import { type Json, linesOf, type SourceLine, sourceLineOf, textOfValue, variantsAsSent } from "../../aws/render.ts";
import type { Link, Site } from "../../aws/sites.ts";
import { identifierRead } from "../../resources/references.ts";
import type { Resource } from "../../resources/resource.ts";
import type { Scenario } from "../../values/scenario.ts";
import type { Principal } from "./principals.ts";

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

/** A holding before it is anybody's. */
export type Given = Omit<Holding, "principal">;

/** A principal, by way of the property that names it, if one does. */
export interface Recipient {
  readonly principal: Principal;
  readonly resource: Resource | undefined;
  readonly link?: Link;
}

export function givenAt(site: Site | Link, what: Pick<Given, "kind"> & Partial<Given>): Given {
  return { ...whenOf(site), sources: [sourceOf(site)], via: [], conditions: [], ...what };
}

export function documentsOf(policy: Policy): Given[] {
  const { kind, site } = policy;
  const lines = linesOf(policy);
  return variantsAsSent(policy).map(({ document, scenario }) =>
    givenAt({ ...site, scenario }, { kind, document, lines }),
  );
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

/** What comes by way of a link to the policy or the group of that name. */
export function through(link: Link, name: string, given: Given): Given {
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
export function heldBy({ principal, resource, link }: Recipient, site: Site, given: Given): Holding {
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
