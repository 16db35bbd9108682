import type { Fix } from "../rules/rule.ts";
import type { Finding, VerifiedFix } from "./finding.ts";
import { type Located, locateFix } from "./locate.ts";
import { byGravity } from "./sighting.ts";
import type { Verifier } from "./verifier.ts";

// Each fix costs an evaluation, so without bounds code that is full of faults would take quadratic time. `fix` goes on in rounds.
const MAX_FIXES_IN_A_FILE = 30;
/** Some ten seconds' worth. */
const MAX_EFFORT = 100_000;

/** What one check may still spend on fixes. */
class Allowance {
  #effort = 0;
  readonly #fixesIn = new Map<string, number>();

  covers({ file }: Finding): boolean {
    return this.#effort < MAX_EFFORT && (this.#fixesIn.get(file) ?? 0) < MAX_FIXES_IN_A_FILE;
  }

  charge({ file }: Finding, effort: number, isAccepted: boolean): void {
    this.#effort += effort;
    if (isAccepted) this.#fixesIn.set(file, (this.#fixesIn.get(file) ?? 0) + 1);
  }
}

/** The first fix of each finding that the verifier accepts, for the gravest findings first. */
export async function verifiedFixes(
  wanted: readonly Located[],
  verifier: Verifier,
): Promise<Map<Finding, VerifiedFix>> {
  // Apart, so that unsafe fixes that nobody applies do not keep the safe ones waiting for ever.
  const allowances = { safe: new Allowance(), unsafe: new Allowance() };
  const isAccepted = async ({ safety, edits }: Fix, finding: Finding): Promise<boolean> => {
    if (!edits || !allowances[safety].covers(finding)) return false;
    const before = verifier.effort;
    const accepts = await verifier.accepts(edits, [finding]);
    allowances[safety].charge(finding, verifier.effort - before, accepts);
    return accepts;
  };

  const verified = new Map<Finding, VerifiedFix>();
  for (const { finding, sighting } of wanted.toSorted((a, b) => byGravity(a.finding, b.finding)))
    for (const fix of sighting.fixes)
      if (!verified.has(finding) && (await isAccepted(fix, finding))) verified.set(finding, locateFix(fix));
  return verified;
}
