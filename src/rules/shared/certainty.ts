import type { Severity } from "../rule.ts";

export const PLAN_FAILS = "The plan will fail here.";

/** A title that says what will fail, with its severity. Only an error is certain, so any other title says "probably". */
export function graded(severity: Severity, title: string): { severity: Severity; title: string } {
  return { severity, title: severity === "error" ? title : title.replace(/ will /, " will probably ") };
}
