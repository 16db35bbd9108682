import { removeEntry } from "../../../edits/index.ts";
import { textOf } from "../../../source/span.ts";
import { sourceOf } from "../../../values/origin.ts";
import { safe } from "../../fixes.ts";
import { defineRule } from "../../rule.ts";
import { isData } from "../keys.ts";
import { MANUAL } from "../manual.ts";
import { searchFor } from "./data.ts";
import { repeatedKey } from "./repeated-key.ts";

const withRepeatedKeys = searchFor((value) => value.kind === "mapping" && value.shadowed !== undefined);

const READER = { "main.tf": `output "teams" { value = yamldecode(file("teams.yaml")) }` };

export default defineRule({
  id: "terraform/repeated-data-key",
  on: "terraform.data",
  severity: "warning",
  stage: "silent",
  summary: "A variable file, a Terragrunt input, or a YAML or JSON document sets one key twice.",
  why: "In an object, and in what `yamldecode` and `jsondecode` read, the last value of a repeated key silently wins.",
  evidence: [MANUAL.yamldecode],

  *check({ value: document }) {
    for (const { value, isSensitive } of withRepeatedKeys(document)) {
      if (value.kind !== "mapping" || !value.shadowed) continue;
      const source = sourceOf(value.origin);
      if (source.kind !== "written" || (source.notation === "hcl" && !isData(source.span))) continue;
      for (const key of new Set(value.shadowed.map(([name]) => name))) {
        const members = source.members?.filter((member) => member.key === key) ?? [];
        const [first, last] = [members.at(-2), members.at(-1)];
        if (!first?.keySpan || !last?.keySpan || key === "//") continue;
        const isSame = textOf(first.valueSpan) === textOf(last.valueSpan);
        yield {
          ...repeatedKey(key, isSame),
          at: last.keySpan,
          proof: isSensitive ? { ...value, sensitive: true } : undefined,
          related: [{ span: first.keySpan, label: "first set here" }],
          fixes: isSame ? [safe("Remove the copy.", removeEntry(value, key, members.length - 1))] : [],
        };
      }
    }
  },

  examples: {
    fails: [
      { files: { ...READER, "teams.yaml": "edge: [ana]\ndata: [bo]\nedge: [cy]\n" } },
      { files: { "main.tf": `variable "ports" {}`, "terraform.tfvars": "ports = { web = 80, web = 443 }" } },
    ],
    passes: [{ ...READER, "teams.yaml": "base: &base\n  size: 1\nedge:\n  <<: *base\n  size: 2\n" }],
  },
});
