import { sameSpan, type Span, textOf } from "../source/span.ts";
import { type Computed, type Quoting, sourceOf, type Written } from "../values/origin.ts";
import type { Value } from "../values/value.ts";
import { dataPathTo } from "./data-tree.ts";
import { expressionWrittenAt, isJsonSyntax } from "./hcl-tree.ts";

/** Somewhere that a value can be written, and the syntax that it must have there. */
export interface EditSite {
  readonly span: Span;
  readonly notation: "hcl" | "json" | "yaml";
  /** For JSON or YAML inside a string. */
  readonly quoting?: Quoting;
}

/** Where the value was made. Nothing if that is not an expression or a node that could be written anew. */
export function editSiteOf(value: Value): EditSite | undefined {
  return placeAt(sourceOf(value.origin));
}

export function placeAt(source: Written | Computed): EditSite | undefined {
  const { span } = source;
  if (isJsonSyntax(span.file) || span.file.path.endsWith(".tfvars.json")) return placeInJsonSyntax(source);
  // A CloudFormation function's result is computed from its call, which is written at the same span.
  const written =
    source.kind === "computed" && source.input && sameSpan(source.input.span, span) ? source.input : source;
  if (written.kind === "written" && written.notation !== "hcl")
    return written.notation === "policy-block"
      ? undefined
      : { span, notation: written.notation, quoting: written.quoting };
  const expression = expressionWrittenAt(span);
  return expression && !(expression.kind === "template" && expression.form === "file")
    ? { span, notation: "hcl" }
    : undefined;
}

function placeInJsonSyntax(source: Written | Computed): EditSite | undefined {
  const { span } = source;
  if (source.kind === "written" && source.quoting && source.notation === "json")
    return { span, notation: "json", quoting: source.quoting };
  const node = dataPathTo(span).at(-1)?.origin.span;
  const isWhole = node && (sameSpan(node, span) || textOf(node) === `"\${${textOf(span)}}"`);
  if (!isWhole) return expressionWrittenAt(span) && { span, notation: "hcl" };
  const quoting = isJsonSyntax(span.file) ? ({ quotes: "none", interpolation: "hcl" } as const) : undefined;
  return { span: node, notation: "json", quoting };
}

export function sameSyntax(a: EditSite, b: EditSite): boolean {
  return (
    a.notation === b.notation &&
    a.quoting?.quotes === b.quoting?.quotes &&
    a.quoting?.interpolation === b.quoting?.interpolation
  );
}
