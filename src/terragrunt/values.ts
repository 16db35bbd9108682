import type { Value } from "../values/value.ts";

export function isBool(value: Value | undefined, wanted: boolean): boolean {
  return value?.kind === "bool" && value.value === wanted;
}

/** A list that is not known counts as one unknown item. */
export function itemsOrUnknown(list: Value | undefined): readonly Value[] {
  if (list?.kind === "unknown") return [list];
  return list?.kind === "sequence" ? list.items : [];
}

/** The value and all that it holds, at any depth. */
export function withMembers(value: Value): Value[] {
  const all = [value];
  for (const next of all) {
    if (next.kind === "sequence") for (const item of next.items) all.push(item);
    if (next.kind === "mapping") for (const entry of next.entries.values()) all.push(entry);
  }
  return all;
}
