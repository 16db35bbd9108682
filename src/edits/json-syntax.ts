import { applyEdits, type Edit, replace } from "../source/edit.ts";
import { groupBy } from "../source/group.ts";
import { SourceFile } from "../source/source-file.ts";
import { encloses, type Span, textOf } from "../source/span.ts";
import { fileText, parseJson } from "../values/json.ts";
import type { Value } from "../values/value.ts";
import { dataPathTo, jsonTreeOf } from "./data-tree.ts";

const REFERENCE = /^[\w.[\]-]+$/;
const ONE_INTERPOLATION = /^"\$\{((?!.*\$\{).*)\}"$/;

/** Edits that were made as for the native syntax, with their code escaped for a JSON string, or put into one. */
export function inJsonSyntax(file: SourceFile, edits: readonly Edit[]): readonly Edit[] {
  const [edited] = applyEdits(edits) ?? [];
  if (!edited || jsonTreeOf(edited)) return edits;
  return [...groupBy(edits, ({ span }) => [dataPathTo(span).at(-1)])].flatMap(([node, ofNode]) => {
    if (!node || isConstant(node)) return ofNode;
    const { span } = node.origin;
    const inside = { file, start: span.start + 1, end: span.end - 1 };
    const inner = ofNode.filter((edit) => encloses(inside, edit.span));
    if (node.kind === "string" && inner.length === ofNode.length)
      return ofNode.map((edit) => replace(edit.span, escaped(edit.text)));
    // An object that is edited inside may be a block, which no expression can stand for.
    if (node.kind === "mapping" && inner.length > 0) return ofNode;
    const code = editedText(span, ofNode);
    const isJson = parseJson(fileText(new SourceFile(file.path, code))).kind !== "json-problem";
    return isJson ? ofNode : replace(span, `"\${${escaped(withoutInterpolations(code, span))}}"`);
  });
}

/** A variable's default is read as it stands. */
function isConstant(node: Value): boolean {
  const path = dataPathTo(node.origin.span);
  const isUnder = (key: string): boolean =>
    path.some(
      (outer, depth) =>
        outer.kind === "mapping" && outer.entries.has(key) && outer.entries.get(key) === path[depth + 1],
    );
  return isUnder("variable") && isUnder("default");
}

function editedText({ file, start, end }: Span, edits: readonly Edit[]): string {
  const { text } = applyEdits(edits)?.[0] ?? file;
  return text.slice(start, end + text.length - file.text.length);
}

/** Inside an expression, `"${x}"` is only a long way to write `x`. */
function withoutInterpolations(code: string, original: Span): string {
  const inner = ONE_INTERPOLATION.exec(textOf(original))?.[1];
  if (inner === undefined) return code;
  return code
    .replaceAll(`(${textOf(original)})`, () => `(${inner})`)
    .replaceAll(textOf(original), () => (REFERENCE.test(inner) ? inner : `(${inner})`));
}

/** What was copied from the file is escaped already, so only bare quotes and line ends are left. */
function escaped(code: string): string {
  return code
    .replace(/(?<=[[(])\s*\n\s*|\s*\n\s*(?=[\])])/g, "")
    .replace(/\s*\n\s*/g, " ")
    .replace(/\\.|"/g, (found) => (found === '"' ? '\\"' : found));
}
