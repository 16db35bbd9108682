import { renameKey } from "../../edits/index.ts";
import type { Expression, GetAttribute } from "../../hcl/ast.ts";
import { evaluate } from "../../hcl/evaluate.ts";
import { attempt, EvaluationError } from "../../hcl/evaluation-error.ts";
import { asReference, descendantsOf } from "../../hcl/walk.ts";
import { insertAfter, replace, wrap } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { iteratorOf } from "../../terraform/block-instance.ts";
import { constantValue } from "../../terraform/constants.ts";
import type { Failure } from "../../terraform/subjects.ts";
import { argumentsIn } from "../../terraform/uses.ts";
import { sourceOf } from "../../values/origin.ts";
import { code, didYouMean } from "../../values/prose.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import { familyOf, holdsAny, memberTypes } from "../../values/unify.ts";
import { typeOf, type Value } from "../../values/value.ts";
import { nullFixes, whyNull } from "../hcl/nulls.ts";
import { accessor, together, unwrapFix } from "../hcl/rewrite.ts";
import { isTried, nameIn, spellingOf } from "../hcl/syntax.ts";
import { intendedAttribute, isData, itHas, keysOf, keySpanOf } from "../hcl/values.ts";
import type { Project } from "../project.ts";
import { defineRule, type Fix, type Report } from "../rule.ts";
import { safe, unsafe } from "../shared/fixes.ts";
import { defaultFixes, type Fault, faultIn } from "./shared/failure.ts";
import { repeaterAround } from "./shared/instances.ts";

type Diagnosis = Pick<Report, "message" | "fixes"> & Partial<Pick<Report, "at" | "about" | "related">>;

/** What is wrong with the value that an attribute is read from, where that and not the read is the fault. */
function causeElsewhere(failure: Failure, fault: Fault<"attribute">, project: Project): Diagnosis | undefined {
  return (
    loopOverWrapper(failure, fault) ??
    loopOverBrackets(failure, fault) ??
    lostWithDefault(failure, fault) ??
    keyReadAsBool(fault) ??
    misspeltInData(fault, project)
  );
}

function membersOf(value: Value): readonly Value[] {
  return value.kind === "sequence" ? value.items : value.kind === "mapping" ? [...value.entries.values()] : [];
}

/** A loop that goes over a whole document, where the things that it wants are under the document's only key. */
function loopOverWrapper(failure: Failure, { problem, whole }: Fault<"attribute">): Diagnosis | undefined {
  const { expression, target } = problem;
  const members = membersOf(target);
  if (members.length === 0 || !members.every((member) => keysOf(member).includes(expression.name))) return undefined;
  const item = textOf(expression.target);
  const loop = descendantsOf(whole).findLast((node) => node.kind === "for" && node.valueName === item);
  const repeater = item === "each.value" ? repeaterAround(failure.instance.module, expression) : undefined;
  const collection = loop?.kind === "for" ? loop.collection : repeater?.value;
  const document = collection && attempt(() => evaluate(collection, failure.scope));
  const [key, another] = document && !(document instanceof EvaluationError) ? keysOf(document) : [];
  if (!collection || key === undefined || another !== undefined) return undefined;
  const variable = nameIn("var", collection);
  const given = variable === undefined ? undefined : failure.instance.assignment(variable);
  return {
    at: given?.span ?? collection,
    related: [{ span: expression, label: `${expression.name} is read here` }],
    message: `This has the single key ${code(key)}, and the objects with ${code(expression.name)} are one level below it.`,
    fixes: [unwrapFix(given?.span ?? collection, key)],
  };
}

/** `for_each = [var.rules]` makes one block for the whole list, where one for each item was meant. */
function loopOverBrackets({ instance, block }: Failure, { problem }: Fault<"attribute">): Diagnosis | undefined {
  const { expression, target } = problem;
  if (block?.type !== "content" || familyOf(typeOf(target)) !== "sequence") return undefined;
  const dynamic = instance.module.blocks
    .flatMap(argumentsIn)
    .flatMap(({ blocks }) => blocks)
    .find((outer) => outer.type === "dynamic" && outer.body.blocks.includes(block));
  const collection = dynamic?.body.attributes.get("for_each")?.value;
  if (!dynamic || !collection || textOf(expression.target) !== `${iteratorOf(dynamic)}.value`) return undefined;
  const brackets = (
    collection.kind === "conditional" ? [collection.whenTrue, collection.whenFalse] : [collection]
  ).find((branch) => branch.kind === "tuple" && branch.items.length === 1);
  const list = brackets?.kind === "tuple" ? brackets.items[0] : undefined;
  if (!brackets || !list) return undefined;
  return {
    at: brackets,
    about: spellingOf(brackets),
    related: [{ span: expression, label: `${expression.name} is read here` }],
    message: `${code(textOf(list))} is a list already, so with these brackets ${code(textOf(expression.target))} is all of it, and not one of its items.`,
    fixes: [unsafe("Remove the brackets, to make a block for each item.", [replace(brackets, textOf(list))])],
  };
}

/** The code and the default agree on the attribute, and the value that replaces the default leaves it out. */
function lostWithDefault({ instance }: Failure, { problem }: Fault<"attribute">): Diagnosis | undefined {
  const { expression, target } = problem;
  const variable = instance.module.variables.get(nameIn("var", expression.target) ?? "");
  const fallback = variable?.default && constantValue(variable.default.value);
  if (!fallback || target.kind !== "mapping" || !keysOf(fallback).includes(expression.name)) return undefined;
  if (!holdsAny(variable.type) && variable.type.kind !== "map") return undefined;
  if (suggestName(expression.name, keysOf(target)) !== undefined) return undefined;
  return {
    related: [{ span: sourceOf(target.origin).span, label: "the value" }],
    message: `The value of ${code(textOf(expression.target))} has no ${code(expression.name)}. Its default has, but a value replaces the default as a whole.`,
  };
}

/** YAML reads a key such as `on` or `no` as a bool, which then becomes the key `true` or `false`. */
function keyReadAsBool({ problem: { expression, target } }: Fault<"attribute">): Diagnosis | undefined {
  for (const key of ["true", "false"]) {
    const span = keySpanOf(target, key);
    if (span && textOf(span) === expression.name)
      return {
        related: [{ span, label: "the key" }],
        message: `Without quotes, YAML reads the key ${code(expression.name)} as a bool, so the object has ${code(key)} instead.`,
        fixes: [safe("Quote the key, so that it stays text.", wrap(span, '"', '"'))],
      };
  }
  return undefined;
}

/** In a file of values it is the key that is misspelt, since the code that reads it works for others. */
function misspeltInData(
  { problem: { expression, target } }: Fault<"attribute">,
  project: Project,
): Diagnosis | undefined {
  const key = suggestName(expression.name, keysOf(target));
  if (key !== intendedAttribute(target, expression.name, project)) return undefined;
  const span = key === undefined ? undefined : keySpanOf(target, key);
  if (key === undefined || !span || !isData(span) || target.kind !== "mapping") return undefined;
  return {
    related: [{ span, label: `the key is ${key}` }],
    message: `This reads ${code(expression.name)}, but ${code(span.file.path)} spells it ${code(key)}.`,
    fixes: [
      unsafe(`Read ${code(key)}.`, accessor(key).startsWith(".") ? [replace(expression.nameSpan, key)] : undefined),
      unsafe(`Rename the key to ${code(expression.name)}.`, renameKey(target, key, expression.name)),
    ],
  };
}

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
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/references"],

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
