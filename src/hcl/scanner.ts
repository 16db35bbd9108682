import { strayBytesIn } from "../source/encoding.ts";
import { LimitError, LIMITS } from "../source/limits.ts";
import type { SourceFile } from "../source/source-file.ts";
import type { Span, SyntaxProblem } from "../source/span.ts";

/** What `peek` gives past the last character. */
export const END = "";
export const STRAY_BYTE = "This string has a byte that is not UTF-8.";

const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
/** Most identifiers are ASCII, and compiling the Unicode pattern takes longer than parsing a small module. */
const ASCII_IDENTIFIER = /[A-Za-z_][\w-]*/y;
const SPACES = / +/y;

/** An operator or a step of a traversal deepens the tree too, but long chains of them are ordinary. */
const LINKS_PER_LEVEL = 5;

/** Unwinds a parser. Its callers get a `SyntaxProblem`. */
export class SyntaxFailure extends Error {
  readonly span: Span;

  constructor(message: string, span: Span) {
    super(message);
    this.span = span;
  }
}

/** What `parse` gives, or why it stopped on its way through the span. */
export function parsing<Node>(span: Span, parse: () => Node): Node | SyntaxProblem {
  try {
    return parse();
  } catch (error) {
    if (error instanceof SyntaxFailure) return { span: error.span, message: error.message };
    if (error instanceof LimitError) return { span, message: error.message, isLimit: true };
    throw error;
  }
}

/** A place in HCL text. What a token is depends on where it stands, so the parser asks for the one that it expects. */
export class Scanner {
  readonly file: SourceFile;
  /** The file's text up to the end of what is being parsed. */
  readonly text: string;
  at: number;
  /** Inside brackets a line end is white space. In a body or an object it ends an item. */
  skipsNewlines = false;
  #depth = 0;
  #deepest = 0;

  private constructor({ file, start, end }: Span) {
    this.file = file;
    this.text = file.text.slice(0, end);
    this.at = start;
  }

  /** What `parse` makes of the span, or the first problem that it meets. */
  static run<Node>(span: Span, parse: (scanner: Scanner) => Node): Node | SyntaxProblem {
    return parsing(span, () => parse(new Scanner(span)));
  }

  /** Moves to the next token and gives its first character. Every line end is `\n`. */
  peek(): string {
    const { text } = this;
    for (let at = this.at; ;) {
      const char = text.charAt(at);
      if (char === " ") at = text[at + 1] === " " ? endOfMatch(SPACES, text, at) : at + 1;
      else if (char === "\t" || (char === "\n" && this.skipsNewlines)) at++;
      else if (char === "\r" && text[at + 1] === "\n") at++;
      else if (char === "#" || (char === "/" && text[at + 1] === "/")) at = this.lineEnd(at);
      else if (char === "/" && text[at + 1] === "*") at = this.#commentEnd(at);
      else {
        this.at = at;
        return char;
      }
    }
  }

  /** As `peek`, also past line ends. */
  peekPastNewlines(): string {
    while (this.peek() === "\n") this.at++;
    return this.text.charAt(this.at);
  }

  accept(token: string): boolean {
    this.peek();
    if (!this.text.startsWith(token, this.at)) return false;
    this.at += token.length;
    return true;
  }

  expect(token: string, purpose: string): void {
    if (!this.accept(token)) this.expected(`\`${token}\` ${purpose}`);
  }

  /** Takes the identifier that comes next, if one does. */
  identifier(): string | undefined {
    this.peek();
    const { text, at: start } = this;
    let end = endOfMatch(ASCII_IDENTIFIER, text, start);
    if (text.charCodeAt(end) > 0x7f) end = endOfMatch(IDENTIFIER, text, start);
    this.at = end;
    return end === start ? undefined : text.slice(start, end);
  }

  acceptKeyword(keyword: string): boolean {
    if (this.peek() !== keyword[0]) return false;
    const start = this.at;
    if (this.identifier() === keyword) return true;
    this.at = start;
    return false;
  }

  /** The offset of the `\n` that ends the line, or the end of the text. */
  lineEnd(from: number): number {
    const end = this.text.indexOf("\n", from);
    return end < 0 ? this.text.length : end;
  }

  spanFrom(start: number): Span {
    return { file: this.file, start, end: this.at };
  }

  /** Parses one level further in. The height of the tree is bounded, so that whatever walks it may recurse. */
  nested<Node>(parse: (scanner: Scanner) => Node): Node {
    const beside = this.#deepest;
    this.#depth += LINKS_PER_LEVEL;
    this.#deepest = this.#depth - 1;
    this.link();
    const node = parse(this);
    this.#depth -= LINKS_PER_LEVEL;
    this.#deepest = Math.max(this.#deepest, beside);
    return node;
  }

  /** Counts a node that is put on top of what has been parsed. */
  link(): void {
    if (++this.#deepest > LIMITS.nesting * LINKS_PER_LEVEL) throw new LimitError("nesting");
  }

  expected(what: string): never {
    const next = this.peek();
    if (next === END) this.fail(`Expected ${what}, but the file ends.`);
    if (next === "\n")
      this.fail(`Expected ${what}, but the line ends.`, this.at - Number(this.text[this.at - 1] === "\r"));
    this.fail(`Expected ${what}.`);
  }

  /** HCL takes any bytes in a comment, and only UTF-8 in a string. */
  requireUtf8(at: number): void {
    if (strayBytesIn(this.file).has(at)) this.fail(STRAY_BYTE, at, at + 1);
  }

  fail(message: string, start = this.at, end = start): never {
    throw new SyntaxFailure(message, { file: this.file, start, end });
  }

  #commentEnd(start: number): number {
    const end = this.text.indexOf("*/", start + 2);
    return end < 0 ? this.fail("This comment is never closed.", start, start + 2) : end + 2;
  }
}

export function isDigit(char: string): boolean {
  return char >= "0" && char <= "9";
}

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}
