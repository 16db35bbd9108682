import type { Origin } from "./origin.ts";
import { type Type, WORTH_REMEMBERING } from "./type.ts";
import type { UnknownValue, Value } from "./value.ts";

/** What some values hold, anywhere inside them. */
class Contents {
  /** An unknown; an unseen one if there is any, since that decides what a result is. */
  unknown: UnknownValue | undefined = undefined;
  sensitive = false;
  #visited = 0;

  add(value: Value): this {
    this.#visited++;
    if (value.sensitive) this.sensitive = true;
    if (value.kind === "unknown") this.#meet(value);
    else if (value.kind === "sequence") this.#addMembers(value.items);
    else if (value.kind === "mapping") this.#addMembers(value.entries);
    else if (value.kind === "string") for (const part of value.parts) if ("hole" in part) this.add(part.hole);
    return this;
  }

  #meet(unknown: UnknownValue | undefined): void {
    if (unknown && this.unknown?.until !== "unseen") this.unknown = unknown;
  }

  #addMembers(members: { values(): Iterable<Value> }): void {
    let inner = remembered.get(members);
    if (!inner) {
      inner = new Contents();
      for (const member of members.values()) inner.add(member);
      if (inner.#visited >= WORTH_REMEMBERING) remembered.set(members, inner);
      else this.#visited += inner.#visited;
    }
    this.#meet(inner.unknown);
    this.sensitive ||= inner.sensitive;
  }
}

// By the members, which every copy of a collection shares, so that shared structure is walked once.
const remembered = new WeakMap<object, Contents>();

export function unknownIn(value: Value): UnknownValue | undefined {
  return value.kind === "unknown" ? value : new Contents().add(value).unknown;
}

export function isWhollyKnown(value: Value): boolean {
  return unknownIn(value) === undefined;
}

export function holdsSensitive(value: Value): boolean {
  return value.sensitive === true || (value.kind !== "unknown" && new Contents().add(value).sensitive);
}

/** The result of an operation that the unknowns in its inputs keep from being worked out. */
export function unknownFrom(inputs: readonly Value[], type: Type, origin: Origin): UnknownValue {
  const contents = new Contents();
  for (const input of inputs) contents.add(input);
  const { unknown, sensitive } = contents;
  return {
    kind: "unknown",
    type,
    until: unknown?.until ?? "unseen",
    reason: unknown?.reason ?? "not evaluated",
    origin,
    sensitive,
  };
}
