import { renameKey } from "../../../edits/index.ts";
import { evaluate } from "../../../hcl/evaluate.ts";
import { attempt, EvaluationError } from "../../../hcl/evaluation-error.ts";
import { descendantsOf } from "../../../hcl/walk.ts";
import { replace, wrap } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { iteratorOf } from "../../../terraform/block-instance.ts";
import { constantValue } from "../../../terraform/constants.ts";
import type { Failure } from "../../../terraform/subjects.ts";
import { argumentsIn } from "../../../terraform/uses.ts";
import { sourceOf } from "../../../values/origin.ts";
import { familyOf, holdsAny } from "../../../values/unify.ts";
import { typeOf, type Value } from "../../../values/value.ts";
import { safe, unsafe } from "../../shared/fixes.ts";
import type { Project } from "../../project.ts";
import { code } from "../../../values/prose.ts";
import type { Report } from "../../rule.ts";
import type { Fault } from "../failure.ts";
import { intendedAttribute, isData, keysOf, keySpanOf, repeaterAround } from "../keys.ts";
import { suggestName } from "../../../values/spelling/suggest-name.ts";
import { accessor } from "../rewrite.ts";
import { nameIn, spellingOf } from "../syntax.ts";
import { unwrapFix } from "../values/reshape.ts";

type Diagnosis = Pick<Report, "message" | "fixes"> & Partial<Pick<Report, "at" | "about" | "related">>;

/** What is wrong with the value that an attribute is read from, where that and not the read is the fault. */
export function causeElsewhere(failure: Failure, fault: Fault<"attribute">, project: Project): Diagnosis | undefined {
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
