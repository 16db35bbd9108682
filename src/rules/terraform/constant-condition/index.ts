import type { Binary, Call, Expression } from "../../../hcl/ast.ts";
import { literalText, referencesIn, unwrapped } from "../../../hcl/walk.ts";
import { replace } from "../../../source/edit.ts";
import { groupBy } from "../../../source/group.ts";
import { spanning, textOf } from "../../../source/span.ts";
import { code } from "../../../values/prose.ts";
import { chainOf, isCall, isLiteral, isOperation, parentsOf, spellingOf } from "../../hcl/syntax.ts";
import { defineRule, unsafe } from "../../rule.ts";
import { conditionKind, consequenceOfConstant, polarityOf, SYMPTOMS } from "../shared/conditions.ts";
import { inModuleAlone, type Samples, samplesOf } from "../shared/operations.ts";
import { examples } from "./examples.ts";
import { otherConnective, otherQuantifier, rangeFixes } from "./fixes.ts";
import { combined, constantList, constantResult, predicateOf } from "./predicates.ts";
import { type Constancy, countedAnswers, lengthTest, listAsText, wrongCase } from "./single-tests.ts";

/** Longer chains are generated, and comparing each test with every constant would take quadratic time. */
const MAX_TESTS = 64;

function isSuspect(node: Expression): node is Binary | Call {
  return (
    isCombination(node) ||
    comparesLength(node) ||
    (countedAnswers(node) ?? wrongCase(node)) !== undefined ||
    (isCall(node, "can") && isCall(node.arguments[0], "regex", "cidrhost", "cidrnetmask"))
  );
}

export default defineRule({
  id: "terraform/constant-condition",
  on: "terraform.expression",
  severity: "warning",
  stage: "silent",
  summary: "A test has the same result for every value.",
  why: 'Every value differs from at least one of two others, so `x != "a" || x != "b"` is always true; no number is both below 1 and above 10. Terraform evaluates such a test without a word.',
  evidence: ["https://developer.hashicorp.com/terraform/language/expressions/operators"],
  explains: SYMPTOMS,

  check: inModuleAlone(isSuspect, function* (suspects, subject) {
    const root = subject.attribute.value;
    const samples = samplesOf(subject);
    const isCondition = conditionKind(subject) !== undefined;
    for (const node of suspects) {
      const ancestors = parentsOf(node, root).filter(({ kind }) => kind !== "parentheses");
      const continuesChain = isOperation(node, "&&", "||") && isOperation(ancestors[0], node.operator);
      if (continuesChain || ancestors.some((parent) => isCall(parent, "can"))) continue;
      const found = isCombination(node)
        ? ((isCondition || !awaitsRollout(node) ? contradiction(node, samples, root) : undefined) ??
          quantified(node, samples) ??
          (isCondition && polarityOf(node, root) ? invertedGuard(node) : undefined))
        : comparesLength(node)
          ? lengthTest(node, ancestors, samples, subject.block)
          : (countedAnswers(node) ?? wrongCase(node) ?? (isCondition ? listAsText(node, samples) : undefined));
      if (!found) continue;
      const { result, ...report } = found;
      yield { ...consequenceOfConstant(subject, node, result), ...report, about: spellingOf(node) };
    }
  }),

  examples,
});

function isCombination(node: Expression): boolean {
  return isOperation(node, "&&", "||") || isCall(node, "alltrue", "anytrue");
}

/** `contains(local.migrated, var.env) && var.env == "prod"` is off until somebody adds to the list. */
function awaitsRollout(node: Expression): boolean {
  const searchesNamedList = (test: Expression): boolean =>
    isCall(test, "contains") && test.arguments[0]?.kind === "attribute";
  const tests = chainOf(node, "&&").map(unwrapped);
  return tests.some(searchesNamedList) && tests.some((test) => isOperation(test, "=="));
}

function comparesLength(node: Expression): boolean {
  return isOperation(node, "<", ">=") && isCall(node.left, "length") && isLiteral(node.right, 0);
}

/** Tests of one subject, joined so that they cover every value or none. */
function contradiction(node: Expression, samples: Samples, root: Expression): Constancy | undefined {
  const operator = isOperation(node, "||") || isCall(node, "anytrue") ? "||" : "&&";
  const list = node.kind === "call" ? node.arguments[0] : undefined;
  const operands = list ? (list.kind === "tuple" ? list.items : []) : chainOf(node, operator);
  // The commonest chain, `x == "a" || x == "b"` or its negation, leaves room for both answers.
  const namesOneText = (test: Expression): boolean =>
    isOperation(test, operator === "||" ? "==" : "!=") && literalText(test.right) !== undefined;
  if (operands.length > MAX_TESTS || operands.map(unwrapped).every(namesOneText)) return undefined;
  const tests = operands.flatMap((test) => {
    const predicate = predicateOf(test, samples);
    // One that is constant by itself is reported by itself.
    return predicate && constantResult(predicate) === undefined ? [{ test, predicate }] : [];
  });

  for (const group of groupBy(tests, ({ predicate }) => [spellingOf(predicate.subject)]).values()) {
    const isConstant = (some: typeof tests): boolean => {
      const whole = combined(
        some.map(({ predicate }) => predicate),
        operator,
      );
      return whole !== undefined && constantResult(whole) !== undefined;
    };
    if (!isConstant(group)) continue;
    // A leading guard such as `x == null ||` is no part of the mistake.
    const [guard, ...rest] = group;
    const isGuard = isOperation(unwrapped(guard.test), operator === "||" ? "==" : "!=") && isConstant(rest);
    const culprits = (isGuard ? rest : group).map(({ test }) => test);
    const [first = node] = culprits;
    const name = code(textOf(guard.predicate.subject));
    const result = operator === "||";
    return {
      at: list ? node : spanning(first, culprits.at(-1) ?? first),
      result,
      message: result
        ? `Whatever ${name} is, one of these tests holds, so together they are always true.`
        : `No value of ${name} passes all of these tests, so together they are always false.`,
      fixes: [
        ...(result || polarityOf(node, root) === false ? [] : rangeFixes(culprits, samples)),
        ...(result ? (invertedGuard(node)?.fixes ?? []) : []),
        ...(node.kind === "call"
          ? culprits.length === operands.length
            ? [otherQuantifier(node)]
            : []
          : otherConnective(node, operands, culprits)),
      ],
    };
  }
  return undefined;
}

/** `anytrue([for name in ["a", "b"] : x != name])`, and the same with `alltrue` and `==`. */
function quantified(node: Expression, samples: Samples): Constancy | undefined {
  const loop = node.kind === "call" ? node.arguments[0] : undefined;
  if (node.kind !== "call" || loop?.kind !== "for" || loop.filter) return undefined;
  const result = node.name === "anytrue";
  const test = unwrapped(loop.value);
  if (!isOperation(test, result ? "!=" : "==") || new Set(constantList(samples.of(loop.collection))).size < 2)
    return undefined;
  const [element, tested] =
    spellingOf(test.left) === loop.valueName ? [test.left, test.right] : [test.right, test.left];
  const usesElement = referencesIn(tested).some(
    ({ root }) => root.name === loop.valueName || root.name === loop.keyName,
  );
  if (spellingOf(element) !== loop.valueName || usesElement || !samples.isOpen(tested)) return undefined;
  const message = `${code(textOf(tested))} cannot equal all of the listed values at once, so this is always ${String(result)}.`;
  return { at: node, result, message, fixes: [otherQuantifier(node)] };
}

/** `x != null || length(x) > 2`, where the test is reached only when there is nothing to test. */
function invertedGuard(node: Expression): Constancy | undefined {
  if (!isOperation(node, "||")) return undefined;
  const [guard, ...tests] = chainOf(node, "||").map(unwrapped);
  if (!isOperation(guard, "!=") || !(isLiteral(guard.right, null) || literalText(guard.right) === "")) return undefined;
  const subject = spellingOf(guard.left);
  const examinesOnlySubject = (test: Expression): boolean => {
    const references = referencesIn(test).map(({ expression }) => spellingOf(expression));
    const isOwn = (reference: string): boolean => reference === subject || reference.startsWith(`${subject}.`);
    return references.length > 0 && references.every(isOwn) && !isOperation(test, "!=");
  };
  if (!tests.every(examinesOnlySubject)) return undefined;
  const description = `Skip the test when the value is ${code(textOf(guard.right))}, taking that to be meant.`;
  return {
    at: node,
    result: true,
    message: `${code(textOf(guard))} is true for every value that is set, so the test after it never sees one.`,
    fixes: [unsafe(description, [replace(guard.operatorSpan, "==")])],
  };
}
