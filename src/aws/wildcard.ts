import { HOLE } from "../values/strings.ts";

/** Like `HOLE`, but for text that is not empty and has no `:`, `/` or wildcard, such as a region or a bucket's name. */
export const WORD = "\uFDD1";

/** Comparing takes the product of the two lengths. Past this, the answer is unknown. */
const MAX_COMPARISONS = 1_000_000;

export function hasHoles(text: string): boolean {
  return text.includes(HOLE) || text.includes(WORD);
}

export function hasWildcard(text: string): boolean {
  return /[*?]/.test(text);
}

/**
 * Whether a pattern with `*` and `?` matches the text: true or false if that holds whatever fills the holes in either,
 * and otherwise nothing. Case matters, so give actions in lower case.
 */
export function matchesWildcard(pattern: string, text: string): boolean | undefined {
  if (pattern === "*") return true;
  if (pattern.length * text.length > MAX_COMPARISONS) return undefined;
  if (surelyMatches(pattern, text)) return true;
  if (!hasHoles(pattern) && !hasHoles(text)) return false;
  return intersect(stepsOf(pattern, true), stepsOf(text, false)) ? undefined : false;
}

/** False only if no text matches both patterns, whatever fills their holes. */
export function mayOverlap(a: string, b: string): boolean {
  if (a === b || a.length * b.length > MAX_COMPARISONS) return true;
  const [ours, theirs] = [plainStartOf(a), plainStartOf(b)];
  if (!ours.startsWith(theirs) && !theirs.startsWith(ours)) return false;
  const shared = Math.min(ours.length, theirs.length);
  return intersect(stepsOf(a.slice(shared), true), stepsOf(b.slice(shared), true));
}

/** What comes before the first wildcard or hole. */
export function plainStartOf(pattern: string): string {
  const end = pattern.search(/[*?\uFDD0\uFDD1]/);
  return end < 0 ? pattern : pattern.slice(0, end);
}

/** Only a `*` is sure to match a hole. */
function surelyMatches(pattern: string, text: string): boolean {
  let inPattern = 0;
  let inText = 0;
  let star = -1;
  let resumeAt = 0;
  while (inText < text.length) {
    const wanted = pattern.charAt(inPattern);
    const found = text.charAt(inText);
    if (wanted === "*") {
      if (inPattern === pattern.length - 1) return true;
      star = inPattern++;
      resumeAt = inText;
    } else if ((wanted === found || wanted === "?") && found !== HOLE && found !== WORD) {
      inPattern++;
      inText++;
    } else if (star < 0) return false;
    else {
      inPattern = star + 1;
      inText = ++resumeAt;
    }
  }
  while (pattern.charAt(inPattern) === "*") inPattern++;
  return inPattern === pattern.length;
}

/** One character, or any number of them. `HOLE` takes any character, and `WORD` any that a word may have. */
interface Step {
  readonly takes: string;
  readonly repeats: boolean;
}

function stepsOf(text: string, isPattern: boolean): Step[] {
  const steps: Step[] = [];
  for (const takes of text.split("")) {
    if (takes === HOLE || (isPattern && takes === "*")) steps.push({ takes: HOLE, repeats: true });
    else steps.push({ takes: isPattern && takes === "?" ? HOLE : takes, repeats: false });
    if (takes === WORD) steps.push({ takes, repeats: true });
  }
  return steps;
}

function shareCharacter({ takes: a }: Step, { takes: b }: Step): boolean {
  if (a === b || a === HOLE || b === HOLE) return true;
  return (a === WORD && !":/".includes(b)) || (b === WORD && !":/".includes(a));
}

/** Walks both at once. `reached[i * width + j]` says that some text takes one to step `i` and the other to step `j`. */
function intersect(first: readonly Step[], second: readonly Step[]): boolean {
  const width = second.length + 1;
  const reached = new Uint8Array((first.length + 1) * width);
  reached[0] = 1;
  for (let at = 0; at < reached.length; at++) {
    if (!reached[at]) continue;
    const a = first[Math.floor(at / width)];
    const b = second[at % width];
    if (a?.repeats) reached[at + width] = 1;
    if (b?.repeats) reached[at + 1] = 1;
    if (a && b && shareCharacter(a, b)) reached[at + (a.repeats ? 0 : width) + (b.repeats ? 0 : 1)] = 1;
  }
  return reached.at(-1) === 1;
}
