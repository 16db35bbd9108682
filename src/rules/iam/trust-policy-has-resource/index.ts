import { code } from "../../../values/prose.ts";
import { defineRule } from "../../rule.ts";
import { DOCS } from "../shared/evidence.ts";
import { atKey } from "../shared/reports.ts";
import { resourcesOf } from "../shared/trust.ts";
import { examples } from "./examples.ts";
import { splitFixes } from "./fixes.ts";
import { sortedStatements } from "./purposes.ts";
import { Split } from "./split.ts";

export default defineRule({
  id: "iam/trust-policy-has-resource",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "A role's trust policy has a `Resource`, most often because it holds the role's permissions.",
  why: "A trust policy says who may assume the role. IAM refuses one with `Resource` or `NotResource`: what the role may do belongs in a policy that is attached to it.",
  evidence: [DOCS.checks, DOCS.grammar],

  *check(policy) {
    const [first] = policy.kind === "trust" ? policy.statements.flatMap(resourcesOf) : [];
    if (!first) return;
    const sorted = sortedStatements(policy);
    const split = sorted && new Split(policy, sorted);
    const fixes = split ? splitFixes(split) : [];
    const stop = policy.site.resource.language === "terraform" ? "`terraform apply` stops" : "The deployment stops";
    const error = code(`MalformedPolicyDocument: Has prohibited field ${first.name}`);
    yield {
      ...atKey(first),
      about: "Resource",
      title: "This role will fail to create.",
      message: `${stop} with ${error}. ${explanation(
        split,
        fixes.some(({ edits }) => edits),
      )}`,
      related: split?.evidence.map(({ span, resource }) => ({ span, label: `${resource.address.text} uses the role` })),
      fixes,
    };
  },

  examples,
});

function explanation(split: Split | undefined, hasFix: boolean): string {
  const count = split?.moving.length ?? 0;
  const permissions = count === 1 ? "this statement says" : `these ${count} statements say`;
  const fault =
    count === 0
      ? "A trust policy says who may assume the role, and always applies to that role, so it names no resource."
      : `A trust policy says who may assume the role, but ${permissions} what it may do, which belongs in a policy attached to the role.`;
  const isUndecided =
    !hasFix && split && (split.needsStatement || split.having("nameless").length > 0) && split.evidence.length === 0;
  return isUndecided
    ? `${fault} Nothing in these files shows who should assume the role, so the \`Principal\` is yours to choose.`
    : fault;
}
