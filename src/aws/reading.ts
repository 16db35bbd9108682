import { textOf } from "../source/span.ts";
import { type JsonProblem, parseJson } from "../values/json.ts";
import { membersOf, sourceOf } from "../values/origin.ts";
import { holdsSensitive } from "../values/unknowns.ts";
import type { StringValue, Value } from "../values/value.ts";

/**
 * What a policy's text reads as. One sensitive account id makes all of the text sensitive, and then no message could name
 * an action. So where it is plain which values brought the mark in, only those keep it.
 */
export function readPolicy(text: StringValue): Value | JsonProblem {
  if (text.encodes && (!text.sensitive || holdsSensitive(text.encodes))) return text.encodes;
  if (!text.sensitive || text.encodes || !isFilledIn(text)) return parseJson(text);
  const read = parseJson({ ...text, sensitive: undefined });
  return read.kind === "json-problem" ? read : withFillingsMarked(read);
}

/** A template that has interpolations, none of which brings in any structure. */
function isFilledIn({ origin, parts }: StringValue): boolean {
  const fillings = parts.filter(({ site }) => site);
  return (
    sourceOf(origin).kind === "written" &&
    fillings.length > 0 &&
    fillings.every((part) => "hole" in part || !/["[{]/.test(part.text))
  );
}

function withFillingsMarked(value: Value): Value {
  if (value.kind === "sequence") return { ...value, items: value.items.map(withFillingsMarked) };
  if (value.kind !== "mapping")
    return value.kind === "string" && !value.parts.some(({ site }) => site) ? value : { ...value, sensitive: true };
  const marked = ([key, entry]: readonly [string, Value]): [string, Value] => [key, withFillingsMarked(entry)];
  return {
    ...value,
    entries: new Map(Array.from(value.entries, marked)),
    shadowed: value.shadowed?.map(marked),
    sensitive: membersOf(value).some(({ keySpan }) => !keySpan || textOf(keySpan).includes("${")),
  };
}
