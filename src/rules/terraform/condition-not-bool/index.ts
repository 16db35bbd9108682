import type { Block, Expression } from "../../../hcl/ast.ts";
import { EvaluationError } from "../../../hcl/evaluation-error.ts";
import { kindOf } from "../../../hcl/operands.ts";
import { unwrapped } from "../../../hcl/walk.ts";
import { insertBefore, replace, wrap } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import type { EvaluatedCondition } from "../../../terraform/subjects.ts";
import { convert } from "../../../values/convert.ts";
import { code } from "../../../values/prose.ts";
import { BOOL } from "../../../values/type.ts";
import { familyOfValue, memberTypes } from "../../../values/unify.ts";
import { typeOf, type Value } from "../../../values/value.ts";
import {
  chainOf,
  definitionOf,
  isCall,
  isLiteral,
  isOperation,
  nullTested,
  parentOf,
  parentsOf,
  spellingOf,
} from "../../hcl/syntax.ts";
import { defineRule, type Fix, type Report, safe, unsafe } from "../../rule.ts";
import { isTest, quantifierFix, SYMPTOMS } from "../shared/conditions.ts";
import { Samples } from "../shared/operations.ts";
import { examples } from "./examples.ts";

/** Functions whose text is never "true", though its type alone does not say so. */
const GIVE_TEXT = ["regex", "cidrhost", "cidrnetmask", "cidrsubnet", "formatdate"];

export default defineRule({
  id: "terraform/condition-not-bool",
  on: "terraform.condition",
  severity: "error",
  stage: "plan",
  summary: "A condition gives a list, a number or a match instead of a bool.",
  why: "A condition must be `true` or `false`; Terraform takes nothing else as either. `terraform validate` misses it, because with unknown variables the result is unknown too.",
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/conditionals"],
  explains: [...SYMPTOMS, "terraform/inconsistent-conditional"],

  *check(condition) {
    const { expression, outcome, instance } = condition;
    if (!instance.isAlone) {
      // What it gives may show only once it has a value.
      const node = unwrapped(expression);
      if (verdictsIn(node).includes(node) && !(outcome instanceof EvaluationError) && isNoBool(outcome))
        yield { ...report(condition, node, outcome), proof: outcome };
      return;
    }
    const samples = new Samples(expression, condition.scope);
    for (const node of verdictsIn(expression)) {
      const [value] = samples.of(node);
      if (value && (isCall(node, ...GIVE_TEXT) || samples.of(node).every(isNoBool)))
        yield report(condition, node, value);
    }
  },

  examples,
});

/** The innermost parts whose results are used as bools. */
function verdictsIn(written: Expression): Expression[] {
  const node = unwrapped(written);
  if (node.kind === "conditional") return [node.condition, node.whenTrue, node.whenFalse].flatMap(verdictsIn);
  if (node.kind === "unary" && node.operator === "!") return verdictsIn(node.operand);
  if (isOperation(node, "&&", "||")) return [node.left, node.right].flatMap(verdictsIn);
  if (isCall(node, "try")) return node.arguments.slice(0, 1).flatMap(verdictsIn);
  const list = isCall(node, "alltrue", "anytrue") ? node.arguments[0] : undefined;
  const items = list?.kind === "for" ? [list.value] : list?.kind === "tuple" ? list.items : undefined;
  // These two count a null as false.
  return items ? items.flatMap(verdictsIn).filter((item) => !isLiteral(item, null)) : [node];
}

function isNoBool(value: Value): boolean {
  return convert(value, BOOL).kind === "mismatch" || (value.kind === "null" && value.origin.kind === "written");
}

function report({ kind, expression, instance, block }: EvaluatedCondition, node: Expression, value: Value): Report {
  const what = isCall(node, "regex")
    ? "`regex` gives the text that it matched, and raises an error if there is none"
    : `${code(textOf(node))} is ${value.kind === "unknown" && value.partial?.kind === "sequence" ? "a list" : kindOf(value)}`;
  return {
    ...(isOnlyForNull(node, expression) && { severity: "warning" }),
    at: failingPart(node, expression),
    about: spellingOf(node),
    title: `This ${kind} raises an error ${isOnlyForNull(node, expression) ? "on a null value" : "instead of giving an answer"}.`,
    message: `A condition must be \`true\` or \`false\`, but ${what}.`,
    fixes: fixesFor(node, definitionOf(node, instance.module), value, expression, block),
  };
}

/** The branch of `x != null ? test : null` that no other value takes. */
function isOnlyForNull(node: Expression, root: Expression): boolean {
  const parent = parentOf(node, root);
  if (parent?.kind !== "conditional" || !nullTested(parent.condition)) return false;
  return node === (isOperation(unwrapped(parent.condition), "==") ? parent.whenTrue : parent.whenFalse);
}

/** Where Terraform raises the error: on a whole conditional, or on the list that is given to `alltrue`. */
function failingPart(node: Expression, root: Expression): Expression {
  const ancestors = parentsOf(node, root).filter(({ kind }) => kind !== "parentheses");
  const [parent] = ancestors;
  const container = ancestors.find(({ kind }) => kind !== "conditional");
  if (container?.kind === "for" || container?.kind === "tuple") return container;
  return parent?.kind === "conditional" ? parent : node;
}

function fixesFor(node: Expression, definition: Expression, value: Value, root: Expression, block: Block): Fix[] {
  const fix = (make: typeof safe, description: string, before: string, after = ")"): Fix[] => {
    const needsParentheses = parentOf(node, root)?.kind === "unary" && after.endsWith("0");
    return [make(description, needsParentheses ? wrap(node, `(${before}`, `${after})`) : wrap(node, before, after))];
  };
  const type = typeOf(value);
  if (isCall(definition, "regexall")) return fix(safe, "Ask whether there is a match.", "length(", ") > 0");
  if (isCall(node, "index", ...GIVE_TEXT)) return fix(safe, "Ask whether the call succeeds, with `can`.", "can(");
  if (isCall(definition, "length")) return fix(unsafe, "Take it to mean that there is at least one.", "", " > 0");
  if (node.kind === "literal" || node.kind === "template") return constantFixes(node, root);

  let tests = definition.kind === "tuple" ? definition.items : [definition];
  let depth = 0;
  for (; tests.length === 1 && tests[0]?.kind === "for"; depth++) tests = [unwrapped(tests[0].value)];
  if (depth > 0 && isCall(tests[0], "regex")) return fix(safe, "Ask whether all of them match, with `can`.", "can(");
  const holdsBools = memberTypes(type).length > 0 && memberTypes(type).every(({ kind }) => kind === "bool");
  if (!holdsBools && !(tests.length > 0 && tests.every(isTest)) && !isCall(definition, "flatten")) return [];
  const gather = familyOfValue(value) === "mapping" ? "values(" : depth > 1 ? "flatten(" : "";
  return [quantifierFix(node, root, block, (name) => wrap(node, `${name}(${gather}`, gather ? "))" : ")"))];
}

function constantFixes(node: Expression, root: Expression): Fix[] {
  const parent = parentOf(node, root);
  if (parent?.kind === "conditional" && isLiteral(node === parent.whenTrue ? parent.whenFalse : parent.whenTrue, true))
    return [unsafe("Take it to mean `false`.", [replace(node, "false")])];
  if (isOnlyForNull(node, root)) return [unsafe("Take a null to be allowed.", [replace(node, "true")])];
  // `x == "a" || "b"` reads well in English only.
  const [first] = isOperation(parent, "&&", "||") ? chainOf(parent, parent.operator) : [];
  if (!isOperation(first, "==", "!=")) return [];
  const edits = [insertBefore(node, `${textOf(first.left)} ${first.operator} `)];
  return [unsafe("Repeat the comparison for this value too.", edits)];
}
