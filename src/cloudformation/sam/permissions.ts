import type { Sites } from "../../aws/sites.ts";
import type { Property } from "../../resources/property.ts";
import type { Resource } from "../../resources/resource.ts";
import { mappingValue } from "../../values/value.ts";
import { branchesOf } from "../../values/variants.ts";
import type { StackResource } from "../resource.ts";
import { entriesOf, entryOf } from "../syntax.ts";
import { hasGeneratedRole } from "./implicit.ts";

export function isSam({ type }: Resource): boolean {
  return type.startsWith("AWS::Serverless::");
}

/** SAM's `Policies` is one entry or a list: documents, policy templates, and names or ARNs of managed policies. */
export function isPoliciesEntry({ resource, path }: Property): boolean {
  return path === "Policies" && isSam(resource);
}

/** What SAM gives to the role that it makes for a function or a state machine. */
export function addSamPermissions(declaration: StackResource, entry: Property, sites: Sites): void {
  if (!entry.parent) addConnectors(declaration, entry, sites);
  if (!isPoliciesEntry(entry) || !/::(?:Function|StateMachine)$/.test(declaration.type)) return;
  for (const { value, scenario } of branchesOf(entry.value, entry.scenario)) {
    const { span } = value.origin;
    const branch = { ...entry, value, scenario, span, usedAt: span };
    if (entryOf(value, "Statement") ?? entryOf(value, "Effect"))
      sites.add(branch, { policy: { kind: "inline", identity: "role" } });
    else if (value.kind !== "sequence" && hasGeneratedRole(declaration)) sites.add(branch, { relation: "attachment" });
  }
}

/** What a connector grants depends on the types at its ends, so it is named like a policy template. */
function addConnectors({ type, body }: StackResource, properties: Property, sites: Sites): void {
  const embedded = Array.from(entriesOf(entryOf(body, "Connectors")).values(), (each) => entryOf(each, "Properties"));
  for (const settings of type === "AWS::Serverless::Connector" ? [properties.value] : embedded) {
    const value = settings && mappingValue(new Map([["Connector", settings]]), settings.origin);
    if (value) sites.add({ ...properties, value }, { relation: "attachment" });
  }
}
