import type { Comparison } from "../../engine/compare.ts";
import { type Config, fails } from "../../engine/config.ts";
import { code, counted, listed } from "../../values/prose.ts";
import { groupBy } from "../../source/group.ts";

export type Conclusion = "success" | "neutral" | "failure";

/** Green means checked, so a change with a file that could not be is neutral at best. */
export function conclusionOf({ introduced, unchecked }: Comparison, config: Config): Conclusion {
  if (fails(introduced, config)) return "failure";
  return unchecked.length > 0 ? "neutral" : "success";
}

const GAPS = {
  "remote module": ["call of a remote module", "calls of remote modules"],
  "missing module": ["call of a missing module", "calls of missing modules"],
  stack: ["stack", "stacks"],
  unit: ["unit that is not run where it lies", "units that are not run where they lie"],
  "variable file": ["variable file that reached no root", "variable files that reached no root"],
} as const;

/** One sentence on what of a change lies beyond evaluation, if anything does. */
export function unevaluatedSentence({ unevaluated }: Pick<Comparison, "unevaluated">): string | undefined {
  const parts = Array.from(
    groupBy(unevaluated, ({ what }) => [what]),
    ([what, gaps]) =>
      `${counted(gaps.length, GAPS[what][0], GAPS[what][1])} (${listed(
        gaps.map(({ name }) => code(name)),
        "and",
        3,
      )})`,
  );
  return parts.length > 0 ? `Not evaluated in this change: ${parts.join("; ")}.` : undefined;
}
