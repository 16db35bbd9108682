import { groupBy } from "../source/group.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import type { AttributeRead } from "../values/meaning.ts";
import { sourceOf, stepsOf } from "../values/origin.ts";
import { soleHole } from "../values/strings.ts";
import type { Value } from "../values/value.ts";
import type { Address } from "./address.ts";
import type { Deployment, WrittenReference } from "./deployment.ts";
import { propertiesOf } from "./property.ts";
import { Resource } from "./resource.ts";

/** A reference to an attribute that identifies a resource. */
export interface IdentifierRead extends Required<AttributeRead> {
  readonly resource: Resource;
}

function readsOf({ origin }: Value): AttributeRead[] {
  return stepsOf(origin).flatMap((step) => (step.kind !== "written" && step.read) || []);
}

/** The last one that the value came through. */
export function identifierRead(value: Value): IdentifierRead | undefined {
  const read = readsOf(value).find(({ is }) => is);
  return read?.is && read.resource instanceof Resource ? { ...read, is: read.is, resource: read.resource } : undefined;
}

/** The resource that a value is the name, ARN, URL or id of, if it was read from that resource. */
export function resourceNamedBy(value: Value): Resource | undefined {
  const meaning = soleHole(value)?.meaning;
  if (meaning && "resource" in meaning && meaning.resource instanceof Resource) return meaning.resource;
  return identifierRead(value)?.resource;
}

/** The attribute that a value is if an optional resource exists. */
export function optionalRead({ origin }: Value): (AttributeRead & { readonly resource: Resource }) | undefined {
  const source = sourceOf(origin);
  const read = source.kind === "computed" ? source.optionalRead : undefined;
  return read?.resource instanceof Resource ? { ...read, resource: read.resource } : undefined;
}

export interface ResourceReference extends Omit<WrittenReference, "to"> {
  readonly to: Resource;
}

/** The resources that one names, and those whose attributes reach its properties by way of variables, locals and outputs. */
export function referencesOf(resource: Resource, deployment: Deployment): readonly ResourceReference[] {
  return graphOf(deployment).from.get(resource.address.text) ?? [];
}

export function referrersOf(resource: Resource, deployment: Deployment): readonly ResourceReference[] {
  return graphOf(deployment).to.get(resource) ?? [];
}

const graphOf = memoizeWeakly((deployment: Deployment) => {
  const evaluated = deployment.resources.flatMap(evaluatedReferences);
  const blockOf = (address: Address): string => address.withKey(undefined).text;
  const instances = groupBy(deployment.resources, ({ address }) => [blockOf(address)]);
  const known = new Set(evaluated.map(({ from, to }) => `${blockOf(from)} ${blockOf(to.address)}`));
  // Evaluation has told which instances are meant. Without that, any of them may be.
  const written = deployment
    .mentions()
    .filter(({ from, to }) => !known.has(`${from.text} ${to.text}`))
    .flatMap(({ from, to, ...place }) => {
      const sources = instances.get(from.text)?.map(({ address }) => address) ?? [from];
      return (instances.get(to.text) ?? []).flatMap((target) => {
        const { key } = target.address;
        const twin = key === undefined ? undefined : sources.find((source) => source.key === key);
        return (twin ? [twin] : sources).map((source) => ({ from: source, to: target, ...place }));
      });
    });
  const all = [...evaluated, ...written];
  return { from: groupBy(all, ({ from }) => [from.text]), to: groupBy(all, ({ to }) => [to]) };
});

function evaluatedReferences(resource: Resource): ResourceReference[] {
  return Array.from(propertiesOf(resource)).flatMap(({ value, span }) =>
    [...new Set(resourcesIn(value))].map((to) => ({ from: resource.address, to, span, isOrderOnly: false })),
  );
}

/** Not those in the members of a collection, which are properties of their own. */
function resourcesIn(value: Value): Resource[] {
  const inner =
    value.kind === "string"
      ? value.parts.flatMap((part) => ("hole" in part ? part.hole : []))
      : ((value.kind === "unknown" ? value.alternatives?.map((branch) => branch.value) : undefined) ?? []);
  const own = readsOf(value)[0]?.resource ?? resourceNamedBy(value);
  return [...(own instanceof Resource ? [own] : []), ...inner.flatMap(resourcesIn)];
}
