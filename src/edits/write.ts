import { type Edit, replace } from "../source/edit.ts";
import { sameSpan, type Span, textOf } from "../source/span.ts";
import { collectionOf } from "./collection.ts";
import { dataPathTo, isFlow } from "./data-tree.ts";
import type { Draft } from "./draft.ts";
import { columnOf, indented, isMultiline, lineBefore, restOfLine } from "./lines.ts";
import type { EditSite } from "./place.ts";
import { type ResolvedDraft, shapeFor } from "./shape.ts";
import { BracesWriter } from "./write-braces.ts";
import { YamlWriter } from "./write-yaml.ts";

/** Writes a draft over what is at a place. */
export function writeAt(place: EditSite | undefined, draft: Draft): Edit | undefined {
  const shape = place && shapeFor(draft, place);
  if (!shape) return undefined;
  if (place.notation === "yaml") return writeYaml(place, shape);
  const { span } = place;
  const sharesLine = /^\s*(?:[\]}]|,\s*[^\s#/])/.test(restOfLine(span));
  return replace(
    span,
    new BracesWriter(place).value(shape, sharesLine && !isMultiline(span) ? undefined : span.file.indentAt(span.start)),
  );
}

/** A draft as an HCL expression that will stand at `at`, on a line with the given indentation. */
export function hclText(draft: Draft, at: Span, indent: string): string | undefined {
  const place: EditSite = { span: at, notation: "hcl" };
  const shape = shapeFor(draft, place);
  return shape && new BracesWriter(place).value(shape, indent);
}

function writeYaml(place: EditSite, shape: ResolvedDraft): Edit | undefined {
  const { span, quoting } = place;
  const writer = new YamlWriter(place, span);
  const space = span.start === span.end && /\S/.test(span.file.text.charAt(span.start - 1)) ? " " : "";
  // YAML in a string or a template has no tree to look in. Flow style is right anywhere but under a key's own column.
  if (quoting)
    return quoting.quotes === "none" && !textOf(span).startsWith("-")
      ? replace(span, space + writer.flow(shape, true))
      : undefined;

  const outer = dataPathTo(span).filter(({ origin }) => !sameSpan(origin.span, span));
  const parent = outer.at(-1);
  const collection = parent && collectionOf(parent);
  const inFlow = outer.some(isFlow);
  if (parent && !collection) return writeUnderTag(span, writer, shape, inFlow);
  const keepsFlow = textOf(span).startsWith("[") && !isMultiline(span) && shape.kind === "list";
  if (inFlow || keepsFlow) return replace(span, space + writer.flow(shape, inFlow));

  const written = writer.block(shape);
  const member = collection?.members.find(({ valueSpan }) => sameSpan(valueSpan, span));
  if (!collection || !member) return parent ? undefined : replace(span, written.text);
  const { file } = span;
  const indicator = member.keySpan ? file.text.indexOf(":", member.keySpan.end) : member.span.start;
  const between = file.text.slice(indicator + 1, span.start).trimEnd();
  const start = indicator + 1 + between.length;
  let text =
    member.keySpan || between !== ""
      ? writer.following(written, member.keySpan ? undefined : "  ")
      : writer.afterDash(shape);
  if (between.includes("#") && !written.block) text = indented(`\n${written.text}`, "  ");
  return replace({ file, start, end: span.end }, indented(text, columnOf(collection.span)));
}

function writeUnderTag(span: Span, writer: YamlWriter, shape: ResolvedDraft, inFlow: boolean): Edit | undefined {
  const text = writer.flow(shape, inFlow);
  const start = span.file.text.slice(0, span.start).trimEnd().length;
  const followsComment = /\s#/.test(lineBefore({ ...span, start }));
  return text.startsWith("!") || followsComment ? undefined : replace({ ...span, start }, ` ${text}`);
}
