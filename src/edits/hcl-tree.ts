import type { Attribute, Block, Body, Expression, TemplatePart } from "../hcl/ast.ts";
import { jsonExpression } from "../hcl/json-expressions.ts";
import { parseHcl, parseTemplate } from "../hcl/parser.ts";
import { parsing } from "../hcl/scanner.ts";
import { childrenOf, referencesIn } from "../hcl/walk.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import type { SourceFile } from "../source/source-file.ts";
import { encloses, sameSpan, type Span, textOf } from "../source/span.ts";
import type { Value } from "../values/value.ts";
import { dataPathTo } from "./data-tree.ts";

/** The blocks and expressions that enclose a span, outermost first. */
export interface HclPath {
  readonly blocks: readonly Block[];
  readonly attribute?: Attribute;
  readonly expressions: readonly Expression[];
}

export function isHclFile({ path }: SourceFile): boolean {
  return /\.(?:tf|tofu|tfvars|hcl)$/.test(path);
}

/** Whether the file is HCL's JSON syntax, whose strings hold expressions. */
export function isJsonSyntax({ path }: SourceFile): boolean {
  return /\.(?:tf|tofu|hcl)\.json$/.test(path);
}

export function hclPathTo(span: Span): HclPath {
  if (isJsonSyntax(span.file)) return { blocks: [], expressions: expressionsInString(span) };
  const root = isHclFile(span.file) ? parseHcl(span.file) : parseTemplate(span.file);
  if ("message" in root) return { blocks: [], expressions: [] };
  if ("kind" in root) return { blocks: [], expressions: descend(root, span) };
  const blocks: Block[] = [];
  let body: Body = root;
  for (let block; (block = body.blocks.find((each) => encloses(each, span))); body = block.body) blocks.push(block);
  const attribute = [...body.attributes.values()].find((each) => encloses(each.value, span));
  return { blocks, attribute, expressions: attribute ? descend(attribute.value, span) : [] };
}

const templateIn = memoizeWeakly((string: Value) =>
  parsing(string.origin.span, () => jsonExpression(string, "template")),
);

/** What is a block depends on a schema, so of JSON syntax only the code in `${...}` is looked into. */
function expressionsInString(span: Span): Expression[] {
  const node = dataPathTo(span).at(-1);
  const template = node?.kind === "string" && textOf(node.origin.span).includes("${") ? templateIn(node) : undefined;
  return !template || "message" in template ? [] : descend(template, span);
}

function descend(root: Expression, span: Span): Expression[] {
  const path: Expression[] = [];
  for (let next: Expression | undefined = root; next; next = childrenOf(next).find((child) => encloses(child, span)))
    path.push(next);
  return path;
}

/** The expression that is written exactly at the span. */
export function expressionWrittenAt(span: Span): Expression | undefined {
  return hclPathTo(span).expressions.findLast((expression) => sameSpan(expression, span));
}

/** The expression that has the one at `span` as a direct part. */
export function parentExpressionAt(span: Span): Expression | undefined {
  return hclPathTo(span).expressions.findLast((expression) => !sameSpan(expression, span));
}

/** Whether both spans are in the code of one module. A variable's default is only an example, and so is not. */
export function inOneModule(source: Span, target: Span): boolean {
  const directoryOf = ({ file }: Span): string | undefined =>
    /^(.*?)[^/]*\.(?:tf|tofu)(?:\.json)?$/.exec(file.path)?.[1];
  const [outermost] = hclPathTo(source).blocks;
  if (outermost?.type === "variable" && !encloses(outermost, target)) return false;
  return source.file.path === target.file.path || (directoryOf(source) ?? 0) === directoryOf(target);
}

/** Whether the expression would mean the same if it were written at `target`. */
export function isVisibleAt(expression: Expression, target: Span): boolean {
  if (!inOneModule(expression, target)) return false;
  const names = new Set(referencesIn(expression).map(({ root }) => root.name));
  return bindersOf(expression).every(
    ({ scope, bound }) =>
      !bound.some((name) => name !== undefined && names.has(name)) ||
      (encloses(scope, target) && !sameSpan(scope, target)),
  );
}

interface Binder {
  readonly scope: Span;
  readonly bound: readonly (string | undefined)[];
}

function bindersOf(expression: Expression): Binder[] {
  const { blocks, expressions } = hclPathTo(expression);
  const ofBlocks = blocks.map((block, depth): Binder => {
    const iterator = block.body.attributes.get("iterator")?.value;
    if (block.type === "dynamic") return { scope: block, bound: [iterator ? textOf(iterator) : block.labels[0]] };
    return { scope: block, bound: depth === 0 ? ["each", "count", "self"] : [] };
  });
  const loops = expressions.flatMap((outer) => {
    if (outer.kind === "template") return loopsIn(outer.parts).filter((loop) => encloses(loop, expression));
    return outer.kind === "for" && outer !== expression ? [outer] : [];
  });
  return [...ofBlocks, ...loops.map((loop) => ({ scope: loop, bound: [loop.keyName, loop.valueName] }))];
}

function loopsIn(parts: readonly TemplatePart[]): (Span & { keyName?: string; valueName: string })[] {
  return parts.flatMap((part) => {
    if (part.kind === "if-directive") return loopsIn([...part.whenTrue, ...part.whenFalse]);
    return part.kind === "for-directive" ? [part, ...loopsIn(part.body)] : [];
  });
}
