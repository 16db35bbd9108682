import type { Call, Expression } from "../../../hcl/ast.ts";
import { textOf } from "../../../source/span.ts";
import { knownText } from "../../../values/strings.ts";
import type { StringValue } from "../../../values/value.ts";
import { isCall, isLiteral, isOperation, parentOf } from "../../hcl/syntax.ts";
import type { Samples } from "./operations.ts";

/** A known pattern, and the call that uses it. */
export interface PatternUse {
  readonly call: Call;
  readonly argument: Expression;
  readonly value: StringValue;
  readonly pattern: string;
  /** Where the pattern begins in the string: `replace` takes it between slashes. */
  readonly offset: number;
}

export function takesPattern(node: Expression): node is Call {
  return (
    isCall(node, "regex", "regexall") ||
    (isCall(node, "replace") && /^"\/.+\/"$/.test(textOf(node.arguments[1] ?? node)))
  );
}

export function patternsOf(call: Call, samples: Samples): PatternUse[] {
  const offset = call.name === "replace" ? 1 : 0;
  const argument = call.arguments[offset];
  const uses = new Map<string, PatternUse>();
  for (const value of samples.of(argument)) {
    const text = value.sensitive ? undefined : knownText(value);
    if (argument && value.kind === "string" && text !== undefined)
      uses.set(text, { call, argument, value, pattern: text.slice(offset, text.length - offset), offset });
  }
  return [...uses.values()];
}

/** The `can(regex(...))` or `length(regexall(...)) > 0` that asks only whether the call matches. */
export function matchTestAround(call: Call, root: Expression): Expression | undefined {
  const parent = parentOf(call, root);
  if (call.name === "regex") return isCall(parent, "can") ? parent : undefined;
  const test = isCall(parent, "length") ? parentOf(parent, root) : undefined;
  return isOperation(test, ">", "!=") && isLiteral(test.right, 0) ? test : undefined;
}

/** An atom with its quantifier, an anchor or a `|`. A group is one piece. */
export interface PatternPiece {
  readonly start: number;
  readonly end: number;
  readonly atom: string;
  readonly quantifier: string;
}

const ATOM =
  /\\Q[^]*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\x[\da-fA-F]{2}|\\[pP]?[^]|\[\^?\]?(?:\[:\^?\w+:\]|\\[^]|[^\\\]])*\]|[^]/uy;
const QUANTIFIER = /(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?|/y;

/** Patterns longer than this are not taken apart. */
const MAX_LENGTH = 2_000;

function past(token: RegExp, text: string, at: number): number {
  token.lastIndex = at;
  return token.test(text) ? token.lastIndex : at + 1;
}

/** The outermost pieces of a pattern, or with `everyAtom` those inside groups instead of the groups. */
export function patternPieces(pattern: string, everyAtom = false): PatternPiece[] {
  const pieces: PatternPiece[] = [];
  for (let start = 0; start < pattern.length && pattern.length <= MAX_LENGTH;) {
    let atomEnd = start;
    let depth = 0;
    do {
      if (!everyAtom) depth += Number(pattern[atomEnd] === "(") - Number(pattern[atomEnd] === ")");
      atomEnd = past(ATOM, pattern, atomEnd);
    } while (depth > 0 && atomEnd < pattern.length);
    const atom = pattern.slice(start, atomEnd);
    const end = ["(", "|", "^"].includes(atom) ? atomEnd : past(QUANTIFIER, pattern, atomEnd);
    pieces.push({ start, end, atom, quantifier: pattern.slice(atomEnd, end) });
    start = end;
  }
  return pieces;
}
