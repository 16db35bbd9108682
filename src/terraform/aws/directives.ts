import type { PolicySite } from "../../aws/sites.ts";
import type { Policy } from "../../aws/policy.ts";
import { readPolicy } from "../../aws/reading.ts";
import type { Guard, Scenario } from "../../values/scenario.ts";
import type { Alternative, Part, StringValue, Value } from "../../values/value.ts";

/** Past this many branches in one template, the rest are not read. */
const MAX_BRANCHES = 32;

/**
 * For a template whose `%{ if }` on an unknown keeps it from being read, some of its renderings, among which each branch is
 * taken. Their conditions may exclude each other, so only what is wrong in every kind of policy is held against them.
 */
export function sampleRenderings({ site, received, document, scenario }: Policy): PolicySite[] {
  if (document?.kind !== "unknown" || received.kind !== "string") return [];
  const samples: PolicySite[] = [];
  for (const guards of branchesIn(received.parts, []).slice(0, MAX_BRANCHES)) {
    const wanted = scenario.assuming(guards);
    if (!wanted || samples.some((sample) => sample.scenario.assuming(guards) === sample.scenario)) continue;
    const parts: Part[] = [];
    const taken = render(received.parts, wanted, parts);
    const text: StringValue = { ...received, parts };
    const read = readPolicy(text);
    if (read.kind === "mapping" && !repeatsKey(read))
      samples.push({ ...site, kind: "unplaced", document: text, scenario: taken });
  }
  return samples;
}

function alternativesOf(part: Part): readonly Alternative[] {
  const isDirective = part.site?.file.text.startsWith("%{", part.site.start);
  return (isDirective && "hole" in part && part.hole.alternatives) || [];
}

/** The guards that lead to each branch, at any depth. */
function branchesIn(parts: readonly Part[], outer: readonly Guard[]): (readonly Guard[])[] {
  return parts.flatMap(alternativesOf).flatMap(({ when, value }) => {
    const guards = [...outer, ...when];
    return [guards, ...(value.kind === "string" ? branchesIn(value.parts, guards) : [])];
  });
}

/** Takes the first branch of each directive that the scenario allows, and gives the scenario of all those choices. */
function render(parts: readonly Part[], start: Scenario, into: Part[]): Scenario {
  let scenario = start;
  for (const part of parts) {
    const branch = alternativesOf(part).find(({ when }) => scenario.assuming(when));
    if (branch?.value.kind !== "string") into.push(part);
    else scenario = render(branch.value.parts, scenario.assuming(branch.when) ?? scenario, into);
  }
  return scenario;
}

/** A repeated key is the sign of two branches that are never taken together. */
function repeatsKey(value: Value): boolean {
  if (value.kind === "sequence") return value.items.some(repeatsKey);
  return value.kind === "mapping" && (Boolean(value.shadowed?.length) || [...value.entries.values()].some(repeatsKey));
}
