import { replaceText } from "../../../edits/index.ts";
import type { Expression } from "../../../hcl/ast.ts";
import { literalText } from "../../../hcl/walk.ts";
import { replace } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { isOperation, nameIn, parentOf } from "../../hcl/syntax.ts";
import { type Fix, safe, unsafe } from "../../rule.ts";
import { matchTestAround, type PatternPiece, patternPieces, type PatternUse } from "../shared/patterns.ts";

const MAX_REPEAT = 1_000;
/** `^((?!word).)*$`, the idiom for "does not contain". */
const NOWHERE = /^\^\((?:\?:)?\(\?!([^()]+)\)\.\)\*\$$/;
const LOOKAROUND = /^\(\?(<?)([=!])([^]*)\)$/;

/** Ways to say in RE2 what a pattern that it rejects was meant to say. */
export function patternRepairs(use: PatternUse, root: Expression): Fix[] {
  const test = matchTestAround(use.call, root);
  const isInline = literalText(use.argument) !== undefined;
  const isLocal = nameIn("local", use.argument) !== undefined;
  const tests = test && (isInline || isLocal) ? separateTests(use) : undefined;
  const fixes: Fix[] = [];
  if (test && tests) {
    const parent = parentOf(test, root);
    const text = tests.join(" && ");
    const isOperand = parent?.kind === "unary" || (parent?.kind === "binary" && !isOperation(parent, "&&"));
    const edits = [replace(test, isOperand ? `(${text})` : text)];
    fixes.push((isInline ? safe : unsafe)("Test separately what RE2 cannot say in one pattern.", edits));
  }
  const { pattern, value, offset } = use;
  const rewritten = patternPieces(pattern, true).map(inRe2).join("");
  if (rewritten !== pattern && rewritten !== "") {
    const edits = replaceText(value, offset, offset + pattern.length, rewritten);
    fixes.push(unsafe("Write the pattern in RE2's syntax, as it seems to be meant.", edits));
  }
  return fixes;
}

function boundsOf({ quantifier }: PatternPiece): readonly [least: number, most: number] | undefined {
  const [, least, comma, most] = /^\{(\d+)(,?)(\d*)\}$/.exec(quantifier) ?? [];
  if (least === undefined) return undefined;
  const bounds = [Number(least), comma ? Number(most || Infinity) : Number(least)] as const;
  return bounds.some((bound) => Number.isFinite(bound) && bound > MAX_REPEAT) ? bounds : undefined;
}

function inRe2(piece: PatternPiece): string {
  const { atom, quantifier, start } = piece;
  const [least = 0, most = Infinity] = boundsOf(piece) ?? [];
  if (atom !== ")" && least <= MAX_REPEAT && most > MAX_REPEAT && most <= 5 * MAX_REPEAT) {
    let text = `${atom}{${least},${MAX_REPEAT}}`;
    for (let left = most - MAX_REPEAT; left > 0; left -= MAX_REPEAT) text += `${atom}{0,${Math.min(left, MAX_REPEAT)}}`;
    return text;
  }
  if (atom === "*" && start === 0) return `.*${quantifier}`;
  const unicode = atom.replace(/\\\\|\\u([\da-fA-F]{4})/g, (all, digits?: string) => (digits ? `\\x{${digits}}` : all));
  return (atom === "\\Z" ? "\\z" : unicode) + quantifier.replace(/(?<=.)\+$/, "");
}

/** Tests that together match what the pattern would, for lookaround at its ends and for a bound on its whole length. */
function separateTests({ call, pattern }: PatternUse): string[] | undefined {
  const [, subject] = call.arguments;
  const pieces = patternPieces(pattern);
  if (!subject || pieces.some(({ atom }) => atom === "|")) return undefined;
  const matches = (source: string): string => {
    const quoted = JSON.stringify(source).replace(/([$%])\{/g, "$1$1{");
    return `can(regex(${quoted}, ${textOf(subject)}))`;
  };
  const forbidden = NOWHERE.exec(pattern)?.[1];
  if (forbidden) return [`!${matches(forbidden)}`];

  const isZeroWidth = ({ atom }: PatternPiece): boolean => atom === "^" || atom === "$" || LOOKAROUND.test(atom);
  const consuming = pieces.filter((piece) => !isZeroWidth(piece));
  const [isAnchored, endsAnchored] = ["^", "$"].map((anchor) => pieces.some(({ atom }) => atom === anchor));

  let rest = "";
  const extra: string[] = [];
  for (const piece of pieces) {
    const [, behind, sign, body = ""] = LOOKAROUND.exec(piece.atom) ?? [];
    const bounds = boundsOf(piece);
    if (sign) {
      const isAtEdge = behind
        ? endsAnchored && consuming.every(({ start }) => start < piece.start)
        : isAnchored && consuming.every(({ start }) => start > piece.start);
      if (!isAtEdge) return undefined;
      const grouped = patternPieces(body).some(({ atom }) => atom === "|") ? `(?:${body})` : body;
      extra.push((sign === "!" ? "!" : "") + matches(behind ? `${grouped}$` : `^${grouped}`));
    } else if (bounds) {
      // Every other piece must take exactly one character, so that the length of the whole tells the count.
      const isCountable = consuming.every(
        (other) => !other.atom.startsWith("(") && (other === piece || !other.quantifier),
      );
      if (!isAnchored || !endsAnchored || !isCountable) return undefined;
      const [least, most] = bounds;
      const others = consuming.length - 1;
      rest += piece.atom + (least === 0 ? "*" : least === 1 || least > MAX_REPEAT ? "+" : `{${least},}`);
      if (least > MAX_REPEAT) extra.push(`length(${textOf(subject)}) >= ${least + others}`);
      if (most < Infinity) extra.push(`length(${textOf(subject)}) <= ${most + others}`);
    } else rest += piece.atom + piece.quantifier;
  }
  return extra.length > 0 ? [matches(rest), ...extra] : undefined;
}
