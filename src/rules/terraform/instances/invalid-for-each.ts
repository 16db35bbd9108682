import { kindOf } from "../../../hcl/operands.ts";
import { unwrapped } from "../../../hcl/walk.ts";
import { replace, wrap } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { holdsResources } from "../../../terraform/expansion.ts";
import type { BadRepeat } from "../../../terraform/subjects.ts";
import { sourceOf } from "../../../values/origin.ts";
import { ANY, isPrimitive, setOf, type Type, typeName } from "../../../values/type.ts";
import { hasTypicalMembers } from "../../../values/typical.ts";
import { familyOf, memberTypes } from "../../../values/unify.ts";
import { unknownIn } from "../../../values/unknowns.ts";
import { typeOf, type Value } from "../../../values/value.ts";
import { safe, unsafe } from "../../shared/fixes.ts";
import { code, listed } from "../../../values/prose.ts";
import { defineRule, type Fix } from "../../rule.ts";
import { consequence } from "../failure.ts";
import { MANUAL } from "../manual.ts";
import { defaultFixes, nullFixes, whyNull } from "../nulls.ts";
import { accessor, asTerm, freshName, listReading } from "../rewrite.ts";
import { nameIn } from "../syntax.ts";
import { BY_POSITION, keyByPosition, withoutToSet } from "./positions.ts";

const MOST_KEY_PARTS = 3;
const NAMING = /(?:^|_)(?:name|key|id|login|username|email)$/;

function elementTypeOf(value: Value): Type | undefined {
  const known = value.kind === "unknown" && value.partial?.kind === "sequence" ? value.partial.items[0] : undefined;
  return known ? typeOf(known) : memberTypes(typeOf(value))[0];
}

/** Whether a variable's type lets an attribute of this name be null, which no key may be. */
function isOptional(name: string, type: Type): boolean {
  const isOwn = type.kind === "object" && type.optional?.has(name) === true && !type.optional.get(name);
  return isOwn || memberTypes(type).some((member) => isOptional(name, member));
}

function keyedFixes(repeat: BadRepeat): Fix[] {
  const {
    value,
    attribute: { value: expression },
    instance: { module },
  } = repeat;
  const element = elementTypeOf(value);
  const list = textOf(withoutToSet(expression));
  const [index, item] = [freshName("index", expression), freshName("item", expression)];
  const byPosition = unsafe(BY_POSITION, [
    replace(expression, `{ for ${index}, ${item} in ${list} : ${index} => ${item} }`),
  ]);
  if (element?.kind === "object") {
    const declared = module.variables.get(nameIn("var", withoutToSet(expression)) ?? "")?.type ?? ANY;
    const names = Array.from(element.attributes).flatMap(([name, type]) =>
      (type.kind === "string" || type.kind === "number") && !isOptional(name, declared) ? name : [],
    );
    // Only a name is likely to stay unique in values that are not seen here.
    const ranked = names.length === 1 ? names : names.filter((name) => NAMING.test(name));
    const keyedBy = (name: string): Fix =>
      unsafe(`Key the instances by ${code(name)}.`, [
        replace(expression, `{ for ${item} in ${list} : ${item}${accessor(name)} => ${item} }`),
      ]);
    const single = ranked.slice(0, MOST_KEY_PARTS).map(keyedBy);
    if (names.length < 2 || names.length > MOST_KEY_PARTS) return [...single, byPosition];
    const key = names.map((name) => `\${${item}${accessor(name)}}`).join("/");
    const combined = unsafe(`Key the instances by ${listed(names.map(code))} together.`, [
      replace(expression, `{ for ${item} in ${list} : "${key}" => ${item} }`),
    ]);
    // Nested loops make every combination, so no one attribute stays unique.
    const isCrossed = /^flatten\(/.test(textOf(sourceOf(value.origin).span));
    return isCrossed ? [combined, byPosition] : [...single, combined, byPosition];
  }
  if (element?.kind === "tuple" && element.elements.every(isPrimitive)) {
    const joined = [replace(expression, `{ for ${item} in ${list} : join("/", ${item}) => ${item} }`)];
    return [unsafe("Key the instances by their members together.", joined), byPosition];
  }
  if (element?.kind === "number" || element?.kind === "bool")
    return [
      safe("Key the instances by their values.", [
        replace(expression, `{ for ${item} in distinct(${list}) : ${item} => ${item} }`),
      ]),
    ];
  const mayBeKeys = ["string", "any"].includes((element ?? ANY).kind) && !holdsResources(value);
  if (!mayBeKeys) return [byPosition];
  if (unknownIn(value)?.until === "apply") return [unsafe(BY_POSITION, keyByPosition(repeat, list))];
  const make = element?.kind === "string" ? safe : unsafe;
  return [make("Make the list a set.", wrap(expression, "toset(")), byPosition];
}

function repairs(repeat: BadRepeat): Fix[] {
  const { attribute, value, fault, repeater, instance } = repeat;
  const expression = attribute.value;
  const type = typeOf(value);
  if (fault === "null-element")
    return [
      unsafe("Leave out the nulls.", [replace(expression, `toset(compact(${textOf(withoutToSet(expression))}))`)]),
    ];
  if (fault === "null") {
    const none =
      repeater === "dynamic" && familyOf(type) === "sequence" ? "[]" : type.kind === "set" ? "toset([])" : "{}";
    const inner = unwrapped(expression);
    const written =
      inner.kind === "conditional"
        ? [inner.whenTrue, inner.whenFalse].find((branch) => textOf(branch) === "null")
        : undefined;
    const list = withoutToSet(expression);
    const guarded =
      list === expression
        ? [replace(expression, `${asTerm(expression)} == null ? ${none} : ${asTerm(expression)}`)]
        : wrap(list, "coalesce(", ", [])");
    return [
      ...nullFixes(value),
      ...defaultFixes(value, instance),
      unsafe("Make no instances for a null.", written ? [replace(written, none)] : guarded),
    ];
  }
  if (type.kind === "bool" && repeater === "dynamic")
    return [unsafe("Make one block if it is true.", [replace(expression, `${asTerm(expression)} ? [1] : []`)])];
  if (type.kind === "number" && repeater === "dynamic")
    return [unsafe("Make that many blocks.", wrap(expression, "range("))];
  if (type.kind === "number")
    return [unsafe("Use `count`, which takes a number.", [replace(attribute.nameSpan, "count")])];
  const reading = listReading(value);
  if (reading) return [unsafe(reading.description, wrap(expression, `toset(${reading.opening}`, "))"))];
  if (type.kind === "string") return [unsafe("Make one instance for the string.", wrap(expression, "toset([", "])"))];
  return isPrimitive(type) ? [] : keyedFixes(repeat);
}

function explanation({ value, fault, repeater }: BadRepeat): string {
  const takes = repeater === "dynamic" ? "a collection" : "a map or a set of strings";
  if (fault === "null-element") return "This set holds a null, which cannot be the key of an instance.";
  if (holdsResources(value)) return `\`for_each\` takes ${takes}, but the members of this are whole resources.`;
  const isList = value.kind === "unknown" && value.type.kind === "any";
  const given =
    fault === "elements" ? code(typeName(setOf(elementTypeOf(value) ?? ANY))) : isList ? "a tuple" : kindOf(value);
  return `\`for_each\` takes ${takes}, but this is ${given}.${whyNull(value)}`;
}

const users = (type: string, collection: string): Record<string, string> => ({
  "main.tf": `
    variable "users" { type = ${type} }
    resource "terraform_data" "user" {
      for_each = ${collection}
    }${collection.includes("team") ? '\n    resource "terraform_data" "team" { count = 2 }' : ""}
  `,
});
const TEAMS = "{ for index, item in terraform_data.team : index => item }";
const OBJECTS = "list(object({ role = string, login = string }))";

export default defineRule({
  id: "terraform/invalid-for-each",
  on: "terraform.repeat-fault",
  severity: "error",
  stage: "plan",
  summary: "`for_each` is given a list, a null, or a set of something other than strings.",
  why: "Each instance needs a string for its key, so a resource or module takes only a map or a set of strings. A dynamic block takes any collection, but no null.",
  evidence: [MANUAL.forEach],

  *check(repeat) {
    const { repeater, fault, attribute, value } = repeat;
    if (repeater === "count" || fault === "sensitive" || fault === "until-apply") return;
    const message = explanation(repeat);
    const mayBeEmpty = fault === "elements" && hasTypicalMembers(value);
    yield {
      at: attribute.value,
      ...consequence(!mayBeEmpty),
      message,
      about: "",
      proof: value,
      fixes: repairs(repeat),
    };
  },

  examples: {
    fails: [
      { files: users("list(string)", "var.users"), fixed: users("list(string)", "toset(var.users)") },
      {
        files: users(OBJECTS, "toset(var.users)"),
        fixed: users(OBJECTS, "{ for item in var.users : item.login => item }"),
      },
      { files: users("bool", "terraform_data.team"), fixed: users("bool", TEAMS) },
      { files: users("bool", "toset(terraform_data.team)"), fixed: users("bool", TEAMS) },
      {
        files: users("bool", 'setproduct(["a"], ["b", "c"])'),
        fixed: users("bool", '{ for item in setproduct(["a"], ["b", "c"]) : join("/", item) => item }'),
      },
    ],
    passes: [users("set(string)", "var.users"), users("any", "var.users"), users("any", "toset([])")],
  },
});
