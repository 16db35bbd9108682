import { expressionWrittenAt } from "../../../edits/hcl-tree.ts";
import type { Expression } from "../../../hcl/ast.ts";
import { identifierRead } from "../../../resources/references.ts";
import { type Edit, insertAfter, replace } from "../../../source/edit.ts";
import { type Span, textOf } from "../../../source/span.ts";
import { callBehind, stepsOf } from "../../../values/origin.ts";
import type { Value } from "../../../values/value.ts";

/** The read of the `id`, or else the last reference to the whole data source. */
export function referenceToEdit(value: Value): Span | undefined {
  return referencesTo(value).at(identifierRead(value) ? -1 : 0);
}

/** Each edit is one way to read `json` instead. `encoded` is the text that the value has been encoded as, if it has. */
export function waysToJson(value: Value, encoded: Value | undefined): Edit[] {
  const references = referencesTo(value);
  const id = identifierRead(value) && references.at(-1);
  if (id?.kind === "attribute") return [replace(id.nameSpan, "json")];
  const call = encoded && callBehind(encoded, "jsonencode");
  const [argument] = call?.arguments ?? [];
  if (call && argument) return [replace(call, `${textOf(argument)}.json`)];
  return references.map((reference) => insertAfter(reference, ".json"));
}

/** The references on the way, newest first, since a local or an output may have other readers. */
function referencesTo(value: Value): Expression[] {
  const steps = stepsOf(value.origin).flatMap(({ span }) => expressionWrittenAt(span) ?? []);
  // Past a variable or another document's `json`, it has been taken for a string already.
  const end = steps.findLastIndex((step) => /^var\.|^data\.\w+\.[^.]+\.(?:minified_)?json$/.test(textOf(step)));
  return steps.slice(end + 1).filter(({ kind }) => kind === "index" || kind === "attribute");
}
