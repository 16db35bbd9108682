import type { Expression } from "../../../hcl/ast.ts";
import { COMPARISONS } from "../../../hcl/evaluate-operators.ts";
import { unwrapped } from "../../../hcl/walk.ts";
import { knownText } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";
import { isCall, isOperation, spellingOf } from "../../hcl/syntax.ts";
import type { Samples } from "../shared/operations.ts";

type Constant = string | number | boolean | null;

/** Stands for every value that equals none of the constants. */
const OTHER = Symbol("other");

/** A test of one unknown subject against constants. */
interface Predicate {
  readonly subject: Expression;
  readonly constants: readonly Constant[];
  /** Nothing where the test raises an error, or would have to convert the value. */
  readonly holdsFor: (value: Constant | typeof OTHER) => boolean | undefined;
}

export function predicateOf(written: Expression, samples: Samples): Predicate | undefined {
  const node = unwrapped(written);
  if (node.kind === "unary" && node.operator === "!") {
    const inner = predicateOf(node.operand, samples);
    return inner && { ...inner, holdsFor: (value) => negated(inner.holdsFor(value)) };
  }
  if (isOperation(node, "&&", "||"))
    return combined([predicateOf(node.left, samples), predicateOf(node.right, samples)], node.operator);

  if (isCall(node, "contains")) {
    const [list, subject] = node.arguments;
    const constants = constantList(samples.of(list));
    if (!subject || !constants || !samples.isOpen(subject)) return undefined;
    return {
      subject,
      constants,
      holdsFor: (value) => (value === null ? undefined : constants.some((item) => item === value)),
    };
  }
  if (!isOperation(node, "==", "!=", "<", "<=", ">", ">="))
    return samples.isOpen(node)
      ? {
          subject: node,
          constants: [true, false],
          holdsFor: (value) => (typeof value === "boolean" ? value : undefined),
        }
      : undefined;

  const { operator } = node;
  const [subject, other] = samples.isOpen(node.left) ? [node.left, node.right] : [node.right, node.left];
  const constant = constantOf(samples.of(other));
  if (constant === undefined || !samples.isOpen(subject)) return undefined;
  if (operator === "==" || operator === "!=")
    return { subject, constants: [constant], holdsFor: (value) => (value === constant) === (operator === "==") };
  if (typeof constant !== "number") return undefined;
  const holdsFor: Predicate["holdsFor"] = (value) => {
    if (typeof value !== "number") return undefined;
    return subject === node.left ? COMPARISONS[operator](value, constant) : COMPARISONS[operator](constant, value);
  };
  return { subject, constants: [constant], holdsFor };
}

function negated(result: boolean | undefined): boolean | undefined {
  return result === undefined ? undefined : !result;
}

/** The predicates as one, if they all have the same subject. */
export function combined(parts: readonly (Predicate | undefined)[], operator: "&&" | "||"): Predicate | undefined {
  const [first] = parts;
  const subject = first && spellingOf(first.subject);
  if (!first || !parts.every((part): part is Predicate => !!part && spellingOf(part.subject) === subject))
    return undefined;
  const deciding = operator === "||";
  return {
    subject: first.subject,
    constants: parts.flatMap(({ constants }) => constants),
    holdsFor(value) {
      const results = parts.map((part) => part.holdsFor(value));
      return results.includes(deciding) ? deciding : results.includes(undefined) ? undefined : !deciding;
    },
  };
}

/** The one result that a predicate has for every value, found by trying each constant and a value from each gap between them. */
export function constantResult({ subject, constants, holdsFor }: Predicate): boolean | undefined {
  const numbers = [...new Set(constants.filter((constant) => typeof constant === "number"))].sort((a, b) => a - b);
  const trials: (Constant | typeof OTHER)[] = isCall(unwrapped(subject), "length")
    ? [0, ...numbers.flatMap((n) => [Math.ceil(n) - 1, Math.ceil(n), Math.floor(n) + 1]).filter((n) => n >= 0)]
    : [...constants, null, OTHER, ...numbers.flatMap((n, at) => [n - 1, (n + (numbers[at + 1] ?? n + 2)) / 2])];
  // A string that is compared with numbers may be converted to one, which these trials do not follow.
  if (numbers.length > 0 && constants.some((constant) => typeof constant === "string" && /\d/.test(constant)))
    return undefined;
  const results = new Set(trials.map(holdsFor).filter((result) => result !== undefined));
  return results.size === 1 ? results.has(true) : undefined;
}

function plain(value: Value): Constant | undefined {
  if (value.sensitive) return undefined;
  return value.kind === "null" ? null : "value" in value ? value.value : knownText(value);
}

export function constantOf(values: readonly Value[]): Constant | undefined {
  const constants = new Set(values.map(plain));
  return constants.size === 1 ? [...constants][0] : undefined;
}

/** The items of a list that is evaluated once, and holds only constants. */
export function constantList([list, again]: readonly Value[]): Constant[] | undefined {
  const items = list?.kind === "sequence" && !again ? list.items.map(plain) : [];
  return items.length > 0 && items.every((item) => item !== undefined) ? items : undefined;
}
