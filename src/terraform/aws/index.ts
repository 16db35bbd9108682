import { emitDeployment } from "../../aws/emit.ts";
import type { Provider } from "../provider.ts";
import { meaningfulAttribute, physicalName } from "./attributes.ts";
import { deploymentOf } from "./deployment.ts";
import { POLICY_DOCUMENT, PolicyDocument } from "./policy-document.ts";
import { RESOURCE_TYPES } from "./resource-types.ts";
import { unplacedDocuments } from "./unplaced.ts";

export const aws: Provider = {
  kindOf: (type) => RESOURCE_TYPES[type]?.kind,
  physicalName,

  attribute(resource, name, span) {
    if (resource.type === POLICY_DOCUMENT && (name === "json" || name === "minified_json"))
      return PolicyDocument.of(resource).read(name, span);
    return resource.type.startsWith("aws_") ? meaningfulAttribute(resource, name, span) : undefined;
  },

  observe(modules, sink) {
    const documents: PolicyDocument[] = [];
    for (const module of modules)
      for (const resource of module.resources())
        if (resource.type === POLICY_DOCUMENT) documents.push(PolicyDocument.of(resource));
    for (const { resource, layers } of documents) {
      const { address, scenario } = resource;
      sink.emit("terraform.policy-document", { address, scenario, document: resource, ...layers });
    }
    const deployment = deploymentOf(modules);
    emitDeployment(deployment, sink);
    const unplaced = unplacedDocuments(documents, deployment);
    if (unplaced.policies.length > 0) emitDeployment(unplaced, sink);
  },
};
