import { YamlError } from "./syntax.ts";

const LINE_END = /[\r\n]/g;

/** True also past the end of the text. */
export function isBlankCharacter(character: string): boolean {
  return character === " " || character === "\n" || character === "\r" || character === "\t" || character === "";
}

/** A position in YAML text, and the line that it is on. */
export class Cursor {
  readonly text: string;
  offset: number;
  lineStart: number;
  /** The last token that was found. Each collection that ends before a token looks for it again. */
  #tokenAt = -1;
  #tokenIndentation: number | undefined;

  constructor(text: string) {
    this.text = text;
    this.offset = this.lineStart = text.startsWith("\uFEFF") ? 1 : 0;
  }

  get character(): string {
    return this.text.charAt(this.offset);
  }

  get column(): number {
    return this.offset - this.lineStart;
  }

  /** At the end of the text, or at a line that starts or ends a document. */
  get isAtBoundary(): boolean {
    const { text, offset } = this;
    if (offset >= text.length) return true;
    return (
      offset === this.lineStart &&
      (text.startsWith("---", offset) || text.startsWith("...", offset)) &&
      isBlankCharacter(this.peek(3))
    );
  }

  /** Only a comment, if anything, is left on the line. */
  get isAtLineEnd(): boolean {
    const { character } = this;
    return character === "\n" || character === "\r" || character === "#" || character === "";
  }

  peek(ahead: number): string {
    return this.text.charAt(this.offset + ahead);
  }

  /** An indicator is a character that has white space after it. */
  isAt(indicator: "-" | "?" | ":"): boolean {
    return this.character === indicator && isBlankCharacter(this.peek(1));
  }

  /** Where a global pattern for one character next matches. */
  find(pattern: RegExp): number {
    pattern.lastIndex = this.offset;
    return pattern.test(this.text) ? pattern.lastIndex - 1 : this.text.length;
  }

  /** Reads what a sticky pattern matches here. */
  take(pattern: RegExp): string {
    const start = (pattern.lastIndex = this.offset);
    if (pattern.test(this.text)) this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }

  skipSpaces(): void {
    const { text } = this;
    let at = this.offset;
    while (at < text.length && (text[at] === " " || text[at] === "\t")) at++;
    this.offset = at;
  }

  skipToLineEnd(): void {
    this.offset = this.find(LINE_END);
  }

  skipLineBreak(): boolean {
    const { character } = this;
    if (character !== "\n" && character !== "\r") return false;
    this.offset += character === "\r" && this.peek(1) === "\n" ? 2 : 1;
    this.lineStart = this.offset;
    return true;
  }

  /** Skips white space, and counts the line breaks in it. */
  skipWhiteSpace(): number {
    let breaks = 0;
    this.skipSpaces();
    for (; this.skipLineBreak(); breaks++) this.skipSpaces();
    return breaks;
  }

  /** Skips white space and comments. */
  skipToToken(): void {
    if (this.offset === this.#tokenAt) return;
    this.skipWhiteSpace();
    while (this.character === "#") {
      this.skipToLineEnd();
      this.skipWhiteSpace();
    }
    this.#tokenAt = this.offset;
    this.#tokenIndentation = undefined;
  }

  /** The column of the token that was just found, if it has only white space before it on its line. */
  indentation(): number | undefined {
    if (this.#tokenIndentation !== undefined) return this.#tokenIndentation;
    const { text, lineStart, offset } = this;
    let hasTab = false;
    for (let at = offset - 1; at >= lineStart; at--) {
      if (text[at] === "\t") hasTab = true;
      else if (text[at] !== " ") return undefined;
    }
    if (hasTab) throw new YamlError("Tabs are not allowed as indentation", lineStart, offset, text[lineStart] === "\t");
    return (this.#tokenIndentation = offset - lineStart);
  }
}
