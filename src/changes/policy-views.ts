import { Policy } from "../aws/policy.ts";
import { type RenderedPolicy, renderPolicy } from "../aws/render.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import { holdsSensitive } from "../values/unknowns.ts";
import type { Value } from "../values/value.ts";

/** A policy rendered twice, where one sensitive value would otherwise hide every statement from the verifier. */
export interface PolicyViews {
  /** With sensitive values spelt out. It is only compared. */
  readonly whole: readonly RenderedPolicy[];
  /** With as much as can be shown. */
  readonly printable: readonly RenderedPolicy[];
}

export const viewsOf = memoizeWeakly((policy: Policy): PolicyViews => {
  const { deployment, site, received, document = received, scenario } = policy;
  // The document as it was read says the same as its text, which would have to be parsed again.
  const render = (value: Value): RenderedPolicy[] => renderPolicy(new Policy(deployment, site, { value, scenario }));
  const printable = render(document);
  const isMarked = received.sensitive === true || holdsSensitive(document);
  return { whole: isMarked ? render(unmarked(document)) : printable, printable };
});

function unmarked(marked: Value): Value {
  const value = { ...marked, sensitive: undefined };
  switch (value.kind) {
    case "string":
      return { ...value, encodes: value.encodes && unmarked(value.encodes) };
    case "sequence":
      return { ...value, items: value.items.map(unmarked) };
    case "mapping":
      return { ...value, entries: new Map(Array.from(value.entries, ([key, entry]) => [key, unmarked(entry)])) };
    case "unknown":
      return {
        ...value,
        alternatives: value.alternatives?.map(({ when, value }) => ({ when, value: unmarked(value) })),
      };
    default:
      return value;
  }
}
