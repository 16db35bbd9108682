import { encodeJson, parseJson } from "../../values/json.ts";
import { LocatedText } from "../../values/located-text.ts";
import { sourceOf } from "../../values/origin.ts";
import { knownText } from "../../values/strings.ts";
import { listOf, STRING } from "../../values/type.ts";
import { isWhollyKnown } from "../../values/unknowns.ts";
import { mappingValue, passed, type StringValue, type Value } from "../../values/value.ts";
import { parseYaml } from "../../values/yaml.ts";
import { builtin, type Builtins } from "./builtin.ts";
import type { Invocation } from "./invocation.ts";
import { NULLABLE, PARTS } from "./parameters.ts";
import { substring } from "./strings.ts";
import { encodeYaml } from "./yaml-encode.ts";

const CSV_FIELD = /"([^"]*(?:""[^"]*)*)"|[^",\r\n]*(?:\r(?!\n|$)[^",\r\n]*)*/y;
const CSV_FIELD_END = /,|\r?\n|\r?$/y;

interface CsvRow {
  /** Into the text. */
  readonly start: number;
  readonly fields: StringValue[];
}

function rejectCsv(call: Invocation, string: StringValue, offset: number, message: string): never {
  const span = new LocatedText(string, "json").span(offset, offset + 1);
  return call.rejectDocument({ message, span });
}

function csvRows(call: Invocation, string: StringValue, text: string): CsvRow[] {
  const rows: CsvRow[] = [];
  let [start, fields]: [number, StringValue[]] = [0, []];
  for (let at = 0; at < text.length || fields.length > 0; at = CSV_FIELD_END.lastIndex) {
    call.reserve(1);
    if (fields.length === 0) start = at;
    CSV_FIELD.lastIndex = at;
    const [raw = "", quoted] = CSV_FIELD.exec(text) ?? [];
    CSV_FIELD_END.lastIndex = at + raw.length;
    const [end] =
      CSV_FIELD_END.exec(text) ??
      rejectCsv(call, string, at + raw.length, `stray quote in CSV record ${rows.length + 1}`);
    const isBlankLine = raw === "" && fields.length === 0 && end !== ",";
    if (isBlankLine) continue;
    if (quoted === undefined) fields.push(csvField(call, string, at, at + raw.length));
    else if (/"|\r\n/.test(quoted)) fields.push(call.string(quoted.replaceAll('""', '"').replaceAll("\r\n", "\n")));
    else fields.push(csvField(call, string, at + 1, at + raw.length - 1));
    if (end === ",") continue;
    rows.push({ start, fields });
    fields = [];
  }
  return rows;
}

/** A field is reported at its own characters, where they are in a file. */
function csvField(call: Invocation, string: StringValue, start: number, end: number): StringValue {
  const field = substring(call, string, start, end);
  const [only, other] = field.parts;
  const span = only && !other && "text" in only ? only.span : undefined;
  return span ? { ...field, origin: { kind: "computed", span } } : field;
}

function decodeCsv(call: Invocation, string: StringValue): Value | undefined {
  const text = knownText(string);
  if (text === undefined) return undefined;
  const [header, ...rows] = csvRows(call, string, text);
  const { start, fields: columns } = header ?? rejectCsv(call, string, 0, "missing header line");
  const names = columns.map((name) => knownText(name) ?? "");
  if (new Set(names).size < names.length) rejectCsv(call, string, start, "duplicate column name");
  const records = rows.map((row, index) => {
    if (row.fields.length !== names.length)
      rejectCsv(call, string, row.start, `wrong number of fields in CSV record ${index + 2}`);
    return mappingValue(new Map(row.fields.map((field, column) => [names[column] ?? "", field])), call.origin);
  });
  return call.sequence(records, listOf({ kind: "object", attributes: new Map(names.map((name) => [name, STRING])) }));
}

/** The editable form of a policy document differs from the text that the provider renders. */
function asRendered(string: StringValue): StringValue {
  const source = string.encodes && sourceOf(string.encodes.origin);
  return source?.kind === "written" && source.notation === "policy-block" ? { ...string, encodes: undefined } : string;
}

export const documentFunctions = (): Builtins => ({
  jsonencode: builtin({ takes: [NULLABLE] }, (call, [value]) => encodeJson(value, call.origin)),
  jsondecode: builtin({ takes: [PARTS] }, (call, [string]) => {
    const result = parseJson(asRendered(string));
    return result.kind === "json-problem" ? call.rejectDocument(result) : passed(result, call.syntax);
  }),

  yamlencode: builtin({ takes: [NULLABLE], gives: STRING }, (call, [value]) =>
    isWhollyKnown(value) ? (encodeYaml(value) ?? call.unseen(STRING, "YAML layout")) : undefined,
  ),
  yamldecode: builtin({ takes: [PARTS] }, (call, [string]) => {
    const result = parseYaml(string, "yamldecode");
    return result.kind === "yaml-problem" ? call.rejectDocument(result) : passed(result, call.syntax);
  }),

  csvdecode: builtin({ takes: [PARTS] }, (call, [string]) => decodeCsv(call, string)),
});
