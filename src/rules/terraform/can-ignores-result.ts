import type { Block, Call, Expression } from "../../hcl/ast.ts";
import { unwrapped } from "../../hcl/walk.ts";
import { insertAfter, replace, wrap } from "../../source/edit.ts";
import { encloses, textOf } from "../../source/span.ts";
import {
  definitionOf,
  isCall,
  isLiteral,
  isOperation,
  nameIn,
  nodesOf,
  nullTested,
  parentOf,
  spellingOf,
} from "../hcl/syntax.ts";
import { defineRule, type Fix, safe } from "../rule.ts";
import {
  consequenceOfConstant,
  gradedByPlace,
  isTest,
  isVerdict,
  polarityOf,
  quantifierFix,
  SYMPTOMS,
} from "./shared/conditions.ts";
import { faulty, validated } from "./shared/examples.ts";
import { inModuleAlone } from "./shared/operations.ts";

/** Functions that are called for their error: a comparison around one is only there to make a bool. */
const RAISES_ON_BAD_INPUT = /^(?:regex|index|one|file|cidr\w+|\w+decode|formatdate|time\w+|provider::.*)$/;

function isAttempt(node: Expression): node is Call & { readonly arguments: readonly [Expression] } {
  return isCall(node, "can") && node.arguments.length === 1;
}

const size = { name: "size", type: "number", default: "20" };
const sizes = { name: "sizes", type: "list(number)", default: "[20]" };
const login = { name: "login", type: "string", default: '"owner"' };

export default defineRule({
  id: "terraform/can-ignores-result",
  on: "terraform.expression",
  severity: "warning",
  stage: "silent",
  summary: "`can` is put around a test, and throws its answer away.",
  why: "`can` is true whenever its argument evaluates without an error, even to `false`. It is a real test only around something that raises an error on bad input, such as `regex` or `cidrhost`.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/can"],
  explains: SYMPTOMS,

  check: inModuleAlone(isAttempt, function* (attempts, subject) {
    const root = subject.attribute.value;
    for (const call of attempts) {
      const inner = definitionOf(call.arguments[0], subject.instance.module);
      if (!answersWithoutError(inner)) continue;
      const isSearch = isCall(inner, "regexall");
      // Elsewhere, `can(length(x) > 0)` is a common way to ask whether there is an `x` at all.
      const isMeantAsTest = isVerdict(subject) && polarityOf(call, root) !== undefined;
      if (!isSearch && (!isMeantAsTest || isRepeatedOutside(inner, root))) continue;
      yield {
        ...consequenceOfConstant(subject, call, true),
        at: call,
        about: spellingOf(inner),
        message: isSearch
          ? "`regexall` gives an empty list when nothing matches, and `can` only asks whether there was an error, so it is true either way."
          : "`can` only asks whether its argument raises an error, so it is true even when the test inside it is false.",
        fixes: gradedByPlace(fixesFor(call, call.arguments[0], inner, root, subject.block), subject),
      };
    }
  }),

  examples: {
    fails: [
      faulty(size, "can(var.size >= 10)", "var.size >= 10"),
      faulty(sizes, "can([for size in var.sizes : size >= 10])", "alltrue([for size in var.sizes : size >= 10])"),
      faulty(login, 'can(regexall("^[a-z]+$", var.login))', 'can(regex("^[a-z]+$", var.login))'),
      faulty(
        login,
        'var.login == null || can(contains(["owner"], var.login))',
        'var.login == null || try(contains(["owner"], var.login), false)',
      ),
      faulty({ ...login, default: '"7"' }, "can(tonumber(var.login) > 0)", "try(tonumber(var.login) > 0, false)"),
    ],
    passes: [
      validated(login, 'can(regex("^[a-z]+$", var.login))'),
      validated(login, 'can(index(["owner"], var.login) >= 0)'),
      validated(sizes, 'can([for size in var.sizes : cidrhost("10.0.0.0/24", size)])'),
      validated({ name: "disk", type: "any" }, "can(var.disk.size != null)"),
      validated({ name: "disk", type: "any" }, "can(var.disk > 0) ? var.disk > 0 : true"),
    ],
  },
});

/** Whether some test in the expression says no by being false, or empty. */
function answersWithoutError(written: Expression): boolean {
  const node = unwrapped(written);
  if (node.kind === "for") return answersWithoutError(node.value);
  if (node.kind === "tuple") return node.items.some(answersWithoutError);
  if (node.kind === "unary") return answersWithoutError(node.operand);
  if (node.kind === "conditional") {
    const branches = [node.whenTrue, node.whenFalse];
    return branches.some((branch) => isLiteral(branch, false) || answersWithoutError(branch));
  }
  if (isOperation(node, "&&", "||")) return answersWithoutError(node.left) || answersWithoutError(node.right);
  if (isCall(node, "alltrue", "anytrue", "flatten")) return node.arguments.some(answersWithoutError);
  if (isCall(node, "can")) return true;
  if (nodesOf(node).some((part) => part.kind === "call" && RAISES_ON_BAD_INPUT.test(part.name))) return false;
  // `can(x.name != null)` asks whether there is such an attribute, and `can(length(x) >= 0)` whether `x` has a length.
  const tested = nullTested(node);
  if (tested) return nameIn("var", unwrapped(tested)) !== undefined;
  if (isOperation(node, ">=") && isCall(node.left, "length") && isLiteral(node.right, 0)) return false;
  return isTest(node) || isCall(node, "regexall");
}

/** `can(x > 0) ? x > 0 : true` first asks whether the test can be made, and then makes it. */
function isRepeatedOutside(test: Expression, root: Expression): boolean {
  const spelling = spellingOf(test);
  return nodesOf(root).some((node) => node !== test && node.kind === test.kind && spellingOf(node) === spelling);
}

function fixesFor(call: Call, argument: Expression, inner: Expression, root: Expression, block?: Block): Fix[] {
  if (isCall(inner, "regexall") || inner.kind === "for" || inner.kind === "tuple") {
    let tests: readonly Expression[] = inner.kind === "tuple" ? inner.items : [inner];
    let depth = 0;
    for (; tests[0]?.kind === "for" && !tests[0].key && tests.length === 1; depth++)
      tests = [unwrapped(tests[0].value)];
    const [first] = tests;
    if (isCall(first, "regexall") && tests.length === 1 && encloses(call, first)) {
      const description = "Use `regex`, which raises an error when nothing matches.";
      return [safe(description, [replace(first.nameSpan, "regex")])];
    }
    if (!tests.every(isTest)) return [];
    const flattening = depth > 1 ? wrap(argument, "flatten(") : [];
    return [quantifierFix(call, root, block, (name) => [replace(call.nameSpan, name), ...flattening])];
  }

  const keepCatching = safe("Use the test's own result, and count an error as false.", [
    replace(call.nameSpan, "try"),
    insertAfter(argument, ", false"),
  ]);
  const standsAlone = (parentOf(call, root)?.kind ?? "for") === "for" && !textOf(call).includes("\n");
  const mayFail = nodesOf(inner).some((node) => node.kind === "index" || isCall(node, "tonumber", "parseint"));
  if (!standsAlone || mayFail) return [keepCatching];
  return [safe("Use the test's own result.", [replace(call, textOf(argument))]), keepCatching];
}
