import { replaceText } from "../../edits/index.ts";
import { compilePattern } from "../../terraform/functions/patterns.ts";
import { code } from "../../values/prose.ts";
import { defineRule, unsafe } from "../rule.ts";
import { isVerdict, polarityOf, SYMPTOMS } from "./shared/conditions.ts";
import { faulty, validated } from "./shared/examples.ts";
import { inModuleAlone, samplesOf } from "./shared/operations.ts";
import { matchTestAround, type PatternPiece, patternPieces, patternsOf, takesPattern } from "./shared/patterns.ts";

/** A part of a pattern that says more than was meant, and what would say it. */
interface Typo {
  readonly start: number;
  readonly end: number;
  readonly suggestion: string;
  readonly message: string;
  readonly description: string;
}

const name = { name: "name", type: "string", default: '"dev"' };
const matches = (pattern: string): string => `can(regex("${pattern}", var.name))`;

export default defineRule({
  id: "terraform/loose-pattern",
  on: "terraform.expression",
  severity: "warning",
  stage: "silent",
  summary:
    "A condition's pattern accepts more than it seems to, through its grouping, its brackets or its lack of anchors.",
  why: "`|` binds more loosely than `^` and `$`, so `^dev|prod$` matches whatever begins with `dev` or ends in `prod`. Square brackets list characters, so `[tcp|udp]+` matches `cut`.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/regexall"],
  explains: SYMPTOMS,

  check: inModuleAlone(takesPattern, function* (calls, subject) {
    const root = subject.attribute.value;
    if (!isVerdict(subject)) return;
    const samples = samplesOf(subject);
    for (const { call, pattern, value } of calls.flatMap((node) => patternsOf(node, samples))) {
      if (call.name === "replace" || typeof compilePattern(pattern) === "string") continue;
      // A group that captures would change what the call gives, unless it is only asked whether it matches.
      const open = matchTestAround(call, root) && !pattern.includes("(?P<") ? "(" : "(?:";
      const typos = patternPieces(pattern, true).flatMap(
        (piece) => wordsInBrackets(piece, open) ?? strayBars(piece) ?? strayRange(piece) ?? [],
      );
      // To refuse `^-|-$` is to refuse a dash at either end, which is just what is meant.
      const whole = polarityOf(call, root) ? (ungroupedAlternatives(pattern, open) ?? unanchored(pattern)) : undefined;
      const [first] = whole ? [whole] : typos;
      if (!first) continue;
      const corrected = (whole ? [whole] : typos).reduceRight(
        (text, { start, end, suggestion }) => text.slice(0, start) + suggestion + text.slice(end),
        pattern,
      );
      yield {
        at: call,
        about: pattern,
        title: "This pattern matches more than it seems to.",
        message: first.message,
        proof: value,
        fixes: [unsafe(first.description, replaceText(value, 0, pattern.length, corrected))],
      };
    }
  }),

  examples: {
    fails: [
      faulty(name, matches("^dev|prod$"), matches("^(dev|prod)$")),
      faulty(name, matches("[a-z0-9-]{3,20}"), matches("^[a-z0-9-]{3,20}$")),
      faulty(name, matches("^[dev|prod]+$"), matches("^(dev|prod)$")),
      faulty(name, matches("^[a-z|0-9]+$"), matches("^[a-z0-9]+$")),
      faulty(name, matches("^[A-z0-9]+$"), matches("^[A-Za-z0-9]+$")),
      faulty(name, matches("^[a-z.-_]+$"), matches("^[a-z._-]+$")),
    ],
    passes: [
      validated(name, matches("^(dev|prod)$")),
      validated(name, matches("^dev$|^prod$")),
      validated(name, matches("^$|^[a-z]+$")),
      validated(name, `!${matches("^[0-9]|[.]$")}`),
      validated(name, matches("^[ -~]+$")),
      validated(name, matches("^[a-z.\\\\-_]+$")),
    ],
  },
});

function wordsInBrackets({ atom, quantifier, start, end }: PatternPiece, open: string): Typo | undefined {
  const words = /^\[([\w.-]+(?:(?:\||, ?)[\w.-]+)+)\]$/.exec(atom)?.[1]?.split(/\||, ?/) ?? [];
  const isCharacterList = (word: string): boolean => /^(?:[a-z]-[a-z]|\d-\d|[._-])+$|a-z|0-9/i.test(word);
  if (words.some(isCharacterList) || words.filter((word) => word.length > 1).length < 2) return undefined;
  const suggestion = `${open}${words.join("|").replaceAll(".", "\\.")})${/^[*?]/.test(quantifier) ? "?" : ""}`;
  const message = `Square brackets list single characters, so ${code(atom)} matches any one of those characters, not one of the words.`;
  return { start, end, suggestion, message, description: "Match one of the words, with parentheses." };
}

function strayBars({ atom, start }: PatternPiece): Typo | undefined {
  if (!/^\[(?:(?:\w-\w)+|[^\W_])(?:\|(?:(?:\w-\w)+|[^\W_]))+\]$/.test(atom)) return undefined;
  const message = `Inside square brackets \`|\` is a character like any other, so ${code(atom)} matches it too.`;
  return {
    start,
    end: start + atom.length,
    suggestion: atom.replaceAll("|", ""),
    message,
    description: "Leave out the bars.",
  };
}

/** `A-z`, and a dash between two signs that have letters or digits between them. */
function strayRange({ atom, start }: PatternPiece): Typo | undefined {
  if (!atom.startsWith("[")) return undefined;
  const ranges = Array.from(atom.slice(1, -1).matchAll(/\\?([^])(?:-\\?([^]))?/g));
  for (const { 0: range, 1: from = "", 2: to = "", index } of ranges) {
    const before = atom.slice(0, index + 1);
    const after = atom.slice(index + 1 + range.length, -1);
    const typo = { start, end: start + atom.length, description: "List only the characters that seem to be meant." };
    if (range === "A-z") {
      const message = "The range `A-z` also takes in the six signs between `Z` and `a`, such as `[`, `\\` and `^`.";
      const suggestion = atom.replace("aA-zZ", "a-zA-Z").replace("A-z", atom.includes("a-z") ? "A-Z" : "A-Za-z");
      return { ...typo, suggestion, message };
    }
    if (/^[ +,./:=@_]{2}$/.test(from + to) && from <= ":" && to >= (from === ":" ? "_" : "=")) {
      const message = `Between two characters a dash makes a range, so ${code(range)} takes in every character from ${code(from)} to ${code(to)}, such as \`;\` and \`<\`.`;
      return { ...typo, suggestion: `${before}${range.replace("-", "")}${after.replace(/(?<!\\)-$/, "")}-]`, message };
    }
  }
  return undefined;
}

/** A repeated class of letters and digits lists what a name may be made of. Nobody asks for just one of those. */
function unanchored(pattern: string): Typo | undefined {
  if (!/^\[(?=[^\]]*a-z)(?=[^\]]*(?:0-9|\\d))[^\]^]+\](?:[+*]|\{\d+,\d+\})$/i.test(pattern)) return undefined;
  const message = `Without \`^\` and \`$\`, ${code(pattern)} may match any part of the text, whatever the rest is made of.`;
  return { start: 0, end: pattern.length, suggestion: `^${pattern}$`, message, description: "Match the whole text." };
}

function ungroupedAlternatives(pattern: string, open: string): Typo | undefined {
  const pieces = patternPieces(pattern);
  const anchors = pieces.filter(({ atom }) => atom === "^" || atom === "$");
  const bars = pieces.filter(({ atom }) => atom === "|");
  const [first, last] = [pieces.find(({ atom }) => !/^\(\?[a-zA-Z]+\)$/.test(atom)), pieces.at(-1)];
  if (bars.length === 0 || anchors.length !== 2 || first?.atom !== "^" || last?.atom !== "$") return undefined;
  const prefix = pattern.slice(first.end, bars[0]?.start);
  const suffix = pattern.slice(bars.at(-1)?.end, last.start);
  // `^https://|\.git$` does ask for a prefix or a suffix.
  if (/[-_/:]$/.test(prefix) || /^(?:[-_/:@]|\\\.)/.test(suffix)) return undefined;
  return {
    start: first.end,
    end: last.start,
    suggestion: `${open}${pattern.slice(first.end, last.start)})`,
    message: `\`|\` binds more loosely than the anchors, so ${code(pattern)} matches whatever begins with ${code(prefix)} or ends in ${code(suffix)}.`,
    description: "Group the alternatives, so that both anchors apply to each.",
  };
}
