import { identifierRead } from "../../../resources/references.ts";
import { code } from "../../../values/prose.ts";
import { soleHole } from "../../../values/strings.ts";
import { defineRule, type Files, safe } from "../../rule.ts";
import { PLAN_FAILS } from "../../shared/certainty.ts";
import { POLICY_DOCUMENT_SOURCE } from "../shared/evidence.ts";
import { blockStatement, withFix } from "../shared/examples.ts";
import { referenceToEdit, waysToJson } from "./fixes.ts";

const DOCUMENT = "data.aws_iam_policy_document.app";
const SOUND = blockStatement('actions   = ["s3:ListAllMyBuckets"]\nresources = ["*"]');
const given = (expression: string): Files => withFix(SOUND, `${DOCUMENT}.json`, expression).fixed ?? {};

export default defineRule({
  id: "iam/document-without-json",
  on: "iam.policy",
  severity: "error",
  stage: "plan",
  summary: "An `aws_iam_policy_document` is given in place of its `json`.",
  why: "The data source is an object, and the policy is its `json` attribute. `terraform validate` lets the object pass, since it does not read data sources.",
  evidence: [POLICY_DOCUMENT_SOURCE],

  *check({ document, received, site }) {
    const value = document && soleHole(document);
    const resource = value && (value.resource ?? identifierRead(value)?.resource);
    if (!value || !resource?.isDocument) return;
    yield {
      at: referenceToEdit(value) ?? site.span,
      about: "json",
      title: PLAN_FAILS,
      message: `This gives ${identifierRead(value) ? "the `id` of" : "the whole data source"} ${code(resource.address.text)}. The policy is its \`json\`.`,
      fixes: waysToJson(value, document === received ? undefined : received).map((edit) =>
        safe("Use `.json`.", [edit]),
      ),
    };
  },

  examples: {
    fails: [DOCUMENT, `${DOCUMENT}.id`, `jsonencode(${DOCUMENT})`].map((expression) => ({
      files: given(expression),
      fixed: SOUND,
    })),
    passes: [SOUND, given(`${DOCUMENT}.minified_json`)],
  },
});
