import type { Item } from "../../../aws/element.ts";
import { type Draft, replaceItem, replaceValue } from "../../../edits/index.ts";
import { asReference } from "../../../hcl/walk.ts";
import { wrap } from "../../../source/edit.ts";
import { callBehind, membersOf, notationOf, spanOf } from "../../../values/origin.ts";
import { partsOf } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";
import { type Fix, safe } from "../../rule.ts";
import { copyOf } from "../shared/fixes/elements.ts";
import { parseExpressionAt, unwrap } from "../shared/fixes/hcl-expressions.ts";
import { allMembers, choiceBehind, memberFor } from "../shared/syntax.ts";

/** The one item of a list, or its objects as one, if they share no key. */
export function mergedItems(list: Value): Draft | undefined {
  const items = allMembers(list)?.map(([, item]) => item) ?? [];
  const [first] = items;
  if (first && items.length === 1) return copyOf(first);
  const objects = items.map((item) => (item.kind === "mapping" && !choiceBehind(item) ? allMembers(item) : undefined));
  const entries = objects.flatMap((members) => members ?? []);
  const isLossless = first && !objects.includes(undefined) && new Map(entries).size === entries.length;
  return isLossless ? { entries: entries.map(([key, entry]) => [key, copyOf(entry)]) } : undefined;
}

/** Removes a `jsonencode` whose text stands where its value belongs. */
export function decoding({ value, container }: Item): Fix[] {
  const call = callBehind(value, "jsonencode");
  const [argument] = call?.arguments ?? [];
  const isHere = call && notationOf(container) === "hcl" && memberFor(container, value)?.valueSpan.start === call.start;
  if (!isHere || !argument) return [];
  const places =
    membersOf(container).length === 1 && container.kind === "sequence" ? [call, spanOf(container)] : [call];
  return places.map((place) => safe("Remove the inner `jsonencode`.", unwrap(place, argument)));
}

/** Takes the statements out of a whole policy, or its text, in an HCL list of statements. */
export function statementsOf({ value, container }: Item, decoder: "jsondecode" | ""): Fix[] {
  const written = notationOf(container) === "hcl" ? memberFor(container, value)?.valueSpan : undefined;
  const expression = written && parseExpressionAt(written);
  if (!expression || !asReference(expression)) return [];
  const taken = decoder ? wrap(expression, `${decoder}(`, ").Statement") : wrap(expression, "", ".Statement");
  const flattened = container.kind === "sequence" ? wrap(spanOf(container), "flatten(", ")") : [];
  return [safe("Take the statements of that policy.", [...flattened, ...taken])];
}

/** Closes up `s3: GetObject`, which YAML reads as an object. */
export function withoutSpace({ value, container }: Item): Fix[] {
  const [entry, ...others] = value.kind === "mapping" && notationOf(value) === "yaml" ? value.entries : [];
  const rest = entry && partsOf(entry[1]);
  if (!entry || !rest || others.length > 0 || !/^[a-z][\w:-]*$/.test(entry[0])) return [];
  const draft = { parts: [{ text: `${entry[0]}:` }, ...rest] };
  const edits = container.kind === "sequence" ? replaceItem(container, value, [draft]) : replaceValue(value, draft);
  return [safe("Remove the space after the colon.", edits)];
}
