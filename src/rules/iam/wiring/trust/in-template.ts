import { TemplateResource } from "../../../../cloudformation/template-resource.ts";
import { entryOf, itemsOf } from "../../../../cloudformation/syntax.ts";
import { addEntry, addItem, allOf, type Draft, type Edits } from "../../../../edits/index.ts";
import { knownText } from "../../../../values/strings.ts";
import { freeName } from "../terraform/declare.ts";
import { documentOf, type Split } from "./split.ts";

/** Moves the permissions to the `Policies` of a CloudFormation role. */
export function moveInTemplate(split: Split): Edits {
  const { resource } = split.policy.site;
  const properties =
    resource instanceof TemplateResource ? entryOf(resource.declaration.body, "Properties") : undefined;
  const statements = split.permissions();
  if (!properties || !statements) return undefined;

  const policies = entryOf(properties, "Policies");
  const names = itemsOf(policies).map((policy) => knownText(entryOf(policy, "PolicyName")));
  const name = freeName("permissions", (candidate) => names.includes(candidate), "-");
  const policy: Draft = {
    entries: [
      ["PolicyName", name],
      ["PolicyDocument", documentOf(statements)],
    ],
  };
  return allOf(split.keepTrust(), policies ? addItem(policies, policy) : addEntry(properties, "Policies", [policy]));
}
