import type { Call, Expression } from "../../../hcl/ast.ts";
import { unwrapped } from "../../../hcl/walk.ts";
import { insertAfter, insertBefore, replace } from "../../../source/edit.ts";
import { encloses, spanning, textOf } from "../../../source/span.ts";
import { isOperation, nodesOf } from "../../hcl/syntax.ts";
import { type Fix, unsafe } from "../../rule.ts";
import type { Samples } from "../shared/operations.ts";
import { constantOf } from "./predicates.ts";

const MIRRORED = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

export function otherQuantifier({ name, nameSpan }: Call): Fix {
  const other = name === "anytrue" ? "alltrue" : "anytrue";
  return unsafe(`Use \`${other}\`, taking that to be meant.`, [replace(nameSpan, other)]);
}

/** Joins some neighbouring operands of a chain with `||` for `&&`, or the other way round. */
export function otherConnective(
  chain: Expression,
  operands: readonly Expression[],
  tests: readonly Expression[],
): Fix[] {
  const [first, last] = [tests[0], tests.at(-1)];
  if (!isOperation(chain, "&&", "||") || !first || !last) return [];
  if (operands.indexOf(last) - operands.indexOf(first) !== tests.length - 1) return [];
  const run = spanning(first, last);
  const other = chain.operator === "&&" ? "||" : "&&";
  const edits = nodesOf(chain).flatMap((node) =>
    isOperation(node, chain.operator) && encloses(run, node.operatorSpan) && !tests.some((test) => encloses(test, node))
      ? [replace(node.operatorSpan, other)]
      : [],
  );
  const isEnclosed = nodesOf(chain).some(
    (node) => node.kind === "parentheses" && encloses(run, node.inner) && encloses(node, run),
  );
  if (tests.length < operands.length && !isEnclosed) edits.push(insertBefore(first, "("), insertAfter(last, ")"));
  return [unsafe(`Join the tests with \`${other}\`, taking that to be meant.`, edits)];
}

/** Turns two bounds with nothing between them into the range from the smaller to the larger. */
export function rangeFixes(tests: readonly Expression[], samples: Samples): Fix[] {
  const bounds = tests.map(unwrapped).flatMap((test) => {
    if (!isOperation(test, "<", "<=", ">", ">=")) return [];
    const limit = constantOf(samples.of(test.right)) === undefined ? test.left : test.right;
    return [{ test, limit, isLower: test.operator.startsWith(">") === (limit === test.right) }];
  });
  const [first, second] = bounds;
  if (!first || !second || tests.length > 2) return [];
  const edits = first.isLower
    ? [replace(first.limit, textOf(second.limit)), replace(second.limit, textOf(first.limit))]
    : bounds.map(({ test }) => replace(test.operatorSpan, MIRRORED[test.operator]));
  return [unsafe("Accept the values between the two bounds, taking those to be meant.", edits)];
}
