import { type AwsDeployment, type PolicySite, Sites } from "../../aws/sites.ts";
import type { Deployment } from "../../resources/deployment.ts";
import { encloses } from "../../source/span.ts";
import { sourceOf } from "../../values/origin.ts";
import { knownText } from "../../values/strings.ts";
import type { Value } from "../../values/value.ts";
import { RemoteCall, TerraformResource } from "../resource.ts";
import { addCall } from "./module-calls.ts";
import { POLICY_DOCUMENT } from "./policy-document.ts";
import { soleInstanceIn } from "./sole-instance.ts";

export function awsDeploymentOf(deployment: Deployment): AwsDeployment {
  const sites = new Sites();
  for (const resource of deployment.resources)
    if (resource instanceof RemoteCall) addCall(resource, sites);
    else sites.addResource(resource);
  const policies = sites.policies
    .filter((site) => !isLeftEmpty(site))
    .map((site) => ({ ...site, document: soleDocument(site) ?? site.document }));
  return { ...sites.in(deployment), policies };
}

/** The text of an optional document, where it is given to a resource that is optional along with it. */
function soleDocument({ resource, span, document: given }: PolicySite): Value | undefined {
  if (!(resource instanceof TerraformResource) || resource.scenario.isProven) return undefined;
  const sole = encloses(span, sourceOf(given.origin).span) ? soleInstanceIn(given) : undefined;
  const siblings = sole ? resource.instance.module.resources() : [];
  const document = siblings.find(({ declaration }) => declaration.address === sole?.declaration);
  return sole && document?.type === POLICY_DOCUMENT ? document.attribute(sole.attribute, span) : undefined;
}

/** Where a policy is one argument among many, an empty string is the same as none. */
function isLeftEmpty({ resource, kind, document }: PolicySite): boolean {
  const isOptional = resource.mode === "managed" && kind !== "trust" && !resource.type.endsWith("_policy");
  return isOptional && knownText(document) === "";
}
