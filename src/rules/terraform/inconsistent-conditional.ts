import type { Conditional, Expression } from "../../hcl/ast.ts";
import { kindOf } from "../../hcl/operands.ts";
import { literalText, referencesIn } from "../../hcl/walk.ts";
import { replace, wrap } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import type { Module } from "../../terraform/module.ts";
import { code } from "../../values/prose.ts";
import { type Type, typeName } from "../../values/type.ts";
import { familyOf } from "../../values/unify.ts";
import { typeOf, type Value } from "../../values/value.ts";
import { asTerm, freshName } from "../hcl/rewrite.ts";
import { isEmptyCollection, isLiteral, nodesOf } from "../hcl/syntax.ts";
import { defineRule, type Fix } from "../rule.ts";
import { safe, unsafe } from "../shared/fixes.ts";
import { faultIn } from "./shared/failure.ts";

interface Branch {
  readonly expression: Expression;
  readonly value: Value;
  /** The text of the test on which it is taken. */
  readonly when: string;
}

const familyIn = ({ value }: Branch): ReturnType<typeof familyOf> => familyOf(typeOf(value));

function isNothing({ expression }: Branch): boolean {
  return expression.kind === "literal"
    ? !expression.value
    : isEmptyCollection(expression) || literalText(expression) === "";
}

function listFix({ expression }: Branch): Fix {
  return unsafe("Make the single value a list of one.", wrap(expression, "[", "]"));
}

/** Whether the test may be there to keep a result from being evaluated: `x != null ? x.y`, or `on ? thing[0]`. */
function mayGuard({ condition }: Conditional, { expression }: Branch): boolean {
  if (nodesOf(expression).some(({ kind }) => kind === "index")) return true;
  const asksWhetherThere = nodesOf(condition).some((node) => node.kind === "call" || isLiteral(node, null));
  const namesIn = (part: Expression): string[] => referencesIn(part).map(({ path }) => path.slice(0, 2).join("."));
  return asksWhetherThere && namesIn(expression).some((name) => namesIn(condition).includes(name));
}

/** What comes out of a variable without a type may have another shape for another caller. */
function readsUntyped({ expression }: Branch, { variables }: Module): boolean {
  return referencesIn(expression).some(
    ({ path: [root, name = ""] }) => root === "var" && variables.get(name)?.type.kind === "any",
  );
}

/** Ways to make `lesser` fit `main`. */
function fixesFor(conditional: Conditional, main: Branch, lesser: Branch, module: Module): Fix[] {
  const family = familyIn(main);
  if (family === "primitive") return [];
  if (family !== familyIn(lesser)) {
    const empty = family === "mapping" ? "{}" : "[]";
    if (isNothing(lesser))
      return [
        (readsUntyped(main, module) ? unsafe : safe)(`Use ${code(empty)} for the empty result.`, [
          replace(lesser.expression, empty),
        ]),
        ...(typeOf(main.value).kind === "object" && familyIn(lesser) === "sequence" ? [listFix(main)] : []),
        ...filterFixes(conditional, main),
      ];
    return family === "sequence" && familyIn(lesser) === "primitive" ? [listFix(lesser)] : [];
  }
  return isNothing(lesser) ? filterFixes(conditional, main) : [];
}

/** A `for` keeps or drops all the members without asking that they have one type. */
function filterFixes(conditional: Conditional, main: Branch): Fix[] {
  if (mayGuard(conditional, main)) return [];
  const [key, value] = [freshName("key", conditional), freshName("value", conditional)];
  const source = asTerm(main.expression);
  const text =
    familyIn(main) === "mapping"
      ? `{ for ${key}, ${value} in ${source} : ${key} => ${value} if ${main.when} }`
      : `[for ${value} in ${source} : ${value} if ${main.when}]`;
  return [
    unsafe("Filter with a `for`, which evaluates the collection even when it is not wanted.", [
      replace(conditional, text),
    ]),
  ];
}

function pickFix(conditional: Conditional): Fix {
  const { condition, whenTrue, whenFalse } = conditional;
  return unsafe("Pick from a tuple, which evaluates both results and lets their types differ.", [
    replace(conditional, `[${textOf(whenTrue)}, ${textOf(whenFalse)}][${textOf(condition)} ? 0 : 1]`),
  ]);
}

const schedules = (otherwise: string): Record<string, string> => ({
  "main.tf": `
    variable "enabled" { type = bool }
    variable "schedules" { type = map(string) }
    resource "terraform_data" "schedule" {
      for_each = var.enabled ? var.schedules : ${otherwise}
    }
  `,
});

const MAX_TYPE_LENGTH = 160;

/** The type, to as many levels as can be read in a sentence. */
function outlineOf(type: Type): string {
  const fitting = [Infinity, 3, 2].find((depth) => typeName(type, depth).length <= MAX_TYPE_LENGTH);
  return typeName(type, fitting ?? 1);
}

export default defineRule({
  id: "terraform/inconsistent-conditional",
  on: "terraform.error",
  severity: "error",
  stage: "plan",
  summary: "A conditional whose two results have no type in common.",
  why: "Terraform converts both results to one type before it picks, so a mismatch fails whichever branch is taken.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/conditionals"],

  *check(failure) {
    const fault = faultIn(failure, "branches");
    if (!fault) return;
    const { expression, whenTrue, whenFalse } = fault.problem;
    const { condition } = expression;
    const { module } = failure.instance;
    const yes = { expression: expression.whenTrue, value: whenTrue, when: textOf(condition) };
    const no = { expression: expression.whenFalse, value: whenFalse, when: `!${asTerm(condition)}` };
    const isSameFamily = familyIn(yes) === familyIn(no);
    const describe = (value: Value): string => (isSameFamily ? code(outlineOf(typeOf(value))) : kindOf(value));
    const fixes = [...fixesFor(expression, yes, no, module), ...fixesFor(expression, no, yes, module)];
    const canPick = fixes.length === 0 && isSameFamily && ![yes, no].some((branch) => mayGuard(expression, branch));
    yield {
      ...fault.report,
      message: `One result is ${describe(whenTrue)} and the other is ${describe(whenFalse)}. Both must convert to one type, whichever is taken.`,
      fixes: canPick ? [pickFix(expression)] : fixes,
    };
  },

  examples: {
    fails: [
      { files: schedules("[]"), fixed: schedules("{}") },
      {
        files: { "main.tf": `output "o" { value = true ? { size = 1, zones = ["a"] } : {} }` },
        fixed: {
          "main.tf": `output "o" { value = { for key, value in { size = 1, zones = ["a"] } : key => value if true } }`,
        },
      },
      {
        files: {
          "main.tf": `
            variable "job" { type = object({ size = number }) }
            output "o" { value = var.job != null ? { size = var.job.size, zones = ["a"] } : {} }
          `,
        },
      },
    ],
    passes: [schedules("{}"), { "main.tf": `output "o" { value = true ? { size = 1 } : {} }` }],
  },
});
