import { type Edit, insertAfter, replace } from "../../source/edit.ts";
import { enforce } from "../../source/limits.ts";
import { asDecoded, bareHoleValue, decodedNumber, isIdentifier } from "../decoded.ts";
import { LocatedText } from "../located-text.ts";
import { MappingBuilder } from "../mapping-builder.ts";
import { computedAt, type Member, type Origin } from "../origin.ts";
import { HOLE, knownText } from "../strings.ts";
import { ANY } from "../type.ts";
import { unknownFrom } from "../unknowns.ts";
import {
  boolValue,
  nullValue,
  type Part,
  passed,
  sequenceValue,
  type StringValue,
  stringValue,
  type Value,
} from "../value.ts";
import type { EncodingStart } from "./encode.ts";
import { type JsonProblem, MESSAGES } from "./problem.ts";
import { requoted, withItsSpace } from "./repairs.ts";
import { type Token, Tokens } from "./tokens.ts";

/** Ends the reading at a problem that cannot be stepped over, or at a hole that hides the structure. */
class Stop extends Error {}

/** The two halves of a surrogate pair are one character. */
const ESCAPE = /\\ud[89ab]..\\ud[c-f]..|\\(?:u.{4}|.)/gi;

const BARE_VALUE = /'[^'\r\n]*'|[^\s,"[\]{}]+/y;
const BARE_KEY = /'[^'\r\n]*'|[^\s,"[\]{}:=]+/y;

export class JsonReader {
  readonly #string: StringValue;
  readonly #source: LocatedText;
  readonly #tokens: Tokens;
  #problem: JsonProblem | undefined;
  #repair: Edit[] | undefined = [];
  /** Holes so far that stand outside quotes and may hold any text, commas and brackets included. */
  #looseHoles = 0;

  constructor(string: StringValue) {
    this.#string = string;
    this.#source = new LocatedText(string, "json");
    this.#tokens = new Tokens(this.#source.text, (comment) => this.#typo("comment", comment));
  }

  read(): Value | JsonProblem {
    try {
      this.#tokens.advance();
      if (this.#at("end")) this.#fail("empty");
      const value = this.#value(0);
      if (!this.#at("end")) this.#fail("trailing-text");
      return this.#problem ? { ...this.#problem, repair: this.#repair } : value;
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      const { origin } = this.#string;
      return this.#problem ?? unknownFrom([this.#string], ANY, computedAt(origin.span, origin));
    }
  }

  #value(depth: number): Value {
    enforce("nesting", depth);
    const token = this.#tokens.current;
    const part = this.#source.partAt(token.start);
    const embedded = part && this.#embedded(part, token);
    if (embedded) return embedded;
    if (token.kind === "{") return this.#object(depth);
    if (token.kind === "[") return this.#array(depth);
    if (token.kind === "string") return this.#quoted();
    if (token.kind !== "word") this.#fail(token.kind === "end" ? "unclosed" : "missing-value");
    const value = this.#word(token, this.#source.origin(token.start, token.end));
    if (!value) return this.#unquoted(BARE_VALUE);
    this.#tokens.advance();
    return value;
  }

  /** The value behind an encoding that was interpolated whole. */
  #embedded(part: Part | EncodingStart, { start }: Token): Value | undefined {
    if (!("begins" in part) || !this.#source.text.startsWith(part.begins.text, start)) return undefined;
    const end = start + part.begins.text.length;
    if (this.#tokens.current.end > end) return undefined;
    this.#tokens.skipTo(end);
    return passed(asDecoded(part.begins.value), this.#source.outerSpan(start, end));
  }

  #word({ start, end }: Token, origin: Origin): Value | undefined {
    const word = this.#source.text.slice(start, end);
    if (word === "null") return nullValue(ANY, origin);
    if (word === "true" || word === "false") return boolValue(word === "true", origin);
    if (/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/.test(word)) return decodedNumber(word, origin);
    if (/^-?\d[\d.eE+-]*$/.test(word)) this.#fail("bad-number");
    const part = this.#source.partAt(start);
    if (word !== HOLE || !part || !("hole" in part) || isIdentifier(part)) return undefined;
    const value = bareHoleValue(part, origin);
    if (!part.isJson && value !== part.hole) this.#looseHoles++;
    return value;
  }

  /** Text that lacks its double quotes. Reading goes on after it, so that one repair can mend all such. */
  #unquoted(extent: RegExp): Value {
    const token = this.#tokens.reshape(extent);
    const text = this.#tokens.textOf(token);
    const first = this.#source.partAt(token.start);
    const isText =
      !text.includes(HOLE) || /^(?:arn:|')/.test(text) || (first && "hole" in first && isIdentifier(first));
    if (!isText || this.#looseHoles > 0) throw new Stop();
    const cause = text.startsWith("'") ? "single-quotes" : "unquoted";
    this.#record(cause, token, requoted(this.#source, token, this.#tokens.previous));
    this.#tokens.advance();
    return stringValue(text, this.#source.origin(token.start, token.end));
  }

  #quoted(): StringValue {
    const { start, end, flaw } = this.#tokens.current;
    if (flaw) this.#fail(flaw);
    const parts: Part[] = [];
    let copied = start + 1;
    const written = this.#source.text.slice(copied, end - 1);
    for (const { 0: escape, index } of written.includes("\\") ? written.matchAll(ESCAPE) : []) {
      const at = start + 1 + index;
      const before = this.#source.parts(copied, at, "json");
      copied = at + escape.length;
      const text = JSON.parse(`"${escape}"`) as string;
      const [backslash] = this.#source.parts(at, at + 1, "json");
      parts.push(...before, { ...backslash, text, span: this.#source.writtenSpan(at, copied) });
    }
    this.#tokens.advance();
    return stringValue(parts.concat(this.#source.parts(copied, end - 1, "json")), this.#source.origin(start, end));
  }

  #array(depth: number): Value {
    const { start } = this.#tokens.current;
    const items: Value[] = [];
    const members: Member[] = [];
    const loose = new Set<Value>();
    const end = this.#members("]", () => {
      const { kind, start: from } = this.#tokens.current;
      const before = this.#looseHoles;
      const item = this.#value(depth + 1);
      if (kind === "word" && this.#looseHoles > before) loose.add(item);
      else items.push(item);
      members.push({ valueSpan: this.#source.memberSpan(from, this.#tokens.previous.end, start) });
    });
    const origin = this.#source.origin(start, end, members);
    if (loose.size === 0) return sequenceValue(items, origin);
    return { ...unknownFrom([...loose], ANY, origin), notNull: true, partial: { kind: "sequence", items } };
  }

  #object(depth: number): Value {
    const { start } = this.#tokens.current;
    const mapping = new MappingBuilder();
    const end = this.#members("}", () => {
      const keyToken = this.#tokens.current;
      const key = this.#key();
      if (this.#at(":")) this.#tokens.advance();
      else if (this.#tokens.textOf(this.#tokens.current) === "=") {
        this.#typo("missing-colon", { ...this.#tokens.current, start: keyToken.end }, ":");
        this.#tokens.advance();
      } else this.#fail("missing-colon");
      const from = this.#tokens.current.start;
      const value = this.#value(depth + 1);
      const keySpan = this.#source.memberSpan(keyToken.start, keyToken.end, start);
      const valueSpan = this.#source.memberSpan(from, this.#tokens.previous.end, start);
      mapping.add(knownText(key) ?? key, value, keySpan, valueSpan);
    });
    return mapping.build(this.#source.origin(start, end, mapping.members));
  }

  #key(): Value {
    const token = this.#tokens.current;
    if (token.kind === "string") return this.#quoted();
    if (token.kind !== "word") this.#fail(token.kind === "end" ? "unclosed" : "mismatched");
    return this.#unquoted(BARE_KEY);
  }

  /** Reads from an opening bracket to its closing one, and gives the offset after that. */
  #members(close: "]" | "}", member: () => void): number {
    const open = this.#tokens.advance();
    for (let isFirst = true; !this.#at(close); isFirst = false) {
      if (this.#at("end")) this.#fail("unclosed", open);
      if (this.#at("]") || this.#at("}")) this.#fail("mismatched");
      if (!isFirst && !this.#separator(close)) break;
      while (this.#at(",")) this.#typo("extra-comma", this.#tokens.advance());
      if (!this.#at(close)) member();
    }
    return this.#tokens.advance().end;
  }

  /** Steps over the comma after a member. False if no member follows. */
  #separator(close: "]" | "}"): boolean {
    if (this.#at(",")) {
      const comma = this.#tokens.advance();
      if (!this.#at(close)) return true;
      this.#typo("trailing-comma", comma);
      return false;
    }
    const { previous, current } = this.#tokens;
    if (current.kind === ":") this.#fail("mismatched");
    // Text straight after a closing quote is a quote too many, which no comma mends.
    if (current.kind === "word" && current.start === previous.end) this.#fail("unquoted");
    if (!this.#isCertain(current)) throw new Stop();
    const last = this.#source.partAt(previous.end - 1)?.site ?? this.#source.span(previous.end - 1, previous.end);
    this.#record("missing-comma", previous, [insertAfter(last, ",")]);
    return true;
  }

  #at(kind: Token["kind"]): boolean {
    return this.#tokens.current.kind === kind;
  }

  /** A problem that is mended by writing `text` in the token's place. */
  #typo(cause: JsonProblem["cause"], token: Token, text = ""): void {
    const span = this.#source.writtenSpan(token.start, token.end);
    this.#record(cause, token, span && [replace(cause === "comment" ? withItsSpace(span) : span, text)]);
  }

  #fail(cause: JsonProblem["cause"], token = this.#tokens.current): never {
    if (this.#isCertain(this.#tokens.current)) this.#record(cause, token, undefined);
    throw new Stop();
  }

  #isCertain({ kind, start, end, flaw }: Token): boolean {
    const mayBeMended = kind === "word" || flaw === "bad-string";
    return this.#looseHoles === 0 && !(mayBeMended && this.#source.text.slice(start, end).includes(HOLE));
  }

  #record(cause: JsonProblem["cause"], { start, end }: Pick<Token, "start" | "end">, edits: Edit[] | undefined): void {
    // Interpolated text is right as it is. What lacks quotes, or has too many, is the place that it is put into.
    const span = cause === "unquoted" ? this.#source.outerSpan(start, end) : this.#source.span(start, end);
    this.#problem ??= { kind: "json-problem", cause, message: MESSAGES[cause], span, offset: start };
    if (edits) this.#repair?.push(...edits);
    else this.#repair = undefined;
  }
}
