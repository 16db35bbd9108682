import type { SourceFile } from "../source/source-file.ts";
import { type Span, spanning, type SyntaxProblem, wholeFile } from "../source/span.ts";
import { fileText, parseJson } from "../values/json.ts";
import type { MappingValue, Value } from "../values/value.ts";
import type { Attribute, Block, Body } from "./ast.ts";
import { jsonExpression, jsonPropertiesOf, type StringReading } from "./json-expressions.ts";
import { parsing, SyntaxFailure } from "./scanner.ts";

/** JSON does not show what is a block, so the language that hosts it must say. */
export interface JsonSchema {
  /** As the schema of a block: how many labels it takes. None by default. */
  readonly labels?: number;
  /** The schema of the nested blocks of that name. Nothing makes it an argument. */
  readonly block?: (name: string) => JsonSchema | undefined;
  /** How an argument's strings are read. As templates by default. */
  readonly strings?: (name: string) => StringReading;
}

const COMMENT = "//";

/** HCL's JSON syntax, as in `.tf.json`, read into the same tree as the native one. */
export function parseJsonBody(file: SourceFile, schema: JsonSchema): Body | SyntaxProblem {
  return parsing(wholeFile(file), () => {
    const root = parseJson(fileText(file));
    if (root.kind === "json-problem") return { span: root.span, message: root.message };
    return bodyOf(objectsIn(root), root.origin.span, schema);
  });
}

/** Wherever an object may stand, so may a list of them. */
function objectsIn(value: Value): MappingValue[] {
  return (value.kind === "sequence" ? value.items : [value]).flatMap((item) => {
    if (item.kind === "null") return [];
    if (item.kind !== "mapping") throw new SyntaxFailure("Expected an object.", item.origin.span);
    return [item];
  });
}

function bodyOf(objects: readonly MappingValue[], span: Span, schema: JsonSchema): Body {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[][] = [];
  for (const { name, nameSpan, value } of objects.flatMap(jsonPropertiesOf)) {
    if (name === COMMENT) continue;
    const nested = schema.block?.(name);
    if (nested) blocks.push(blocksOf(name, [], nameSpan, value, nested));
    else if (attributes.has(name)) throw new SyntaxFailure(`The argument \`${name}\` is already set.`, nameSpan);
    else {
      const expression = jsonExpression(value, schema.strings?.(name) ?? "template");
      attributes.set(name, { ...spanning(nameSpan, value.origin.span), name, nameSpan, value: expression });
    }
  }
  return { ...spanning(span, span), attributes, blocks: blocks.flat() };
}

/** A block's header is the name that is nearest to its body: its last label, or else its type. */
function blocksOf(type: string, labels: readonly string[], header: Span, value: Value, schema: JsonSchema): Block[] {
  if (labels.length < (schema.labels ?? 0))
    return objectsIn(value)
      .flatMap(jsonPropertiesOf)
      .flatMap((label) => blocksOf(type, [...labels, label.name], label.nameSpan, label.value, schema));
  return objectsIn(value).map((object) => {
    const body = bodyOf([object], object.origin.span, schema);
    return { ...spanning(object === value ? header : body, body), type, labels, header, body };
  });
}
