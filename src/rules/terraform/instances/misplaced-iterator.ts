import { descendantsOf } from "../../../hcl/walk.ts";
import { replace } from "../../../source/edit.ts";
import { groupBy } from "../../../source/group.ts";
import { textOf } from "../../../source/span.ts";
import { iteratorOf } from "../../../terraform/block-instance.ts";
import { repeaterOf } from "../../../terraform/repeated.ts";
import { type Use, usesOf } from "../../../terraform/uses.ts";
import { unsafe } from "../../fixes.ts";
import { code } from "../../prose.ts";
import { defineRule, type Fix } from "../../rule.ts";
import { consequenceOf } from "../failure.ts";
import { MANUAL } from "../manual.ts";
import { asTerm, together } from "../rewrite.ts";

const REPEATERS = new Map([
  ["count", "count"],
  ["each", "for_each"],
]);

const HAS_SELF = new Set(["provisioner", "connection", "postcondition"]);

function isMisplaced({ reference: { root }, blocks, attribute }: Use): boolean {
  if (root.name === "self") return !blocks.some(({ type }) => HAS_SELF.has(type));
  const needed = REPEATERS.get(root.name);
  return needed !== undefined && (blocks[0].body.attributes.get(needed) ?? attribute) === attribute;
}

function iteratorFixes({ reference: { root, path, steps }, blocks, iterators, attribute }: Use): Fix[] {
  const dynamic = blocks.findLast((block) => block.type === "dynamic" && iterators.includes(iteratorOf(block)));
  const [step] = steps;
  if (!step) return [];
  if (dynamic) {
    const text = `${iteratorOf(dynamic)}.${path[1] === "value" ? "value" : "key"}`;
    return [unsafe(`Use ${code(text)}, the iterator of the dynamic block.`, [replace(step, text)])];
  }
  const own = repeaterOf(blocks[0]);
  if (!own || own === attribute) return [];
  if (root.name === "count") {
    // `var.names[count.index]`, left over from when the block counted the very list that it now goes over.
    const index = descendantsOf(attribute.value).find((node) => node.kind === "index" && node.key === step);
    const isOfCollection =
      index?.kind === "index" && [textOf(index.target), `toset(${textOf(index.target)})`].includes(textOf(own.value));
    return isOfCollection
      ? [unsafe("Use `each.value`.", [replace(index, "each.value")])]
      : [unsafe("Use `each.key`.", [replace(step, "each.key")])];
  }
  const count = own.value;
  const counted = count.kind === "call" && count.name === "length" ? count.arguments[0] : undefined;
  if (path[1] !== "value") return [unsafe("Use `count.index`.", [replace(step, "count.index")])];
  return counted ? [unsafe("Take the item at `count.index`.", [replace(step, `${asTerm(counted)}[count.index]`)])] : [];
}

const rules = (port: string): Record<string, string> => ({
  "main.tf": `
    resource "aws_security_group" "web" {
      dynamic "ingress" {
        for_each = [80, 443]
        content { from_port = ${port} }
      }
    }
  `,
});

export default defineRule({
  id: "terraform/misplaced-iterator",
  on: "terraform.source",
  severity: "error",
  stage: "plan",
  summary: "`count.index`, `each` or `self` where nothing gives it a value.",
  why: "`count.index` exists only in a block that has `count`, and `each` only in one that has `for_each`. The iterator of a dynamic block has the block's own name.",
  evidence: [MANUAL.references],

  *check({ instance }) {
    const misplaced = usesOf(instance.module).filter(isMisplaced);
    // Within one block it is one slip, however often it is made.
    const byBlock = groupBy(misplaced, ({ blocks, owner, reference }) => [
      `${owner} ${reference.root.name} ${blocks.findLast(({ type }) => type === "dynamic")?.start ?? ""}`,
    ]);
    for (const uses of byBlock.values()) {
      const [use] = uses;
      const { reference, attribute, owner } = use;
      const needed = REPEATERS.get(reference.root.name);
      const at = reference.steps[0] ?? reference.root;
      yield {
        at,
        ...consequenceOf(use),
        message:
          needed === undefined
            ? "`self` has a value only in a provisioner, a connection or a postcondition."
            : `${code(textOf(at))} has a value only inside a resource or module that has ${code(needed)}.`,
        address: owner,
        about: `${attribute.name} ${reference.root.name}`,
        fixes: needed === undefined ? [] : together(uses.map(iteratorFixes)),
      };
    }
  },

  examples: {
    fails: [
      { files: rules("each.value"), fixed: rules("ingress.value") },
      { files: rules("max(each.key, each.value)"), fixed: rules("max(ingress.key, ingress.value)") },
      { files: { "main.tf": `locals { name = "web-\${count.index}" }` } },
    ],
    passes: [
      rules("ingress.value"),
      { "main.tf": `output "o" { value = [for each in [{ value = 1 }] : each.value] }` },
    ],
  },
});
