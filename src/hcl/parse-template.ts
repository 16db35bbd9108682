import { REPLACEMENT } from "../source/encoding.ts";
import type { SourceFile } from "../source/source-file.ts";
import type { Span } from "../source/span.ts";
import type { Quoting } from "../values/origin.ts";
import type { Expression, ForDirective, Interpolation, TemplateExpression, TemplatePart, TemplateText } from "./ast.ts";
import { bracketed, expression, forClause } from "./parse-expression.ts";
import { END, type Scanner } from "./scanner.ts";
import { flush, type Fragment, type TextRun, stripEnd, stripStart, textNode } from "./template-text.ts";

const QUOTED: Quoting = { quotes: "hcl", interpolation: "hcl" };
const UNQUOTED: Quoting = { quotes: "none", interpolation: "hcl" };

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };
/** The rest of a quoted string with nothing in it to decode or normalize, as most are. */
const PLAIN_TEXT = /[ !#&-[\]-~]+"/y;
const UNICODE_ESCAPE = /\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8}))/y;

type Directive = Span &
  (
    | { readonly kind: "if"; readonly condition: Expression }
    | ({ readonly kind: "for" } & Pick<ForDirective, "keyName" | "valueName" | "collection">)
    | { readonly kind: "else" | "endif" | "endfor" }
  );

/** A template is first read flat, because strip markers and flushing take no notice of how directives nest. */
type Token = TextRun | Interpolation | Directive;

export function quotedTemplate(scanner: Scanner): TemplateExpression {
  const { file, text } = scanner;
  const start = scanner.at++;
  PLAIN_TEXT.lastIndex = scanner.at;
  if (PLAIN_TEXT.test(text)) {
    const end = (scanner.at = PLAIN_TEXT.lastIndex);
    return { kind: "template", file, start, end, form: "quoted", parts: [plainText(file, start + 1, end - 1)] };
  }
  const tokens = readTokens(scanner, true, () => {
    const next = text.charAt(scanner.at);
    if (next === END || next === "\n" || next === "\r")
      scanner.fail("This string is not closed on its line.", start, scanner.at);
    return next === '"';
  });
  const end = ++scanner.at;
  return { kind: "template", file, start, end, form: "quoted", parts: assemble(scanner, tokens, QUOTED) };
}

function plainText(file: SourceFile, start: number, end: number): TemplateText {
  const piece = { text: file.text.slice(start, end), span: { file, start, end }, quoting: QUOTED };
  return { kind: "text", file, start, end, pieces: [piece] };
}

export function heredoc(scanner: Scanner): TemplateExpression {
  const { file, text, at: start } = scanner;
  if (!scanner.accept("<<")) scanner.expected("an expression");
  const flushes = text[scanner.at] === "-";
  const markerStart = (scanner.at += Number(flushes));
  const marker = scanner.identifier();
  const opened = scanner.lineEnd(scanner.at);
  if (marker === undefined || text.slice(markerStart, opened).replace(/\r$/, "") !== marker)
    scanner.fail("A heredoc opens with `<<`, a name and the end of the line.", start, scanner.at);

  scanner.at = opened + 1;
  const tokens = readTokens(scanner, false, () => {
    if (scanner.at >= text.length) scanner.fail(`This heredoc is never closed by \`${marker}\`.`, start, opened);
    return text[scanner.at - 1] === "\n" && text.slice(scanner.at, scanner.lineEnd(scanner.at)).trim() === marker;
  });
  const end = text.indexOf(marker, scanner.at) + marker.length;
  scanner.at = scanner.lineEnd(end);
  if (flushes) flush(tokens, text);
  return { kind: "template", file, start, end, form: "heredoc", parts: assemble(scanner, tokens, UNQUOTED) };
}

/** A template that nothing encloses, up to the end of the text. */
export function bareTemplate(scanner: Scanner): TemplateExpression {
  const { file, text, at: start } = scanner;
  const tokens = readTokens(scanner, false, () => scanner.at >= text.length);
  return { kind: "template", file, start, end: scanner.at, form: "file", parts: assemble(scanner, tokens, UNQUOTED) };
}

function readTokens(scanner: Scanner, isQuoted: boolean, isAtEnd: () => boolean): Token[] {
  const { text } = scanner;
  const tokens: Token[] = [];
  while (!isAtEnd()) {
    const previous = tokens.at(-1);
    if (opensSequence(text, scanner.at)) {
      if (text[scanner.at + 2] === "~" && Array.isArray(previous)) stripEnd(previous, text);
      tokens.push(bracketed(scanner, sequence));
    } else {
      const run = readRun(scanner, isQuoted);
      if (previous && !Array.isArray(previous) && text[previous.end - 2] === "~") stripStart(run, text);
      tokens.push(run);
    }
  }
  return tokens;
}

function opensSequence(text: string, at: number): boolean {
  return (text[at] === "$" || text[at] === "%") && text[at + 1] === "{";
}

function readRun(scanner: Scanner, isQuoted: boolean): TextRun {
  const { text } = scanner;
  const run: TextRun = [];
  let start = scanner.at;
  let at = start;
  for (let char = text.charAt(at); char !== END; char = text.charAt(at)) {
    let escape: Fragment | undefined;
    if (char === "$" || char === "%") {
      if (text[at + 1] === "{") break;
      if (text[at + 1] === char && text[at + 2] === "{") escape = { start: at, end: at + 3, decoded: `${char}{` };
    } else if (char === REPLACEMENT) scanner.requireUtf8(at);
    else if (isQuoted) {
      if (char === '"' || char === "\n" || char === "\r") break;
      if (char === "\\") escape = readEscape(scanner, at);
    }
    if (escape) {
      if (start < at) run.push({ start, end: at });
      run.push(escape);
      start = at = escape.end;
    } else at++;
    if (char === "\n") break;
  }
  if (start < at) run.push({ start, end: at });
  scanner.at = at;
  return run;
}

function readEscape(scanner: Scanner, start: number): Fragment {
  const decoded = ESCAPES[scanner.text.charAt(start + 1)];
  if (decoded !== undefined) return { start, end: start + 2, decoded };
  UNICODE_ESCAPE.lastIndex = start;
  const match = UNICODE_ESCAPE.exec(scanner.text);
  const code = parseInt(match?.[1] ?? match?.[2] ?? "", 16);
  if (!(code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)))
    scanner.fail("This is not a valid escape. A backslash itself is written `\\\\`.", start, start + 1);
  return { start, end: UNICODE_ESCAPE.lastIndex, decoded: String.fromCodePoint(code) };
}

/** A whole `${...}` or `%{...}`. */
function sequence(scanner: Scanner, start: number): Interpolation | Directive {
  const { file, text } = scanner;
  scanner.at = start + (text[start + 2] === "~" ? 3 : 2);
  const close = (): number => {
    if (!scanner.accept("~}")) scanner.expect("}", `to close the \`${text.charAt(start)}{\``);
    return scanner.at;
  };
  if (text[start] === "$") return { kind: "interpolation", file, start, expression: expression(scanner), end: close() };

  const kind = scanner.identifier();
  if (kind === "if") return { kind, file, start, condition: expression(scanner), end: close() };
  if (kind === "for") return { kind, file, start, ...forClause(scanner), end: close() };
  if (kind === "else" || kind === "endif" || kind === "endfor") return { kind, file, start, end: close() };
  return scanner.fail("Expected `if`, `else`, `endif`, `for` or `endfor` after `%{`.", start, scanner.at);
}

function assemble(scanner: Scanner, tokens: readonly Token[], quoting: Quoting): TemplatePart[] {
  const { file } = scanner;
  const [first] = tokens;
  if (tokens.length === 1 && Array.isArray(first)) return [textNode(first, file, quoting)];
  let next = 0;

  /** The parts up to a directive that closes something, and that directive. */
  const section = (): [TemplatePart[], Directive | undefined] => {
    const parts: TemplatePart[] = [];
    for (;;) {
      const fragments: Fragment[] = [];
      let token = tokens[next++];
      for (; Array.isArray(token); token = tokens[next++]) for (const fragment of token) fragments.push(fragment);
      if (fragments.length > 0) parts.push(textNode(fragments, file, quoting));

      if (token?.kind === "interpolation") parts.push(token);
      else if (token?.kind === "if") {
        const [whenTrue, middle] = scanner.nested(section);
        const [whenFalse, last] = middle?.kind === "else" ? scanner.nested(section) : [[], middle];
        parts.push({ ...token, kind: "if-directive", end: endOf(token, last), whenTrue, whenFalse });
      } else if (token?.kind === "for") {
        const [body, last] = scanner.nested(section);
        parts.push({ ...token, kind: "for-directive", end: endOf(token, last), body });
      } else return [parts, token];
    }
  };
  const endOf = ({ kind, start, end }: Directive, closer: Directive | undefined): number =>
    closer?.kind === `end${kind}` ? closer.end : scanner.fail(`This \`${kind}\` has no \`end${kind}\`.`, start, end);

  const [parts, stray] = section();
  if (stray) scanner.fail(`This \`${stray.kind}\` closes nothing.`, stray.start, stray.end);
  return parts;
}
