import type { Expression } from "../hcl/ast.ts";
import { asReference } from "../hcl/walk.ts";
import { encloses, sameSpan, type Span, textOf } from "../source/span.ts";
import { type Origin, stepsOf } from "../values/origin.ts";
import { knownText } from "../values/strings.ts";
import type { Part, Value } from "../values/value.ts";
import { isOmitted } from "../values/variants.ts";
import { asCall, nodeAt } from "./data-tree.ts";
import { type Draft, isListDraft } from "./draft.ts";
import { escapeInterpolation } from "./escape.ts";
import { every } from "./every.ts";
import { expressionWrittenAt, inOneModule, isHclFile, isVisibleAt } from "./hcl-tree.ts";
import { type EditSite, editSiteOf, sameSyntax } from "./place.ts";

/** A draft with all that it refers to spelt out for one place, so that writing it cannot fail. */
export type ResolvedDraft =
  | { readonly kind: "scalar"; readonly value: string | number | boolean | null }
  | { readonly kind: "list"; readonly items: readonly ResolvedDraft[] }
  | { readonly kind: "object"; readonly entries: readonly (readonly [key: string, value: ResolvedDraft])[] }
  | { readonly kind: "template"; readonly pieces: readonly StringPiece[] }
  | { readonly kind: "source"; readonly span: Span };

/** Text, or the code to put in a `${...}`. */
export type StringPiece = string | { readonly code: string };

export const scalarShape = (value: string | number | boolean | null): ResolvedDraft => ({ kind: "scalar", value });
const call = (name: string, argument: ResolvedDraft): ResolvedDraft => ({
  kind: "object",
  entries: [[name, argument]],
});

/** Nothing if the draft refers to something that cannot be named at the place. */
export function shapeFor(draft: Draft, place: EditSite): ResolvedDraft | undefined {
  if (typeof draft !== "object") return scalarShape(draft);
  if (isListDraft(draft)) {
    const items = every(draft.map((item) => shapeFor(item, place)));
    return items && { kind: "list", items };
  }
  if ("parts" in draft) return shapeOfParts(draft.parts, place);
  if ("code" in draft) return takesHcl(place) ? { kind: "template", pieces: [draft] } : undefined;
  if ("copy" in draft) return shapeOfCopy(draft.copy, place);
  const entries = every(
    draft.entries.map(([key, entry]) => {
      const shape = shapeFor(entry, place);
      return shape && ([key, shape] as const);
    }),
  );
  return entries && { kind: "object", entries };
}

function takesHcl({ notation, quoting }: EditSite): boolean {
  return notation === "hcl" || quoting?.interpolation === "hcl";
}

function shapeOfCopy(value: Value, place: EditSite): ResolvedDraft | undefined {
  const span = place.notation === "hcl" ? expressionFor(value, place.span) : nodeFor(value, place);
  if (span) return { kind: "source", span };
  if (value.kind === "null") return value.omitted ? undefined : scalarShape(null);
  const draft = spelledOut(value);
  return draft === undefined || value.sensitive ? undefined : shapeFor(draft, place);
}

/** One level of a value as a draft, with its members as copies. */
export function spelledOut(value: Value): Draft | undefined {
  switch (value.kind) {
    case "string":
      return { parts: value.parts };
    case "sequence":
      return value.items.filter((item) => !isOmitted(item)).map((copy) => ({ copy }));
    case "mapping":
      return {
        entries: [...value.entries].flatMap(([key, copy]) => (isOmitted(copy) ? [] : [[key, { copy }] as const])),
      };
    case "unknown":
      return value.type.kind === "string" ? { parts: [{ hole: value }] } : undefined;
    case "null":
      return undefined;
    default:
      return value.value;
  }
}

function nodeFor(value: Value, place: EditSite): Span | undefined {
  const source = editSiteOf(value);
  const isMovable = source && sameSyntax(source, place) && source.span.file.path === place.span.file.path;
  return isMovable && (source.notation === "json" || nodeAt(source.span)) ? source.span : undefined;
}

/** An expression that gives the value at `target`: one that is there already, or else the nearest that would. */
export function expressionFor(value: Value, target: Span): Expression | undefined {
  const candidates = stepsOf(value.origin).flatMap((step) => {
    const expression = expressionGiving(step);
    return expression && isVisibleAt(expression, target) ? [expression] : [];
  });
  return candidates.findLast((expression) => encloses(target, expression)) ?? candidates[0];
}

/** A step's span may be a whole call or collection that the value only went through. A reference is the value itself. */
function expressionGiving(step: Origin): Expression | undefined {
  if (step.kind === "written" && step.notation !== "hcl") return undefined;
  if (step.kind === "passed" && step.within && sameSpan(step.within.span, step.span)) return undefined;
  const expression = expressionWrittenAt(step.span);
  if (expression?.kind === "template" && expression.form === "file") return undefined;
  return expression && (step.kind !== "passed" || asReference(expression)) ? expression : undefined;
}

/** One part for each stretch of text and for each reference, however many parts that reference brought in. */
function distinct(parts: readonly Part[]): Part[] {
  return parts.filter(({ site }, index) => {
    const before = parts[index - 1]?.site;
    return !(site && before && sameSpan(site, before));
  });
}

function shapeOfParts(parts: readonly Part[], place: EditSite): ResolvedDraft | undefined {
  const { quoting } = place;
  const isTerraform = takesHcl(place);
  const pieces = every(
    distinct(parts).map((part) => (isTerraform ? hclPiece(part, place) : templatePiece(part, place))),
  );
  if (!pieces) return undefined;
  if (pieces.every((piece) => typeof piece === "string")) return scalarShape(pieces.join(""));
  const named = every(pieces.map((piece) => (typeof piece === "string" || "code" in piece ? piece : undefined)));
  if (isTerraform || quoting?.interpolation === "sub") return named && { kind: "template", pieces: named };
  if (quoting) return undefined;
  const [only] = pieces;
  if (only && pieces.length === 1) return shapeOfPiece(only);
  if (!named)
    return call("Fn::Join", {
      kind: "list",
      items: [scalarShape(""), { kind: "list", items: pieces.map(shapeOfPiece) }],
    });
  const text = named.map((piece) =>
    typeof piece === "string" ? escapeInterpolation(piece, "sub") : `\${${piece.code}}`,
  );
  return call("Fn::Sub", scalarShape(text.join("")));
}

function shapeOfPiece(piece: StringPiece | Span): ResolvedDraft {
  if (typeof piece === "string") return scalarShape(piece);
  if (!("code" in piece)) return { kind: "source", span: piece };
  return call(piece.code.includes(".") ? "Fn::GetAtt" : "Ref", scalarShape(piece.code));
}

function hclPiece(part: Part, { span: target }: EditSite): StringPiece | undefined {
  const atSite = part.site && expressionOfSite(part.site);
  if (atSite?.kind === "template" && "text" in part && !/[$%]\{/.test(textOf(atSite)) && atSite.parts.length === 1)
    return hclPiece({ ...part, site: undefined }, { span: target, notation: "hcl" });
  if (atSite && isVisibleAt(atSite, target)) return { code: textOf(atSite) };
  if (part.site) return undefined;
  // Text from a caller or a variable file is one case among several, and has no place in the module.
  if ("text" in part)
    return part.span && isHclFile(part.span.file) && !inOneModule(part.span, target) ? undefined : part.text;
  const expression = expressionFor(part.hole, target);
  return expression && { code: textOf(expression) };
}

export function expressionOfSite(site: Span): Expression | undefined {
  const [, opener, inner] = /^(\$\{~?\s*)([^]*?)\s*~?\}$/.exec(textOf(site)) ?? [];
  if (opener === undefined || inner === undefined) return expressionWrittenAt(site);
  return expressionWrittenAt({
    file: site.file,
    start: site.start + opener.length,
    end: site.start + opener.length + inner.length,
  });
}

/** In CloudFormation: text, a name that `Sub` understands, or a call to be copied. */
function templatePiece(part: Part, { span: target }: EditSite): StringPiece | Span | undefined {
  if ("text" in part && !part.site) return part.text;
  const site = part.site ?? ("hole" in part ? part.hole.origin.span : undefined);
  if (site?.file.path !== target.file.path) return undefined;
  const name = /^\$\{\s*(.+?)\s*\}$/.exec(textOf(site))?.[1];
  if (name !== undefined) return { code: name };
  const [callee, argument] = asCall(nodeAt(site)) ?? [];
  if (!argument) return undefined;
  const names = every((argument.kind === "sequence" ? argument.items : [argument]).map(knownText));
  return names && (callee === "Ref" || callee === "Fn::GetAtt") ? { code: names.join(".") } : site;
}

/** The long form of `GetAtt` takes a list. */
export function longArgument(key: string, shape: ResolvedDraft): ResolvedDraft {
  const names =
    key === "Fn::GetAtt" && shape.kind === "scalar" ? /^([^.]+)\.(.+)$/.exec(String(shape.value)) : undefined;
  return names ? { kind: "list", items: names.slice(1).map(scalarShape) } : shape;
}
