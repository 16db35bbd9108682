/** A shorter term is found only as a whole word, since it would be inside many by chance. */
const LONG = 4;
const WORDS = /[\p{L}\p{N}]{4,}/gu;
/** What stands between the punctuation of HCL, JSON and YAML. */
const TOKENS = /[^\s"'`,=()[\]{}]*[^\s"'`,=()[\]{}:]/g;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const ELLIPSIS = "…";

function isInWord(text: string, at: number): boolean {
  return WORD_CHARACTER.test(text.charAt(at));
}

/** A number is printed without its padding, and YAML takes one with a leading zero for octal. */
function asNumbers(token: string): string[] {
  if (!/^-?\d/.test(token)) return [];
  const numbers = [Number(token), /^0[0-7]+$/.test(token) ? parseInt(token, 8) : NaN];
  return numbers.filter(Number.isFinite).map(String);
}

/** The offsets at which a text has the term, other than as a part of a longer word. */
export function* occurrencesOf(term: string, text: string): Generator<number> {
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1))
    if (!isInWord(text, at - 1) && !isInWord(text, at + term.length)) yield at;
}

/** The tokens and words of secret texts. Rules cut values up and join them, so a whole value is too much to look for. */
export class Terms {
  readonly #byStart = new Map<string, Set<string>>();
  readonly #isPublic: (term: string) => boolean;

  /** A term that anyone can read elsewhere, such as `Allow` or the name of a variable, gives nothing away. */
  constructor(isPublic: (term: string) => boolean) {
    this.#isPublic = isPublic;
  }

  add(secret: string): void {
    const tokens = secret.match(TOKENS) ?? [];
    for (const term of [...tokens, ...tokens.flatMap(asNumbers), ...(secret.match(WORDS) ?? [])]) {
      if (term.length < LONG && !WORD_CHARACTER.test(term)) continue;
      const start = term.slice(0, LONG).toLowerCase();
      this.#byStart.set(start, (this.#byStart.get(start) ?? new Set<string>()).add(term));
    }
  }

  /** Whether the text holds a term, in any case, or ends early in one. */
  areIn(text: string, shortest = 1): boolean {
    if (this.#byStart.size === 0) return false;
    for (let at = 0; at < text.length; at++)
      for (let length = shortest; length <= LONG; length++)
        for (const term of this.#byStart.get(text.slice(at, at + length).toLowerCase()) ?? [])
          if (this.#isAt(term, text, at)) return true;
    return false;
  }

  longOnesAreIn(text: string): boolean {
    return this.areIn(text, LONG);
  }

  #isAt(term: string, text: string, at: number): boolean {
    const found = text.slice(at, at + term.length);
    const [shown = ""] = found.split(ELLIPSIS, 1);
    if (!term.toLowerCase().startsWith(shown.toLowerCase())) return false;
    if (shown === found && found.length < term.length) return false;
    let [start, end] = [at, at + shown.length];
    if (term.length < LONG && (isInWord(text, start - 1) || isInWord(text, end))) return false;
    while (isInWord(text, start - 1)) start--;
    while (isInWord(text, end)) end++;
    return !this.#isPublic(term) && !this.#isPublic(text.slice(start, end));
  }
}
