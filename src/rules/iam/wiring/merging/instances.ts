import type { Policy } from "../../../../aws/policy.ts";
import { allOf, removeMember } from "../../../../edits/index.ts";
import { referencesIn } from "../../../../hcl/walk.ts";
import { afterEdits, replace } from "../../../../source/edit.ts";
import { textOf } from "../../../../source/span.ts";
import { unsafe } from "../../../shared/fixes.ts";
import type { Fix } from "../../../rule.ts";
import {
  asArgument,
  terraformInstanceOf,
  blockText,
  INDENT,
  insertAfterBlock,
  newDocumentBeside,
} from "../terraform/declare.ts";

/** Makes one resource of a `for_each` whose instances differ in nothing but their policy. */
export function mergeInstances(first: Policy, second: Policy): Fix[] {
  const [instance, other] = [terraformInstanceOf(first.site.resource), terraformInstanceOf(second.site.resource)];
  const attributes = [...(instance?.block.body.attributes.values() ?? [])];
  const forEach = attributes.find(({ name }) => name === "for_each");
  const policy = attributes.find(({ value }) => value === first.site.span);
  if (!instance || instance.module !== other?.module || !forEach || !policy) return [];

  const usesOfEach = attributes.flatMap((attribute) =>
    referencesIn(attribute.value)
      .filter(({ root }) => root.name === "each")
      .map(({ steps: [step] }) => ({ attribute, step })),
  );
  const renames = usesOfEach.flatMap(({ attribute, step }) =>
    attribute === policy && step?.kind === "attribute" ? [replace(step, `each_${step.name}`)] : [],
  );
  const document = renames.length === usesOfEach.length ? afterEdits(policy.value, renames) : undefined;
  if (!document) return [];

  const indent = INDENT.repeat(2);
  const loop = `for each_key, each_value in ${textOf(forEach.value)} : ${asArgument(document, indent)}`;
  const { address, header } = newDocumentBeside(instance, "merged");
  const block = blockText(header, [`source_policy_documents = [\n${indent}${loop}\n${INDENT}]`]);
  const edits = [replace(policy.value, `${address}.json`), insertAfterBlock(instance.block, block)];
  const description =
    "Set one policy that has the statements of all the instances, so that all are in force. " +
    "If they are deployed already, removing them deletes the policy, which must then be applied again.";
  return [unsafe(description, allOf(removeMember(forEach), edits))];
}
