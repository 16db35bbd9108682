import type { Expression, GetAttribute } from "../../../hcl/ast.ts";
import { asReference, descendantsOf } from "../../../hcl/walk.ts";
import { insertAfter, replace, wrap } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import type { Failure } from "../../../terraform/subjects.ts";
import { sourceOf } from "../../../values/origin.ts";
import { familyOf, memberTypes } from "../../../values/unify.ts";
import { typeOf, type Value } from "../../../values/value.ts";
import { unsafe } from "../../shared/fixes.ts";
import { code, didYouMean } from "../../../values/prose.ts";
import { defineRule, type Fix } from "../../rule.ts";
import { faultIn } from "../failure.ts";
import { intendedAttribute, isData, itHas, keysOf } from "../keys.ts";
import { MANUAL } from "../manual.ts";
import { suggestName } from "../../../values/spelling/suggest-name.ts";
import { defaultFixes, nullFixes, whyNull } from "../nulls.ts";
import { accessor, together } from "../rewrite.ts";
import { isTried } from "../syntax.ts";
import { causeElsewhere } from "./attribute-causes.ts";
import type { Project } from "../../project.ts";

/** `rule.port` in a dynamic block, where the item is `rule.value`. */
function skipsValue({ target: iterator, name }: GetAttribute, target: Value): boolean {
  const isIterator = iterator.kind === "variable" && keysOf(target).join() === "key,value";
  return (
    isIterator && name !== "index" && (name.includes("_") || suggestName(name, keysOf(target), "related") === undefined)
  );
}

function accessFixes(expression: GetAttribute, target: Value, project: Project): Fix[] {
  const { name } = expression;
  const type = typeOf(target);
  if (familyOf(type) === "sequence") {
    const hasIt = memberTypes(type).every((member) => member.kind === "object" && member.attributes.has(name));
    return hasIt ? [unsafe("Read it from every item.", [insertAfter(expression.target, "[*]")])] : [];
  }
  const keysUnder = (key: string): string[] => {
    const entry = target.kind === "mapping" ? target.entries.get(key) : undefined;
    return entry ? keysOf(entry) : [];
  };
  const holds = (key: string): boolean => keysUnder(key).includes(name);
  // In `rule.item.port`, `item` may be under `value` or stand in its place. Only a known item tells which.
  if (skipsValue(expression, target) && expression.file.text[expression.end] === "." && !holds("value"))
    return keysUnder("value").length > 0
      ? [unsafe("Read `value` instead.", [replace(expression.nameSpan, "value")])]
      : [];
  const [holder, another] = skipsValue(expression, target) ? ["value"] : keysOf(target).filter(holds);
  if (holder !== undefined && another === undefined)
    return [unsafe(`Read it from under ${code(holder)}.`, [insertAfter(expression.target, accessor(holder))])];
  const intended = intendedAttribute(target, name, project);
  if (intended === undefined) return [];
  const step = { ...expression.nameSpan, start: expression.target.end };
  return [unsafe(`Read ${code(intended)} instead.`, [replace(step, accessor(intended))])];
}

/** The defaults inside an optional object apply only if the object has a default itself. */
function innerDefaultFixes({ target }: GetAttribute, { instance }: Failure): Fix[] {
  const name = target.kind === "attribute" ? target.name : undefined;
  const types = Array.from(instance.module.variables.values()).flatMap(
    ({ typeAttribute }) => typeAttribute?.value ?? [],
  );
  const entries = types.flatMap(descendantsOf).flatMap((node) => (node.kind === "object" ? node.entries : []));
  return entries.flatMap(({ key, value }) => {
    const [type, fallback] =
      textOf(key) === name && value.kind === "call" && value.name === "optional" ? value.arguments : [];
    return type && !fallback
      ? unsafe("Let it default to `{}`, so that the defaults inside it apply.", wrap(type, "", ", {}"))
      : [];
  });
}

/**
 * The same read in this argument, and at the start of the block's others. It is one slip, however often it was copied,
 * and a copy that was left would hide what a fix does to the rest.
 */
function sameReads(read: GetAttribute, { block, attribute }: Failure): GetAttribute[] {
  const isUnconditional = !descendantsOf(attribute.value).some(({ kind }) => kind === "for" || kind === "conditional");
  const reads = Array.from(block?.body.attributes.values() ?? [attribute])
    .flatMap(({ value }): readonly Expression[] =>
      value === attribute.value && isUnconditional ? descendantsOf(value) : (asReference(value)?.steps ?? []),
    )
    .filter((node): node is GetAttribute => node.kind === "attribute" && textOf(node) === textOf(read))
    .filter((node) => !isTried(node, attribute.value));
  return reads.includes(read) ? reads : [read];
}

const settings = (read: string): Record<string, string> => ({
  "main.tf": `
    variable "database" { type = object({ engine = string, instance_class = string }) }
    output "class" { value = var.database.${read} }
  `,
});

const queues = (collection: string): Record<string, string> => ({
  "main.tf": `
    resource "terraform_data" "queue" {
      for_each = ${collection}
      input    = each.value.delay
    }
  `,
});

const backups = (fallback: string): Record<string, string> => ({
  "main.tf": `
    variable "database" {
      type    = object({ backup = optional(object({ days = optional(number, 7) })${fallback}) })
      default = {}
    }
    output "days" { value = var.database.backup.days }
  `,
});

export default defineRule({
  id: "terraform/missing-attribute",
  on: "terraform.error",
  severity: "error",
  stage: "plan",
  summary: "An attribute is read from a value that does not have it, or is null.",
  why: "`terraform validate` does not expand instances or look at the root's values, so `each.value.name` and the keys of a decoded file are first read during the plan.",
  evidence: [MANUAL.references],

  *check(failure, project) {
    const fault = faultIn(failure, "attribute");
    if (!fault) return;
    const { expression, target } = fault.problem;
    const source = sourceOf(target.origin);
    const keys = keysOf(target);
    const intended = skipsValue(expression, target)
      ? `value.${expression.name}`
      : intendedAttribute(target, expression.name, project);
    const hint = didYouMean(intended) || itHas(keys);
    const reads = sameReads(expression, failure);
    const diagnosis = causeElsewhere(failure, fault, project) ?? {
      ...(reads.length > 1 && { at: reads[0], about: textOf(expression) }),
      message: fault.error.message + hint + whyNull(target),
      fixes:
        target.kind === "null"
          ? [...nullFixes(target), ...defaultFixes(target, failure.instance), ...innerDefaultFixes(expression, failure)]
          : together(reads.map((read) => accessFixes(read, target, project))),
      related: [
        ...(fault.report.related ?? []),
        ...(isData(source.span) ? [{ span: source.span, label: "the value" }] : []),
      ],
    };
    yield { ...fault.report, proof: target, ...diagnosis };
  },

  examples: {
    fails: [
      { files: settings("instance_clas"), fixed: settings("instance_class") },
      {
        files: { ...queues('yamldecode(file("queues.yaml"))'), "queues.yaml": "queues:\n  mail:\n    delay: 5\n" },
        fixed: queues('yamldecode(file("queues.yaml")).queues'),
      },
      { files: backups(""), fixed: backups(", {}") },
    ],
    passes: [{ "main.tf": `output "port" { value = try({ host = "a" }.port, 80) }` }],
  },
});
