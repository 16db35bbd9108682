import { memoizeWeakly } from "../../source/lazy.ts";
import { enforce } from "../../source/limits.ts";
import type { Span } from "../../source/span.ts";
import { computedAt, type Origin } from "../../values/origin.ts";
import { knownText } from "../../values/strings.ts";
import { mappingValue, type MappingValue, passed, sequenceValue, stringValue, type Value } from "../../values/value.ts";
import { isOmitted } from "../../values/variants.ts";
import type { BlockInstance, ResourceInstance } from "../instance.ts";
import { itemOf, type Layer, layersOf, overridden } from "./document-merge.ts";
import { documentText } from "./document-text.ts";
import { attributeMember, blockMember, guardsOf, policyBlock, statementOf, textArgument } from "./statement-block.ts";

export const POLICY_DOCUMENT = "aws_iam_policy_document";
export const CURRENT_VERSION = "2012-10-17";

/** What an `aws_iam_policy_document` merges, in order. */
export interface Layers {
  readonly sources: readonly Layer[];
  readonly own: Layer;
  readonly overrides: readonly Layer[];
}

export const layersOfDocument = memoizeWeakly((document: BlockInstance): Layers => ({
  // `source_json` and `override_json` take one document each, in versions of the provider before 5.
  sources: ["source_json", "source_policy_documents"].flatMap((name) => layersOf(document.argument(name))),
  own: {
    version: textArgument(document, "version", CURRENT_VERSION),
    id: textArgument(document, "policy_id"),
    statements: document
      .blocks("statement")
      .map((block) => ({ statement: statementOf(block), guards: guardsOf(block, document) })),
  },
  overrides: ["override_policy_documents", "override_json"].flatMap((name) => layersOf(document.argument(name))),
}));

/** The merged document. `origin` is that of the document, and `listOrigin` that of its list of statements. */
export function merged(
  { sources, own, overrides }: Layers,
  address: string,
  origin: Origin,
  listOrigin = origin,
): MappingValue {
  const statements = [own, ...overrides].reduce(
    (earlier, layer, index) => overridden(earlier, layer.statements, `${address} layer ${index}`),
    sources.flatMap((layer) => layer.statements),
  );
  enforce("instances", statements.length);
  const layers = [...sources, own, ...overrides];
  const versions = [own, ...layers].flatMap(({ version }) => version ?? []);
  const version = versions.find((value) => knownText(value) === CURRENT_VERSION) ?? versions[0];
  const id = layers.flatMap((layer) => (layer.id && !isOmitted(layer.id) ? layer.id : [])).at(-1);

  const entries = new Map<string, Value>([
    ["Version", version ?? stringValue(CURRENT_VERSION, computedAt(origin.span))],
  ]);
  if (id) entries.set("Id", id);
  if (statements.length > 0) entries.set("Statement", sequenceValue(statements.map(itemOf), listOrigin));
  return mappingValue(entries, origin);
}

const documentOf = memoizeWeakly((document: ResourceInstance): MappingValue => {
  const statements = document.blocks("statement");
  const members = [
    ...attributeMember(document, "Version", "version"),
    ...attributeMember(document, "Id", "policy_id"),
    ...statements.map((block) => blockMember(block, "Statement")),
  ];
  const items = statements.map((block) => blockMember(block));
  const { block, address } = document;
  return merged(layersOfDocument(document), address, policyBlock(block, members), policyBlock(block, items));
});

const textOf = (isIndented: boolean): ((document: ResourceInstance) => Value) =>
  memoizeWeakly((document) => documentText(documentOf(document), isIndented, computedAt(document.block)));

const TEXT_OF = { json: textOf(true), minified_json: textOf(false) };

const read = new WeakSet<ResourceInstance>();

/** Whether anything has asked for the document's text so far. */
export function isRead(document: ResourceInstance): boolean {
  return read.has(document);
}

/** The `json` or `minified_json` of a document, as `span` reads it. */
export function documentJson(document: ResourceInstance, name: "json" | "minified_json", span: Span): Value {
  const { sources, overrides } = layersOfDocument(document);
  read.add(document);
  const label = `${document.address}.${name}`;
  // The provider stops at what it cannot read. Handed on as it is, that meets the rules wherever the document is used.
  const unreadable = [...sources, ...overrides].find((layer) => layer.unreadable)?.unreadable;
  return passed(unreadable ?? TEXT_OF[name](document), span, label);
}
