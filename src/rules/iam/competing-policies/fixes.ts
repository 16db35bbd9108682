import type { Policy } from "../../../aws/policy.ts";
import { TemplateResource } from "../../../cloudformation/template-resource.ts";
import { dataPathTo } from "../../../edits/data-tree.ts";
import { hclPathTo, inOneModule } from "../../../edits/hcl-tree.ts";
import {
  addItem,
  allOf,
  type Draft,
  type Edits,
  removeEntry,
  removeMember,
  replaceValue,
} from "../../../edits/index.ts";
import { lineEndAt } from "../../../edits/lines.ts";
import { referencesIn } from "../../../hcl/walk.ts";
import { afterEdits, replace } from "../../../source/edit.ts";
import { encloses, textOf } from "../../../source/span.ts";
import { notationOf, spanOf } from "../../../values/origin.ts";
import { code } from "../../../values/prose.ts";
import type { Value } from "../../../values/value.ts";
import { type Fix, unsafe } from "../../rule.ts";
import {
  asArgument,
  blockText,
  freeName,
  INDENT,
  insertAfterBlock,
  instanceIndex,
  newDocumentBeside,
  repetitionLines,
  sourceDocuments,
  terraformInstanceOf,
} from "../shared/fixes/hcl-blocks.ts";
import { sharersOf, statementSpan } from "../shared/references.ts";

/** The ways to give `kept` the statements of `dropped`, and to remove the resource that sets `dropped`. */
export function mergeFixes(kept: Policy, dropped: Policy): Fix[] {
  const removal = removalOf(dropped, kept);
  if (!removal) return [];
  const description =
    `Merge the statements into ${code(kept.site.resource.address.text)}, so that both sets are in force, and remove ${code(dropped.site.resource.address.text)}. ` +
    "If that one is deployed already, removing it deletes the policy, which must then be applied again.";
  const isOwn = sharersOf(kept).length === 0;
  const sids = newSids(kept, dropped);
  // Renames the Sids in place, for a document that the removed resource only refers to.
  const renames = allOf(...Array.from(sids, ([sid, name]) => replaceValue(sid, name)));
  const merges = [
    isOwn ? appended(kept, dropped, sids) : undefined,
    isOwn && hasKnownSids(kept) && hasKnownSids(dropped) ? allOf(asSource(kept, dropped), renames) : undefined,
    allOf(combined(kept, dropped), renames),
  ];
  return merges.map((edits) => unsafe(description, allOf(edits, removal)));
}

function hasKnownSids({ hasAllStatements, statements }: Policy): boolean {
  return hasAllStatements && statements.every((statement) => statement.element("Sid").isComplete);
}

/** Another name for each Sid that both policies have, since one statement would take the other's place. */
function newSids(kept: Policy, dropped: Policy): Map<Value, string> {
  const [ours, theirs] = [kept, dropped].map(({ statements }) => new Set(statements.map(({ sid }) => sid)));
  const isTaken = (name: string): boolean => [ours, theirs].some((sids) => sids?.has(name));
  const clashing = dropped.statements
    .flatMap((statement) => statement.element("Sid").knownStrings())
    .filter(({ text }) => text !== "" && ours?.has(text));
  return new Map(clashing.map(({ value, text }) => [value, freeName(text, isTaken, "")]));
}

function renamed(statement: Value, sids: ReadonlyMap<Value, string>): Draft {
  const entries = statement.kind === "mapping" ? [...statement.entries] : [];
  if (!entries.some(([, value]) => sids.has(value))) return { copy: statement };
  return { entries: entries.map(([key, value]) => [key, sids.get(value) ?? { copy: value }]) };
}

/** Only a resource that exists exactly when the kept one does, and governs nothing else, can go. */
function removalOf({ site }: Policy, { site: keptSite }: Policy): Edits {
  const [{ resource }, { resource: keeper }] = [site, keptSite];
  if (!site.attachedTo || [site, keptSite].some(({ attachedTo }) => attachedTo?.kind === "sequence")) return undefined;
  if (resource instanceof TemplateResource && keeper instanceof TemplateResource) {
    const resources = dataPathTo(resource.span)[1];
    const isTwin = resource.declaration.condition === keeper.declaration.condition;
    return resources && isTwin ? removeEntry(resources, resource.address.text) : undefined;
  }
  const [instance, other] = [terraformInstanceOf(resource), terraformInstanceOf(keeper)];
  const areAlike =
    instance &&
    other &&
    instance.module === other.module &&
    repetitionLines(instance).join() === repetitionLines(other).join();
  return areAlike ? removeMember(instance.block) : undefined;
}

/** Appends the statements that are written in the resource that goes. */
function appended(kept: Policy, dropped: Policy, sids: ReadonlyMap<Value, string>): Edits {
  const list = kept.element("Statement").value;
  const items = dropped.element("Statement").value;
  const isSelfContained = dropped.statements.every((statement) =>
    encloses(dropped.site.resource.span, statementSpan(statement)),
  );
  const places = new Set(dropped.statements.map((statement) => statementSpan(statement).start));
  const statements = items?.kind === "sequence" ? items.items : items ? [items] : [];
  if (!list || !isSelfContained || !dropped.hasAllStatements || places.size < statements.length) return undefined;
  return inOneModule(spanOf(list), kept.site.span)
    ? allOf(...statements.map((statement) => addItem(list, renamed(statement, sids))))
    : undefined;
}

function asSource({ document, site }: Policy, dropped: Policy): Edits {
  const [block] = document && notationOf(document) === "policy-block" ? hclPathTo(spanOf(document)).blocks : [];
  const instance = terraformInstanceOf(dropped.site.resource);
  if (!block || !instance || !inOneModule(block, site.span) || instanceIndex(instance) !== "") return undefined;
  if (block.body.attributes.has("source_policy_documents") || !textOf(block).includes("\n")) return undefined;
  const at = lineEndAt(block.file, block.body.start);
  return [replace({ file: block.file, start: at, end: at }, `\n${INDENT}${sourceDocuments([dropped.site.span])}\n`)];
}

function combined(kept: Policy, dropped: Policy): Edits {
  const instance = terraformInstanceOf(kept.site.resource);
  // The statements name the thing that they govern, which therefore cannot read a data source that holds them.
  if (!instance || !kept.site.attachedTo) return undefined;
  const { address, header } = newDocumentBeside(instance, "merged");
  const sources = sourceDocuments([kept.site.span, dropped.site.span]);
  return [
    replace(kept.site.span, `${address}${instanceIndex(instance)}.json`),
    insertAfterBlock(instance.block, blockText(header, repetitionLines(instance), [sources])),
  ];
}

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
