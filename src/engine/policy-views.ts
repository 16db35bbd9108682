import { Policy } from "../aws/policy.ts";
import { type RenderedPolicy, renderPolicy, toJson } from "../aws/render.ts";
import type { Value } from "../values/value.ts";

/** A policy rendered twice, where one sensitive value would otherwise hide every statement from the verifier. */
export interface PolicyViews {
  /** With sensitive values spelt out. It is only compared. */
  readonly whole: readonly RenderedPolicy[];
  /** With as much as can be shown. */
  readonly printable: readonly RenderedPolicy[];
}

export function viewsOf(policy: Policy): PolicyViews {
  const { deployment, site, received, document, scenario } = policy;
  const rendered = renderPolicy(policy);
  if (!received.sensitive || !document) return { whole: rendered, printable: rendered };
  return {
    whole: renderPolicy(new Policy(deployment, site, { value: unmarked(received), scenario })),
    printable: rendered.map((variant) => ({ ...variant, document: toJson(document) })),
  };
}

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
