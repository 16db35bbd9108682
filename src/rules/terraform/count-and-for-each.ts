import { allOf, removeMember } from "../../edits/index.ts";
import type { Attribute } from "../../hcl/ast.ts";
import { unwrapped } from "../../hcl/walk.ts";
import { replace } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { addressOf } from "../../terraform/uses.ts";
import { asTerm, freshName } from "../hcl/rewrite.ts";
import { nullTested } from "../hcl/syntax.ts";
import { defineRule, type Files, type Fix, unsafe } from "../rule.ts";
import { PLAN_FAILS } from "../shared/certainty.ts";

/** `count = enabled ? 1 : 0` beside a `for_each` is a switch for all of its instances. */
function switchFixes(count: Attribute, { value: collection }: Attribute): Fix[] {
  const choice = unwrapped(count.value);
  if (choice.kind !== "conditional" || textOf(choice.whenTrue) !== "1" || textOf(choice.whenFalse) !== "0") return [];
  const moving = (text: string): Fix =>
    unsafe("Move the test into `for_each`.", allOf(removeMember(count), [replace(collection, text)]));
  const [key, value] = [freshName("key", collection, choice), freshName("value", collection, choice)];
  // `x != null` must keep the loop from `x`, which a filter does not.
  const tested = nullTested(choice.condition);
  const isGuard = tested !== undefined && textOf(collection).includes(textOf(tested));
  if (isGuard)
    return ["{}", "[]"].map((none) => moving(`${textOf(choice.condition)} ? ${asTerm(collection)} : ${none}`));
  const filtered = `{ for ${key}, ${value} in ${asTerm(collection)} : ${key} => ${value} if ${textOf(choice.condition)} }`;
  return [moving(filtered)];
}

const queues = (...repeaters: string[]): Files => ({
  "main.tf": `
    variable "enabled" { type = bool }
    resource "terraform_data" "queue" {
      ${repeaters.join("\n      ")}
    }
  `,
});

export default defineRule({
  id: "terraform/count-and-for-each",
  on: "terraform.source",
  severity: "error",
  stage: "plan",
  summary: "A resource or a module has both `count` and `for_each`.",
  why: "An instance has either an index or a key, so a block may have only one of the two.",
  evidence: [
    "https://developer.hashicorp.com/terraform/language/meta-arguments/count",
    "https://developer.hashicorp.com/terraform/language/meta-arguments/for_each",
  ],

  *check({ instance: { module } }) {
    for (const { block } of [...module.resources.values(), ...module.calls.values()]) {
      const [count, forEach] = [block.body.attributes.get("count"), block.body.attributes.get("for_each")];
      if (!count || !forEach) continue;
      yield {
        at: count,
        title: PLAN_FAILS,
        message: "This block has `for_each` too, and Terraform takes only one of the two.",
        address: addressOf(block),
        about: "",
        related: [{ span: forEach, label: "its for_each" }],
        fixes: switchFixes(count, forEach),
      };
    }
  },

  examples: {
    fails: [
      {
        files: queues("count = var.enabled ? 1 : 0", "for_each = { mail = 5 }"),
        fixed: queues("for_each = { for key, value in { mail = 5 } : key => value if var.enabled }"),
      },
    ],
    passes: [queues("for_each = var.enabled ? { mail = 5 } : {}")],
  },
});
