import { memoizeWeakly } from "../source/lazy.ts";
import type { Span } from "../source/span.ts";
import { compareText } from "./order.ts";
import { computedAt, type Member, sourceOf } from "./origin.ts";
import { type MappingValue, stringValue, takenFrom, type Value } from "./value.ts";

// Remembered by what every copy of a mapping shares, since a loop often lists the same one for each of its elements.
const inKeyOrder = memoizeWeakly((entries: MappingValue["entries"]) =>
  [...entries].sort((a, b) => compareText(a[0], b[0])),
);
const keySpansOf = memoizeWeakly(
  (members: readonly Member[]) => new Map(members.map(({ key, keySpan }) => [key, keySpan])),
);

export function sortedEntries({ entries }: MappingValue): readonly (readonly [key: string, value: Value])[] {
  return inKeyOrder(entries);
}

/**
 * The keys and members of a known collection, in Terraform's order. A set's keys are its members. `span` is what takes
 * them out, and they are sensitive if the collection is.
 */
export function elementsOf(value: Value, span: Span = value.origin.span): [key: Value, value: Value][] | undefined {
  const { sensitive } = value;
  if (value.kind === "sequence") {
    const origin = computedAt(span);
    return value.items.map((item, index) => {
      const member = takenFrom(value, item, span);
      return [value.type?.kind === "set" ? member : { kind: "number", value: index, origin, sensitive }, member];
    });
  }
  if (value.kind !== "mapping") return undefined;
  const source = sourceOf(value.origin);
  const keySpans = source.kind === "written" && source.members ? keySpansOf(source.members) : undefined;
  return sortedEntries(value).map(([key, entry]) => {
    const name = stringValue(key, computedAt(keySpans?.get(key) ?? source.span));
    return [takenFrom(value, name, span), takenFrom(value, entry, span)];
  });
}
