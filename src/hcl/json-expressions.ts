import { LimitError } from "../source/limits.ts";
import { SourceFile } from "../source/source-file.ts";
import { type Span, type SyntaxProblem, wholeFile } from "../source/span.ts";
import { type Quoting, sourceOf } from "../values/origin.ts";
import { flatText, isVerbatim } from "../values/strings.ts";
import { type MappingValue, stringValue, type StringValue, type Text, type Value } from "../values/value.ts";
import type { Expression, TemplateExpression } from "./ast.ts";
import { parseExpression, parseTemplate } from "./parser.ts";
import { SyntaxFailure } from "./scanner.ts";

/** How the strings in an argument are read: with `${...}`, as they stand, or as an expression such as `list(string)`. */
export type StringReading = "template" | "literal" | "expression";

const QUOTING: Quoting = { quotes: "json", interpolation: "hcl" };

export interface JsonProperty {
  readonly name: string;
  readonly nameSpan: Span;
  readonly value: Value;
}

/** The properties as they are written, repeated names included. */
export function jsonPropertiesOf({ origin, entries, shadowed = [] }: MappingValue): JsonProperty[] {
  const source = sourceOf(origin);
  const byStart = new Map([...entries, ...shadowed].map(([, value]) => [value.origin.span.start, value]));
  return (source.kind === "written" ? (source.members ?? []) : []).flatMap(({ key, keySpan, valueSpan }) => {
    const value = byStart.get(valueSpan.start);
    return key !== undefined && keySpan && value ? [{ name: key, nameSpan: keySpan, value }] : [];
  });
}

export function jsonExpression(value: Value, reading: StringReading): Expression {
  const { file, start, end } = value.origin.span;
  switch (value.kind) {
    case "string":
      return stringExpression(value, reading);
    case "sequence":
      return { kind: "tuple", file, start, end, items: value.items.map((item) => jsonExpression(item, reading)) };
    case "mapping": {
      const entries = jsonPropertiesOf(value).map((property) => ({
        key: stringExpression(keyOf(property), reading === "template" ? reading : "literal"),
        value: jsonExpression(property.value, reading),
      }));
      return { kind: "object", file, start, end, entries };
    }
    case "null":
      return { kind: "literal", file, start, end, value: null };
    default:
      return { kind: "literal", file, start, end, value: value.kind === "unknown" ? NaN : value.value };
  }
}

function keyOf({ name, nameSpan }: JsonProperty): StringValue {
  const span = { file: nameSpan.file, start: nameSpan.start + 1, end: nameSpan.end - 1 };
  return stringValue([{ text: name, span, quoting: QUOTING }], { kind: "computed", span: nameSpan });
}

function stringExpression(value: StringValue, reading: StringReading): Expression {
  const { file, start, end } = value.origin.span;
  const text = flatText(value.parts);
  const pieces = value.parts.filter((part) => "text" in part);
  const quoted = (parts: TemplateExpression["parts"]): TemplateExpression => ({
    kind: "template",
    form: "quoted",
    file,
    start,
    end,
    parts,
  });
  if (reading === "literal" || (reading === "template" && !/[$%]\{/.test(text)))
    return quoted([{ kind: "text", file, start: start + 1, end: end - 1, pieces }]);

  // JSON's escapes apply inside `${...}` too, so the decoded text is parsed and then led back to the file.
  const decoded = new SourceFile(file.path, text);
  const parsed = reading === "template" ? parseTemplate(decoded) : parseExpression(wholeFile(decoded));
  if ("message" in parsed && parsed.isLimit) throw new LimitError("nesting");
  const placed = relocated<Expression | SyntaxProblem>(parsed, file, offsetsOf(pieces, end - 1));
  if ("message" in placed) throw new SyntaxFailure(placed.message, placed.span);
  return placed.kind === "template" && placed.form === "file" ? quoted(placed.parts) : placed;
}

/** For each offset in the decoded text, its end included, the offset in the file. */
function offsetsOf(pieces: readonly Text[], end: number): number[] {
  const offsets = pieces.flatMap((piece) =>
    Array.from({ length: piece.text.length }, (_, at) => (piece.span?.start ?? end) + (isVerbatim(piece) ? at : 0)),
  );
  offsets.push(end);
  return offsets;
}

function relocated<Tree>(tree: Tree, file: SourceFile, offsets: readonly number[]): Tree {
  const move = (node: unknown, field?: string): unknown => {
    if (field === "file") return file;
    if (field === "quoting") return QUOTING;
    if (field === "start" || field === "end") return offsets[node as number];
    if (Array.isArray(node)) return node.map((child) => move(child));
    if (typeof node !== "object" || node === null) return node;
    return Object.fromEntries(Object.entries(node).map(([name, child]) => [name, move(child, name)]));
  };
  return move(tree) as Tree;
}
