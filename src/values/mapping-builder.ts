import type { Span } from "../source/span.ts";
import type { Member, Origin } from "./origin.ts";
import { ANY } from "./type.ts";
import { unknownFrom } from "./unknowns.ts";
import { stringValue, type Value } from "./value.ts";

/** Collects the entries of a JSON or YAML mapping, whose keys may repeat or hold holes. */
export class MappingBuilder {
  readonly members: Member[] = [];
  readonly #entries = new Map<string, Value>();
  // Few mappings need these, so they are made on first use.
  #shadowed: [string, Value][] | undefined;
  #unknownKeys: [Value, Value][] | undefined;
  /** The keys that only a merge has set. */
  #merged: Set<string> | undefined;

  add(key: string | Value, value: Value, keySpan: Span, valueSpan: Span): void {
    if (typeof key !== "string") {
      (this.#unknownKeys ??= []).push([key, value]);
      this.members.push({ keySpan, valueSpan });
      return;
    }
    const earlier = this.#entries.get(key);
    if (earlier && !this.#merged?.delete(key)) (this.#shadowed ??= []).push([key, earlier]);
    this.#entries.set(key, value);
    this.members.push({ key, keySpan, valueSpan });
  }

  /** Takes in entries that are written elsewhere. */
  merge(entries: ReadonlyMap<string, Value>, winner: "merged" | "present"): void {
    for (const [key, value] of entries) {
      const isNew = !this.#entries.has(key);
      if (isNew) (this.#merged ??= new Set()).add(key);
      if (isNew || winner === "merged") this.#entries.set(key, value);
    }
  }

  build(origin: Origin): Value {
    if (!this.#unknownKeys) return { kind: "mapping", entries: this.#entries, shadowed: this.#shadowed, origin };
    const known = Array.from(this.#entries, ([key, value]) => [stringValue(key, origin), value] as const);
    const keys = this.#unknownKeys.map(([key]) => key);
    const partial = { kind: "mapping", entries: [...known, ...this.#unknownKeys] } as const;
    return { ...unknownFrom(keys, ANY, origin), notNull: true, partial };
  }
}
