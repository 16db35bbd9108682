import type { Expression } from "../../hcl/ast.ts";
import { kindOf } from "../../hcl/operands.ts";
import { descendantsOf } from "../../hcl/walk.ts";
import { replace } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { sourceOf } from "../../values/origin.ts";
import { code } from "../../values/prose.ts";
import { typeName } from "../../values/type.ts";
import { unify } from "../../values/unify.ts";
import { typeOf, type Value } from "../../values/value.ts";
import { accessor } from "../hcl/rewrite.ts";
import { defineRule, type Files, type Fix, unsafe } from "../rule.ts";
import { declaredAt, nameAt, type Path, REJECTED, spanAt } from "./shared/assignments.ts";

const MOST_COMPARED = 200;

/** The parts of a type constraint that a path into a value goes through, innermost first. */
function constraintsOn(type: Expression, path: Path): Expression[] {
  const [step, ...rest] = path;
  const [argument] = type.kind === "call" ? type.arguments : [];
  if (type.kind === "call" && type.name === "optional" && argument) return constraintsOn(argument, path);
  const inner =
    argument?.kind === "object" ? argument.entries.find(({ key }) => textOf(key) === step)?.value : argument;
  return step === undefined || !inner ? [type] : [...constraintsOn(inner, rest), type];
}

function loosenFixes(type: Expression | undefined, path: Path): Fix[] {
  const fillsDefaults = (part: Expression): boolean =>
    descendantsOf(part).some((node) => node.kind === "call" && node.name === "optional");
  return (type ? constraintsOn(type, path) : [])
    .filter((part) => !fillsDefaults(part))
    .map((part) =>
      unsafe(`Declare \`any\` instead of ${code(textOf(part))}, so that each element keeps its type.`, [
        replace(part, "any"),
      ]),
    );
}

/** Two members that no one type suits. */
function clash(value: Value): string {
  const members =
    value.kind === "mapping" ? [...value.entries] : value.kind === "sequence" ? [...value.items.entries()] : [];
  const [first, ...others] = members.slice(0, MOST_COMPARED);
  const other = first && others.find(([, member]) => !unify([typeOf(first[1]), typeOf(member)]));
  if (!first || !other || value.sensitive) return "they differ";
  const isSameKind = kindOf(first[1]) === kindOf(other[1]);
  const describe = ([key, member]: readonly [string | number, Value]): string =>
    `${code(typeof key === "number" ? `[${key}]` : accessor(key))} is ${isSameKind ? code(typeName(typeOf(member))) : kindOf(member)}`;
  return `${describe(first)} and ${describe(other)}`;
}

const declared = (type: string): Files => ({ "main.tf": `variable "values" { type = ${type} }` });

export default defineRule({
  id: "terraform/mixed-collection",
  on: "terraform.assignment",
  severity: "error",
  stage: "plan",
  summary: "A `map(any)` or `list(any)` is given elements that have no type in common.",
  why: "In a collection type, `any` stands for one type that Terraform works out, not for a different one in each element.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/type-constraints"],

  *check(received) {
    const { outcome, variable } = received;
    if (outcome.kind !== "mismatch" || outcome.cause !== "mixed-elements") return;
    const { value, wanted, path } = outcome;
    yield {
      at: sourceOf(value.origin).kind === "written" ? value : spanAt(received, path),
      title: REJECTED,
      message: `${nameAt(received, path)} is ${code(typeName(wanted))}, whose elements must all have one type, but ${clash(value)}.`,
      about: "",
      proof: value,
      related: declaredAt(received),
      fixes: loosenFixes(variable.typeAttribute?.value, path),
    };
  },

  examples: {
    fails: [
      {
        files: { ...declared("map(any)"), "terraform.tfvars": `values = { replicas = 3, arguments = ["-v"] }` },
        fixed: declared("any"),
      },
    ],
    passes: [{ ...declared("map(any)"), "terraform.tfvars": `values = { replicas = 3, public = true, name = "a" }` }],
  },
});
