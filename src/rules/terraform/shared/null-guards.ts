import type { Binary, Expression } from "../../../hcl/ast.ts";
import { referencesIn, unwrapped } from "../../../hcl/walk.ts";
import { type Edit, insertAfter, insertBefore, replace, wrap } from "../../../source/edit.ts";
import { encloses, textOf } from "../../../source/span.ts";
import {
  chainOf,
  isCall,
  isLiteral,
  isOperation,
  nodesOf,
  nullTested,
  parentOf,
  parentsOf,
  spellingOf,
} from "../../hcl/syntax.ts";
import { type Fix, safe, unsafe } from "../../rule.ts";
import { polarityOf } from "./conditions.ts";

/** Keeps a null from one test. */
interface Guard {
  readonly test: Expression;
  readonly edits: readonly Edit[];
  /** The code already has a test for null, which older versions do not stop at. */
  readonly isIdle: boolean;
}

const MAX_GUARDS = 8;

/** Guards the first null, and each that `nextNull` finds once the guarded tests are taken out. */
export function nullGuards(
  root: Expression,
  first: Expression,
  nextNull: (root: Expression) => Expression | undefined,
): { fixes: Fix[]; hasIdleGuard: boolean } {
  const guards: Guard[] = [];
  for (let node: Expression | undefined = first; node && guards.length < MAX_GUARDS;) {
    const guard: Guard | undefined = idleGuard(node, root) ?? newGuard(node, root);
    if (!guard) break;
    guards.push(guard);
    node = nextNull(
      without(
        root,
        guards.map(({ test }) => test),
      ),
    );
  }
  const edits = guards.flatMap((guard) => guard.edits);
  const fix: Fix = guards.every(({ isIdle }) => isIdle)
    ? safe("Guard with a conditional, which drops the error on every version.", edits)
    : unsafe("Skip the test for a null, taking null to be allowed.", edits);
  return { fixes: [fix], hasIdleGuard: guards[0]?.isIdle === true };
}

/** Turns `x == null || rest` into `x == null ? true : rest`, and `x != null && rest` into `x != null ? rest : false`. */
function idleGuard(node: Expression, root: Expression): Guard | undefined {
  const guardsNull = (test: Expression, operator: "&&" | "||"): boolean => {
    const tested = nullTested(test);
    return (
      !!tested &&
      spellingOf(tested) === spellingOf(node) &&
      isOperation(unwrapped(test), operator === "||" ? "==" : "!=")
    );
  };
  const ancestors = parentsOf(node, root);
  const link = ancestors.find(
    (parent): parent is Binary =>
      isOperation(parent, "&&", "||") &&
      encloses(parent.right, node) &&
      chainOf(parent.left, parent.operator).some((test) => guardsNull(test, parent.operator)),
  );
  if (!link) return undefined;
  let test: Expression = link;
  for (let parent = parentOf(test, root); isOperation(parent, link.operator); parent = parentOf(test, root))
    test = parent;
  const edits =
    link.operator === "||"
      ? [replace(link.operatorSpan, "? true :")]
      : [replace(link.operatorSpan, "?"), insertAfter(test, " : false")];
  const outer = parentOf(test, root);
  if (outer?.kind === "binary" || (outer?.kind === "conditional" && outer.condition === test))
    edits.push(...wrap(test, "("));
  return { test, edits, isIdle: true };
}

function newGuard(node: Expression, root: Expression): Guard | undefined {
  if (isLiteral(node, null)) return undefined;
  const ancestors = parentsOf(node, root);
  const names = referencesIn(node).map((reference) => reference.root.name);
  const loop = ancestors.find(
    (parent) =>
      parent.kind === "for" &&
      !encloses(parent.collection, node) &&
      names.some((name) => name === parent.valueName || name === parent.keyName),
  );
  const name = textOf(node);
  if (loop?.kind === "for" && loop.filter && encloses(loop.filter, node))
    return { test: loop.filter, edits: wrap(loop.filter, `${name} == null ? false : `, ""), isIdle: false };

  const body = loop?.kind === "for" ? loop.value : root;
  const test = smallestTest(body, node);
  if (loop?.kind === "for" && test === body && !loop.filter && !loop.groups)
    return { test, edits: [insertAfter(body, ` if ${name} != null`)], isIdle: false };
  const polarity = polarityOf(test, root);
  if (polarity === undefined) return undefined;
  const guard = `${name} == null ? ${String(polarity)} : `;
  const isOperand = parentOf(test, root)?.kind === "binary";
  return { test, edits: isOperand ? wrap(test, `(${guard}`) : [insertBefore(test, guard)], isIdle: false };
}

/** The part to skip for a null, so that the tests of other things beside it still run. */
function smallestTest(body: Expression, node: Expression): Expression {
  const inner = unwrapped(body);
  const list = isCall(inner, "alltrue") ? inner.arguments[0] : undefined;
  const tests = list?.kind === "tuple" ? list.items : chainOf(body, "&&");
  const spelling = spellingOf(node);
  if (tests.every((test) => nodesOf(test).some((part) => spellingOf(part) === spelling))) return body;
  return tests.find((test) => encloses(test, node)) ?? body;
}

/** A copy of the tree in which the tests are true. All that does not hold one of them is shared. */
function without(root: Expression, tests: readonly Expression[]): Expression {
  const ancestors = new Set<unknown>(tests.flatMap((test) => parentsOf(test, root)));
  const copy = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(copy);
    const test = tests.find((candidate) => candidate === node);
    if (test) return { kind: "literal", value: true, file: test.file, start: test.start, end: test.end };
    if (!ancestors.has(node)) return node;
    return Object.fromEntries(Object.entries(node as Expression).map(([field, child]) => [field, copy(child)]));
  };
  return copy(root) as Expression;
}
