import { type Completeness, type Countable, COUNTABLES } from "../values/sink.ts";

export interface Tally extends Record<Completeness, number> {
  readonly what: Countable;
  /** Why some were not evaluated fully, commonest first. */
  readonly reasons: readonly { readonly reason: string; readonly count: number }[];
}

interface Outcome {
  readonly completeness: Completeness;
  readonly reason: string | undefined;
}

const RANKS: Record<Completeness, number> = { not: 0, partly: 1, fully: 2 };

/** How much was evaluated. A declaration that is evaluated many times counts once, with its best outcome. */
export type Coverage = ReadonlyMap<Countable, Map<string, Outcome>>;

export function emptyCoverage(): Coverage {
  return new Map(COUNTABLES.map((what) => [what, new Map<string, Outcome>()]));
}

export function record(
  coverage: Coverage,
  what: Countable,
  id: string,
  completeness: Completeness,
  reason?: string,
): void {
  const outcomes = coverage.get(what);
  const earlier = outcomes?.get(id);
  if (!earlier || RANKS[completeness] > RANKS[earlier.completeness]) outcomes?.set(id, { completeness, reason });
}

export function tally(parts: readonly Coverage[]): Tally[] {
  const total = emptyCoverage();
  for (const part of parts)
    for (const [what, outcomes] of part)
      for (const [id, { completeness, reason }] of outcomes) record(total, what, id, completeness, reason);
  return Array.from(total, ([what, outcomes]) => {
    const counts = { fully: 0, partly: 0, not: 0 };
    const reasons = new Map<string, number>();
    for (const { completeness, reason = "no reason recorded" } of outcomes.values()) {
      counts[completeness]++;
      if (completeness !== "fully") reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
    }
    return {
      what,
      ...counts,
      reasons: Array.from(reasons, ([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count),
    };
  });
}
