import { replace } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { shown } from "../../values/prose.ts";
import { knownText } from "../../values/strings.ts";
import { familyOf } from "../../values/unify.ts";
import { typeOf } from "../../values/value.ts";
import { nullFixes, whyNull } from "../hcl/nulls.ts";
import { asTerm } from "../hcl/rewrite.ts";
import { defineRule, type Files, type Fix, safe, unsafe } from "../rule.ts";
import { PLAN_FAILS } from "../shared/certainty.ts";

const alarm = (count: string): Files => ({
  "main.tf": `
    variable "enabled" { type = bool }
    resource "terraform_data" "alarm" {
      count = ${count}
    }
  `,
});

export default defineRule({
  id: "terraform/invalid-count",
  on: "terraform.repeat-fault",
  severity: "error",
  stage: "plan",
  summary: "`count` is given something other than a whole number of zero or more.",
  why: "Terraform does not turn a bool or a list into a number, and refuses a null, a fraction and a negative count.",
  evidence: ["https://developer.hashicorp.com/terraform/language/meta-arguments/count"],

  *check({ repeater, fault, attribute: { value: expression }, value }) {
    if (repeater !== "count" || fault === "until-apply") return;
    const type = typeOf(value);
    const fixes: Fix[] = nullFixes(value);
    if (fault === "type" && (type.kind === "bool" || /^(?:true|false)$/.test(knownText(value) ?? "")))
      fixes.push(safe("Make one instance if it is true.", [replace(expression, `${asTerm(expression)} ? 1 : 0`)]));
    if (fault === "type" && familyOf(type) !== "primitive")
      fixes.push(unsafe("Make an instance for each element.", [replace(expression, `length(${textOf(expression)})`)]));
    const given = value.kind === "unknown" ? `a ${type.kind}` : shown(value);
    yield {
      at: expression,
      title: PLAN_FAILS,
      message: `\`count\` takes a whole number of zero or more, but this is ${given}.${whyNull(value)}`,
      about: "",
      proof: value,
      fixes,
    };
  },

  examples: {
    fails: [{ files: alarm("var.enabled"), fixed: alarm("var.enabled ? 1 : 0") }, { files: alarm("3 / 2") }],
    passes: [alarm('"2"')],
    defers: [
      {
        files: { "main.tf": `resource "terraform_data" "alarm" { for_each = 2 }` },
        rule: "terraform/invalid-for-each",
      },
    ],
  },
});
