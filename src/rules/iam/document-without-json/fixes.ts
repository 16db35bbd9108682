import { expressionWrittenAt } from "../../../edits/hcl-tree.ts";
import type { Expression } from "../../../hcl/ast.ts";
import { textOf } from "../../../source/span.ts";
import { stepsOf } from "../../../values/origin.ts";
import type { Value } from "../../../values/value.ts";

/** Newest first, since a local or an output that holds the data source may have other readers. */
export function referencesTo(value: Value): Expression[] {
  const steps = stepsOf(value.origin).flatMap(({ span }) => expressionWrittenAt(span) ?? []);
  // Past a variable or another document's `json`, it has been taken for a string already.
  const end = steps.findLastIndex((step) => /^var\.|^data\.\w+\.[^.]+\.(?:minified_)?json$/.test(textOf(step)));
  return steps.slice(end + 1).filter(({ kind }) => kind === "index" || kind === "attribute");
}
