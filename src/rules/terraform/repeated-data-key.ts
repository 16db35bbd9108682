import { groupBy } from "../../source/group.ts";
import { textOf } from "../../source/span.ts";
import { sourceOf } from "../../values/origin.ts";
import { areSame } from "../../values/sameness.ts";
import { isData } from "../hcl/values.ts";
import { defineRule } from "../rule.ts";
import { repeatedKey, searchFor } from "./shared/documents.ts";

const withRepeatedKeys = searchFor((value) => value.kind === "mapping" && value.shadowed !== undefined);

const READER = { "main.tf": `output "teams" { value = yamldecode(file("teams.yaml")) }` };

export default defineRule({
  id: "terraform/repeated-data-key",
  on: "terraform.data",
  severity: "warning",
  stage: "silent",
  summary: "A variable file, a Terragrunt input, or a YAML or JSON document gives one key two values.",
  why: "In an object, and in what `yamldecode` and `jsondecode` read, the last value of a repeated key silently wins.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/yamldecode"],

  *check({ value: document }) {
    for (const { value, isSensitive } of withRepeatedKeys(document)) {
      if (value.kind !== "mapping" || !value.shadowed) continue;
      const source = sourceOf(value.origin);
      if (source.kind !== "written" || (source.notation === "hcl" && !isData(source.span))) continue;
      for (const [key, earlier] of groupBy(value.shadowed, ([name]) => [name])) {
        const kept = value.entries.get(key);
        const members = source.members?.filter((member) => member.key === key) ?? [];
        const last = members.at(-1);
        if (!kept || !last || key === "//") continue;
        const lost = members.findLast(
          ({ valueSpan }, at) =>
            textOf(valueSpan) !== textOf(last.valueSpan) && !areSame(earlier[at]?.[1] ?? kept, kept),
        );
        if (!lost?.keySpan || !last.keySpan) continue;
        yield {
          ...repeatedKey(key),
          at: last.keySpan,
          proof: isSensitive ? { ...value, sensitive: true } : undefined,
          related: [{ span: lost.keySpan, label: "first set here" }],
        };
      }
    }
  },

  examples: {
    fails: [
      { files: { ...READER, "teams.yaml": "edge: [ana]\ndata: [bo]\nedge: [cy]\n" } },
      { files: { "main.tf": `variable "ports" {}`, "terraform.tfvars": "ports = { web = 80, web = 443 }" } },
    ],
    passes: [
      { ...READER, "teams.yaml": "base: &base\n  size: 1\nedge:\n  <<: *base\n  size: 2\n" },
      { ...READER, "teams.yaml": "edge: [ana]\nedge:\n  - 'ana'\n" },
    ],
  },
});
