import { identifierRead } from "../../../resources/references.ts";
import { insertAfter, replace } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { POLICY_DOCUMENT } from "../../../terraform/aws/policy-document.ts";
import { code } from "../../../values/prose.ts";
import { soleHole } from "../../../values/strings.ts";
import { defineRule, type Files } from "../../rule.ts";
import { PLAN_FAILS } from "../../shared/certainty.ts";
import { safe } from "../../shared/fixes.ts";
import { POLICY_DOCUMENT_SOURCE } from "../shared/evidence.ts";
import { blockStatement, withFix } from "../shared/examples.ts";
import { callHolding } from "../shared/fixes/hcl-expressions.ts";
import { referencesTo } from "./fixes.ts";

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
    if (!value || resource?.type !== POLICY_DOCUMENT) return;
    const references = referencesTo(value);
    const id = identifierRead(value) && references.at(-1);
    const encoding = document === received ? undefined : callHolding(received, "jsonencode");
    const [encoded] = encoding?.arguments ?? [];
    let edits = references.map((reference) => insertAfter(reference, ".json"));
    if (id?.kind === "attribute") edits = [replace(id.nameSpan, "json")];
    else if (encoding && encoded) edits = [replace(encoding, `${textOf(encoded)}.json`)];
    yield {
      at: id ?? references[0] ?? site.span,
      about: "json",
      title: PLAN_FAILS,
      message: `This gives ${id ? "the `id` of" : "the whole data source"} ${code(resource.address.text)}. The policy is its \`json\`.`,
      fixes: edits.map((edit) => safe("Use `.json`.", [edit])),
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
