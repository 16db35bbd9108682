import type { Origin } from "./origin.ts";
import type { Guard } from "./scenario.ts";
import { ANY } from "./type.ts";
import { nullValue, unseen, type Value } from "./value.ts";

/** What the provider leaves out of a document. It keeps its origin, so that a rule can say why it is missing. */
export function omitted(origin: Origin): Value {
  return { ...nullValue(ANY, origin), omitted: true };
}

/** `value` where all the guards hold, and `otherwise` where they do not. */
export function when(guards: readonly Guard[], value: Value, otherwise = omitted(value.origin)): Value {
  if (guards.length === 0) return value;
  const failing = guards.map((guard, index) => ({
    when: [...guards.slice(0, index), { ...guard, holds: !guard.holds }],
    value: otherwise,
  }));
  return { ...unseen(ANY, "unknown condition", value.origin), alternatives: [{ when: guards, value }, ...failing] };
}

/** Changes a value, or each of the values that it may be. */
export function inEachBranch(value: Value, change: (branch: Value) => Value): Value {
  if (value.kind !== "unknown" || !value.alternatives) return change(value);
  const alternatives = value.alternatives.map((branch) => ({ ...branch, value: inEachBranch(branch.value, change) }));
  return { ...value, notNull: undefined, alternatives };
}
