import { replace } from "../../source/edit.ts";
import { type Span, textOf } from "../../source/span.ts";
import { sourceOf } from "../../values/origin.ts";
import { code } from "../../values/prose.ts";
import { knownText } from "../../values/strings.ts";
import { defineRule, type Files, type Report, unsafe } from "../rule.ts";
import { type Node, searchFor } from "./shared/documents.ts";

/** Plain scalars that do not come out as they were written: bools in other words, padded numbers, exponents, dates. */
const ALTERED = /^(?:y|n|yes|no|on|off|0\d+|\d+\.\d*0|\d+e\d+|0x[\da-f]+|\d{4}-\d\d-\d\d)$/i;

const suspectsIn = searchFor((value) => {
  const source = sourceOf(value.origin);
  if (source.kind !== "written" || source.notation !== "yaml" || value.kind === "sequence") return false;
  if (value.kind !== "mapping") return ALTERED.test(textOf(source.span));
  return source.members?.some(({ keySpan }) => keySpan && ALTERED.test(textOf(keySpan))) === true;
});

const NAMES_VERSION = /version|release|tag$|k8s|kubernetes|engine|runtime|chart|python|postgres|mysql|redis|image/i;
const NAMES_CODE = /account|zip|postal|phone|(?:^|[_-])(?:id|code|pin|centre|center)s?$/i;
const NAMES_PLACE = /countr(?:y|ies)|locale|language|region/i;
const NAMES_INSTANT = /expir|until|time|start|end|after|before|[_-]at$/i;

/** Where no type says that text is wanted, the key or the neighbours must. */
function isMeantAsText({ value, key = "", parent }: Node, written: string, isTyped: boolean): boolean {
  // A date becomes a timestamp, which is just what some arguments take.
  if (value.kind === "string")
    return !written.includes("-") || /version/i.test(key) || (isTyped && !NAMES_INSTANT.test(key));
  if (value.kind === "bool")
    return parent?.kind === "sequence" && parent.items.some((item) => knownText(item)?.length === written.length)
      ? true
      : /^no$/i.test(written) && NAMES_PLACE.test(key) && !/multi|cross|enable|^(?:is|use|has|all)/i.test(key);
  if (/^0\d/.test(written)) return written.length >= 12 || NAMES_CODE.test(key);
  return /\.\d+0$/.test(written) ? NAMES_VERSION.test(key) : /\.0$/.test(written) && /[a-z_-]version$/i.test(key);
}

/** A workflow's `on` is meant for another reader. */
function isAlteredKey(written: string, key: string): boolean {
  return written !== key && written !== "on" && ALTERED.test(written);
}

function report(at: Span, becomes: string): Report {
  const written = textOf(at);
  return {
    at,
    title: "This will not be read as it is written.",
    message: `Without quotes, \`yamldecode\` turns ${code(written)} into ${code(becomes)}.`,
    about: written,
    fixes: [
      unsafe("Quote it, so that it stays text. That changes the value that is deployed.", [
        replace(at, `"${written}"`),
      ]),
    ],
  };
}

const READER = {
  "main.tf": `
    module "cdn" {
      source = "./cdn"
      site   = yamldecode(file("site.yaml"))
    }
  `,
  "cdn/main.tf": `variable "site" { type = object({ country = string, public = bool }) }`,
};
const site = (country: string): Files => ({ "site.yaml": `country: ${country}\npublic: no\n` });

export default defineRule({
  id: "terraform/yaml-coercion",
  on: "terraform.data",
  severity: "warning",
  stage: "silent",
  summary: "An unquoted YAML scalar that is meant as text is read as a bool or a number, and changes.",
  why: "`yamldecode` reads `no` and `on` as bools, drops the leading zero of `012345678901`, and makes `1.10` into `1.1`. Converting back to a string does not restore what was written.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/yamldecode"],
  explains: ["terraform/validation-fails"],

  *check({ value: document, isTyped = false }) {
    for (const node of suspectsIn(document)) {
      const { value, isSensitive } = node;
      const source = sourceOf(value.origin);
      if (value.kind === "mapping" && source.kind === "written") {
        for (const { key, keySpan } of isSensitive ? [] : (source.members ?? []))
          if (key !== undefined && keySpan && isAlteredKey(textOf(keySpan), key)) yield report(keySpan, key);
      } else if (!isSensitive) {
        const written = textOf(source.span);
        const read = value.kind === "number" || value.kind === "bool" ? String(value.value) : knownText(value);
        if (read !== undefined && read !== written && isMeantAsText(node, written, isTyped))
          yield { ...report(source.span, read), proof: value };
      }
    }
  },

  examples: {
    fails: [
      { files: { ...READER, ...site("NO") }, fixed: site('"NO"') },
      {
        files: { "main.tf": `output "o" { value = yamldecode(file("a.yaml")) }`, "a.yaml": "cluster_version: 1.30\n" },
        fixed: { "a.yaml": 'cluster_version: "1.30"\n' },
      },
      { files: { ...READER, ...site("2024-01-02") }, fixed: site('"2024-01-02"') },
    ],
    passes: [{ ...READER, ...site("SE") }],
  },
});
