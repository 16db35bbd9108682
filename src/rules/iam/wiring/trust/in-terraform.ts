import { hclPathTo, inOneModule, isHclFile } from "../../../../edits/hcl-tree.ts";
import { allOf, type Edits, hclText, removeItem, removeMember, statementBlocks } from "../../../../edits/index.ts";
import { expressionFor } from "../../../../edits/shape.ts";
import { referencesIn } from "../../../../hcl/walk.ts";
import { afterEdits, replace } from "../../../../source/edit.ts";
import { encloses, sameSpan, textOf } from "../../../../source/span.ts";
import { layersOf } from "../../../../terraform/aws/document-merge.ts";
import { isPolicyBlock } from "../../../../terraform/aws/document-text.ts";
import type { ResourceInstance } from "../../../../terraform/instance.ts";
import { repeaterOf } from "../../../../terraform/repeated.ts";
import { addressOf } from "../../../../terraform/uses.ts";
import { sourceOf } from "../../../../values/origin.ts";
import { sharersOf, writtenAt } from "../identity.ts";
import {
  asArgument,
  blockText,
  type PolicyArgument,
  INDENT,
  insertAfterBlock,
  newDocumentBeside,
} from "../terraform/declare.ts";
import { callHolding, outsideTemplate } from "../terraform/from-template.ts";
import { attach, isGranted } from "./attachment.ts";
import { documentOf, type Split, trustStatement } from "./split.ts";

/** An expression for a document, with any blocks that it needs. */
export interface NewDocument {
  readonly expression: string;
  readonly blocks: readonly string[];
}

/** A trust policy for services, as a data source or else with `jsonencode`. */
export function newTrustPolicy(
  { owner, expression }: PolicyArgument,
  services: readonly string[],
  asBlock: boolean,
): NewDocument | undefined {
  const statements = [trustStatement(services)];
  const text = asBlock
    ? statementBlocks(statements, expression, INDENT)
    : hclText(documentOf(statements), expression, INDENT);
  if (text === undefined || services.length === 0) return undefined;
  if (!asBlock) return { expression: `jsonencode(${text})`, blocks: [] };
  const { address, header } = newDocumentBeside(owner, "trust");
  return { expression: `${address}.json`, blocks: [blockText(header, [text.trimStart()])] };
}

/** Gives the role another trust policy, and attaches the document that it had, untouched. */
export function moveWhole(
  { policy }: Split,
  role: ResourceInstance,
  policyArgument: PolicyArgument,
  trust: NewDocument | undefined,
): Edits {
  if (!trust) return undefined;
  const { owner, expression } = policyArgument;
  const added = isGranted(policy)
    ? [insertAfterBlock(owner.block, ...trust.blocks)]
    : attach(policy, role, policyArgument, asArgument(expression), ...trust.blocks);
  return allOf([replace(expression, trust.expression)], added);
}

/** Takes the permissions out of the document where it is written, and attaches a new one that has them. */
export function moveStatements(split: Split, role: ResourceInstance, policyArgument: PolicyArgument): Edits {
  if (sharersOf(split.policy).length > 0) return undefined;
  const permissions = copyOfSource(split, policyArgument) ?? writtenAnew(split, policyArgument);
  return (
    permissions &&
    allOf(split.keepTrust(), attach(split.policy, role, policyArgument, permissions.expression, ...permissions.blocks))
  );
}

/** Attaches the `source_policy_documents` entry that has all the permissions, and nothing else, instead of merging it. */
export function moveSource(split: Split, role: ResourceInstance, policyArgument: PolicyArgument): Edits {
  const { policy, moving } = split;
  const block = policy.document && sourceOf(policy.document.origin).span;
  const document = policyArgument.owner.module.resources().find((resource) => resource.block === block);
  const sources = document?.argument("source_policy_documents");
  if (sources?.kind !== "sequence" || split.needsStatement || split.having("stray", "nameless", "both").length > 0)
    return undefined;
  const source = sources.items.find((item) => {
    const places = layersOf(item).flatMap(({ statements }) =>
      statements.map(({ statement }) => sourceOf(statement.origin).span),
    );
    const permissions = moving.map(writtenAt);
    return places.every((place) => permissions.includes(place)) && permissions.every((place) => places.includes(place));
  });
  const expression = source && expressionFor(source, policyArgument.expression);
  const isMergedForOthers = sharersOf(policy).some(
    (other) => other.document && sourceOf(other.document.origin).span === block,
  );
  if (!source || !expression || isMergedForOthers) return undefined;
  const attribute = document?.block.body.attributes.get("source_policy_documents");
  const removal = attribute && sources.items.length === 1 ? removeMember(attribute) : removeItem(sources, source);
  return allOf(removal, isGranted(policy) ? [] : attach(policy, role, policyArgument, asArgument(expression)));
}

/** The document's own source with only the permissions left in it, which keeps their comments, loops and references. */
function copyOfSource(split: Split, { owner, expression }: PolicyArgument): NewDocument | undefined {
  const { document, received, statements } = split.policy;
  if (!document) return undefined;
  const { span } = sourceOf((isPolicyBlock(document) ? document : received).origin);
  const isAllThere = statements.every((statement) => encloses(span, writtenAt(statement)));
  const copy = isAllThere && inOneModule(span, expression) ? afterEdits(span, split.keepPermissions()) : undefined;
  if (!copy) return undefined;

  const [block] = hclPathTo(span).blocks;
  if (!isPolicyBlock(document) || !block) {
    const isUnconditional = sameSpan(span, expression) || !encloses(expression, span);
    const isOwnOrLocal = block === owner.block || block?.type === "locals";
    return isUnconditional && isOwnOrLocal ? { expression: asArgument(copy), blocks: [] } : undefined;
  }
  const { address: renamed, header } = newDocumentBeside(owner, "permissions");
  const old = addressOf(block);
  const written = textOf(expression);
  const reference = written.startsWith(`${old}[`) ? renamed + written.slice(old.length) : undefined;
  if (repeaterOf(block) && reference === undefined) return undefined;
  const body = textOf(copy).slice(textOf(block.header).length);
  return { expression: reference ?? `${renamed}.json`, blocks: [header + body] };
}

function writtenAnew(split: Split, { expression }: PolicyArgument): NewDocument | undefined {
  const call = callHolding(split.policy.received, "templatefile");
  // Written out, a template's loops and conditions would be fixed at what they are for this one caller.
  if (call && split.moving.some((statement) => textOf(writtenAt(statement)).includes("%{"))) return undefined;
  // So would a file that is chosen by the instance.
  const isChosen = referencesIn(call?.arguments[0] ?? callHolding(split.policy.received, "file") ?? expression).some(
    ({ root }) => ["each", "count", "var"].includes(root.name),
  );
  if (isChosen && split.moving.some((statement) => !isHclFile(writtenAt(statement).file))) return undefined;
  const statements = split.permissions(call && ((value) => outsideTemplate(value, call)));
  const text = statements && hclText(documentOf(statements), expression, INDENT);
  return text === undefined ? undefined : { expression: `jsonencode(${text})`, blocks: [] };
}
