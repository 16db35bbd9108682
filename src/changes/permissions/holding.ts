import type { PolicyKind } from "../../aws/kinds.ts";
import type { Choices } from "../../aws/permissions/compare.ts";
import type { Attachment } from "../../aws/permissions/grant.ts";
import { type Json, type SourceLine, sourceLineOf } from "../../aws/render.ts";
import type { Link, Site } from "../../aws/sites.ts";
import { identifierRead } from "../../resources/references.ts";
import type { Resource } from "../../resources/resource.ts";
import { comparableText } from "./comparable.ts";
import type { Principal } from "./principals.ts";
import { testsOf } from "./tests.ts";

/** A property by which a principal comes to have something. */
export interface HoldingSource extends SourceLine {
  readonly address: string;
  /** For a link, what it names. */
  readonly names?: string;
}

/** One thing that a principal has, in one scenario. Plain data. */
export interface Holding {
  readonly principal: Principal;
  readonly kind: PolicyKind | "boundary" | "role";
  /** All of them must pass for it to be there. */
  readonly tests: Choices;
  /** From the principal to the policy. */
  readonly sources: readonly [HoldingSource, ...HoldingSource[]];
  /** The groups and managed policies on that way. */
  readonly via: readonly string[];
  /** They hold for all that it allows, as the account does of an assignment. */
  readonly conditions: readonly string[];
  /** One statement, or what stands where some should be, or else a name that stands for a policy. A boundary of our own has both. */
  readonly statement?: Json;
  readonly attachment?: Attachment;
  /** Where each string of the statement is written. */
  readonly lines?: ReadonlyMap<string, SourceLine>;
}

/** A holding before it is anybody's. */
export type Permission = Omit<Holding, "principal">;

/** A principal, by way of the property that names it, if one does. */
export interface Recipient {
  readonly principal: Principal;
  readonly resource: Resource | undefined;
  readonly link?: Link;
}

export function permissionAt(site: Site | Link, what: Pick<Permission, "kind"> & Partial<Permission>): Permission {
  return { tests: testsOf(site.scenario), sources: [sourceOf(site)], via: [], conditions: [], ...what };
}

function sourceOf(site: Site | Link): HoldingSource {
  if (!("value" in site)) return { address: site.address, ...sourceLineOf(site.span) };
  const { address, value } = site;
  return { address, names: comparableText(value), ...sourceLineOf(identifierRead(value)?.span ?? value) };
}

/** What comes by way of a link to the policy or the group of that name. */
export function through(link: Link, name: string, permission: Permission): Permission {
  const tests = [...new Set([...testsOf(link.scenario), ...permission.tests])];
  return { ...permission, tests, sources: [sourceOf(link), ...permission.sources], via: [name, ...permission.via] };
}

export function heldBy({ principal, resource, link }: Recipient, permission: Permission): Holding {
  const own = [resource, link].flatMap((each) => (each ? testsOf(each.scenario) : []));
  const sources = link ? ([sourceOf(link), ...permission.sources] as const) : permission.sources;
  return { ...permission, principal, sources, tests: [...new Set([...own, ...permission.tests])] };
}
