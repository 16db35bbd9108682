import { sourceOf } from "./origin.ts";
import type { Value } from "./value.ts";

/** A constant with each of its strings marked as a variable's default. */
export function asDefault(value: Value): Value {
  if (value.kind === "sequence") return { ...value, items: value.items.map(asDefault) };
  if (value.kind === "mapping")
    return { ...value, entries: new Map(Array.from(value.entries, ([key, entry]) => [key, asDefault(entry)])) };
  const { kind, origin } = value;
  return kind === "string" && origin.kind === "written" ? { ...value, origin: { ...origin, isDefault: true } } : value;
}

/** Whether a string is written as a variable's default, which whoever runs the code may replace. */
export function isDefault({ origin }: Value): boolean {
  const source = sourceOf(origin);
  return source.kind === "written" && source.isDefault === true;
}
