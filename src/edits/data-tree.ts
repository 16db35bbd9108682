import type { SourceFile } from "../source/source-file.ts";
import { encloses, sameSpan, type Span } from "../source/span.ts";
import { fileText, parseJson } from "../values/json.ts";
import type { Value } from "../values/value.ts";
import { parseYaml } from "../values/yaml.ts";

export function jsonTreeOf(file: SourceFile): Value | undefined {
  const tree = /^\s*[{[]/.test(file.text) ? parseJson(fileText(file)) : undefined;
  return tree?.kind === "json-problem" ? undefined : tree;
}

/** A JSON or YAML file as it is written, with CloudFormation's functions not evaluated. */
function treeOf(file: SourceFile): Value | undefined {
  const tree = jsonTreeOf(file) ?? parseYaml(fileText(file), "cloudformation");
  return tree.kind === "yaml-problem" ? undefined : tree;
}

function childrenOf(node: Value): readonly Value[] {
  if (node.origin.kind !== "written") return [];
  if (node.kind === "mapping") return [...node.entries.values(), ...(node.shadowed ?? []).map(([, value]) => value)];
  return node.kind === "sequence" ? node.items : [];
}

/** The nodes that enclose a span, outermost first. */
export function dataPathTo(span: Span): Value[] {
  const path: Value[] = [];
  for (let node = treeOf(span.file); node; node = childrenOf(node).find(({ origin }) => encloses(origin.span, span)))
    path.push(node);
  return path;
}

export function nodeAt(span: Span): Value | undefined {
  return dataPathTo(span).find(({ origin }) => sameSpan(origin.span, span));
}

/** The name and the argument of a CloudFormation function. */
export function asCall(node: Value | undefined): readonly [name: string, argument: Value] | undefined {
  const [entry, another] = node?.kind === "mapping" ? node.entries : [];
  return entry && !another && /^(?:Ref$|Fn::)/.test(entry[0]) ? entry : undefined;
}

/** Whether a node is a collection in brackets or braces. */
export function isFlow({ kind, origin: { span } }: Value): boolean {
  return (kind === "sequence" || kind === "mapping") && /[[{]/.test(span.file.text.charAt(span.start));
}
