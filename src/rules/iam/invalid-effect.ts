import { replaceValue } from "../../edits/index.ts";
import { shown } from "../../values/prose.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import { defineRule, safe, unsafe } from "../rule.ts";
import { DOCS } from "./shared/evidence.ts";
import { hclStatement, withFix, yamlStatements } from "./shared/examples.ts";
import { atValue, refusal } from "./shared/reports.ts";

const EFFECTS = ["Allow", "Deny"];

export default defineRule({
  id: "iam/invalid-effect",
  on: "iam.statement",
  severity: "error",
  stage: "apply",
  summary: "`Effect` is neither `Allow` nor `Deny`.",
  why:
    "AWS accepts only `Allow` or `Deny`, capitalised exactly so. A resource control policy can only deny. A trust policy " +
    "with `allow` draws only a note, since AWS's own Account Factory for Terraform deploys one.",
  evidence: [
    DOCS.effect,
    "https://docs.aws.amazon.com/organizations/latest/userguide/orgs_manage_policies_rcps_syntax.html",
    "https://github.com/aws-ia/terraform-aws-control_tower_account_factory/blob/2ba0f21/modules/aft-account-request-framework/iam/trust-policies/backup.tpl",
  ],

  *check(statement) {
    const { policy } = statement;
    const allowed = policy.facts.effect ? [policy.facts.effect.is] : EFFECTS;
    for (const effect of statement.element("Effect").knownStrings()) {
      if (allowed.includes(effect.text)) continue;

      const written = effect.text.trim().toLowerCase();
      const intended = suggestName(written.replace(/^denie[ds]$/, "deny").replace(/(?:ed|s)$/, ""), allowed, "letters");
      const fix = written === intended?.toLowerCase() ? safe : unsafe;
      const isTolerated = policy.kind === "trust" && effect.text === "allow";
      yield {
        ...atValue(effect),
        ...(isTolerated
          ? { severity: "note", title: "AWS does not document this spelling." }
          : { title: refusal(policy) }),
        message: `\`Effect\` is ${shown(effect.value)}, and must be exactly \`${allowed.join("` or `")}\`.`,
        fixes: intended ? [fix(`Write \`${intended}\`.`, replaceValue(effect.value, intended))] : [],
      };
    }
  },

  examples: {
    fails: [
      withFix(
        hclStatement(`
          Effect   = "allow"
          Action   = "s3:ListAllMyBuckets"
          Resource = "*"`),
        "allow",
        "Allow",
      ),
      { files: yamlStatements("- { Effect: Permit, Action: s3:ListAllMyBuckets, Resource: '*' }") },
    ],
    passes: [yamlStatements("- { Effect: !Ref Name, Action: s3:ListAllMyBuckets, Resource: '*' }")],
  },
});
