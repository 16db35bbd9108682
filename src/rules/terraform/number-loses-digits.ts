import { wrap } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { sourceOf } from "../../values/origin.ts";
import { code } from "../../values/prose.ts";
import { knownText } from "../../values/strings.ts";
import { asExpression } from "../hcl/rewrite.ts";
import { defineRule, type Files, unsafe } from "../rule.ts";
import { searchFor } from "./shared/documents.ts";

const PADDED = /^(?:0\d+|\d+\.\d*0)$/;

const paddedIn = searchFor((value) => {
  const { span } = sourceOf(value.origin);
  return value.kind === "string" && PADDED.test(textOf(span)) && asExpression(span)?.kind === "literal";
});

const CLUSTER = { "main.tf": `variable "cluster_version" { type = string }` };
const given = (version: string): Files => ({ "terraform.tfvars": `cluster_version = ${version}` });

export default defineRule({
  id: "terraform/number-loses-digits",
  on: "terraform.data",
  severity: "warning",
  stage: "silent",
  summary: "A version or an account id without quotes loses its zeros on the way into a string.",
  why: 'Without quotes it is a number, and a number has no leading or trailing zeros: a `string` variable that is given `1.30` holds `"1.3"`.',
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/types"],
  explains: ["terraform/validation-fails"],

  *check({ value: given }) {
    for (const { value, key, isSensitive } of paddedIn(given)) {
      const { span } = sourceOf(value.origin);
      const [written, read] = [textOf(span), knownText(value)];
      // `0.50` and `1.0` are as likely to be quantities, which lose nothing.
      const isQuantity =
        /^0\.|\.0$/.test(written) && !/version/i.test(key ?? span.file.lineText(span.file.lineAt(span.start)));
      if (isSensitive || read === undefined || isQuantity) continue;
      yield {
        at: span,
        title: "This will not be read as it is written.",
        message: `Without quotes, ${code(written)} is a number, which becomes the string ${code(`"${read}"`)}.`,
        about: written,
        proof: value,
        fixes: [
          unsafe("Quote it, so that it stays text. That changes the value that is deployed.", wrap(span, '"', '"')),
        ],
      };
    }
  },

  examples: {
    fails: [{ files: { ...CLUSTER, ...given("1.30") }, fixed: given('"1.30"') }],
    passes: [
      { ...CLUSTER, ...given("1.31") },
      { "main.tf": `variable "ratio" { type = string }`, "terraform.tfvars": "ratio = 0.50" },
    ],
  },
});
