import type { Evaluated } from "../../../../terraform/subjects.ts";
import { unsafe } from "../../../shared/fixes.ts";
import type { Fix } from "../../../rule.ts";
import { isVerdict } from "../analysis/role.ts";

/**
 * Outside a condition, what is deployed rests on a test's constant answer. The verifier cannot see that change where the
 * operands are unknown.
 */
export function gradedByPlace(fixes: readonly Fix[], subject: Evaluated): readonly Fix[] {
  if (isVerdict(subject)) return fixes;
  return fixes.map((fix) =>
    fix.safety === "safe" ? unsafe(`${fix.description} That may change what is deployed.`, fix.edits) : fix,
  );
}
