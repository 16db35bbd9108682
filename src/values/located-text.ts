import { sameSpan, type Span, spanning } from "../source/span.ts";
import { computedAt, type Member, type Notation, type Origin, type Quoting, sourceOf } from "./origin.ts";
import { flatText, isVerbatim, sliceParts } from "./strings.ts";
import type { Part, StringValue, Text } from "./value.ts";

interface Placed {
  readonly part: Part;
  readonly start: number;
  readonly end: number;
  /** Parts share a number while they follow each other in one literal, unlike the items of a join. */
  readonly literal: number;
}

/** A string that is being read as JSON or YAML. Leads from offsets in its flat text back to the source. */
export class LocatedText {
  readonly text: string;
  readonly #origin: Origin;
  readonly #notation: Notation;
  readonly #placed: readonly Placed[];
  /** The text, if all of it is one stretch of source. A file is, and needs no search for each of its many ranges. */
  readonly #whole: (Text & { readonly span: Span }) | undefined;
  /** A value, its text and its member ask for one range in a row, and can share the answer. */
  #lastSpan: Span | undefined;
  #lastQuoting: Quoting | undefined;

  constructor(string: StringValue, notation: Notation) {
    this.text = flatText(string.parts);
    this.#origin = string.origin;
    this.#notation = notation;
    this.#placed = place(string.parts);
    const [only, more] = string.parts;
    this.#whole = only && !more && "text" in only && !only.site && isVerbatim(only) ? only : undefined;
  }

  /** The part that begins exactly at `offset`. */
  partAt(offset: number): Part | undefined {
    const placed = this.#at(offset);
    return placed?.start === offset ? placed.part : undefined;
  }

  /** `quotes` says how the text is escaped, where the string around it adds no escapes of its own. */
  parts(start: number, end: number, quotes: Quoting["quotes"]): Part[] {
    const span = this.#verbatimSpan(start, end);
    if (span && end > start) return [{ text: this.text.slice(start, end), span, quoting: this.#wholeQuoting(quotes) }];
    const first = this.#indexAt(start);
    const covering = this.#placed.slice(first, this.#indexAt(end - 1) + 1);
    const base = covering[0]?.start ?? 0;
    return sliceParts(
      covering.map(({ part }) => part),
      start - base,
      end - base,
    ).map((part) =>
      "text" in part && part.quoting?.quotes === "none" && !part.site
        ? { ...part, quoting: { ...part.quoting, quotes } }
        : part,
    );
  }

  /** The range's own source, if both of its ends are written in one literal. */
  writtenSpan(start: number, end: number): Span | undefined {
    if (this.#whole) return this.#verbatimSpan(start, end);
    const first = this.#at(start);
    const last = end > start ? this.#at(end - 1) : first;
    if (!first || !last || !(first === last || inOneLiteral(first, last))) return undefined;
    return between(ownSpan(first, start, end), ownSpan(last, start, end));
  }

  /** The best place to show for a range, whether or not it can be edited there. */
  span(start: number, end: number): Span {
    return this.writtenSpan(start, end) ?? this.outerSpan(start, end);
  }

  /** Where the range is in the outermost literal, in which interpolated text is its `${...}`. */
  outerSpan(start: number, end: number): Span {
    const [first, last] = [this.#at(start), this.#at(Math.max(start, end - 1))].map(
      (placed) => placed && (placed.part.site ?? ownSpan(placed, start, end)),
    );
    return between(first, last) ?? first ?? last ?? sourceOf(this.#origin).span;
  }

  /** Where a member is within the collection that begins at `collectionStart`. */
  memberSpan(start: number, end: number, collectionStart: number): Span {
    const span = this.#verbatimSpan(start, end);
    if (span) return span;
    return this.#at(collectionStart)?.part.site ? this.span(start, end) : this.outerSpan(start, end);
  }

  origin(start: number, end: number, members?: readonly Member[]): Origin {
    const span = this.writtenSpan(start, end);
    const part = this.#whole ?? this.#at(start)?.part;
    if (!span || !part || "hole" in part || !part.quoting) return computedAt(this.span(start, end), this.#origin);
    const isFile = part.quoting.quotes === "none" && !part.quoting.interpolation;
    return { kind: "written", span, notation: this.#notation, quoting: isFile ? undefined : part.quoting, members };
  }

  #verbatimSpan(start: number, end: number): Span | undefined {
    if (!this.#whole) return undefined;
    const { span } = this.#whole;
    const from = span.start + start;
    const to = Math.min(span.start + end, span.end);
    const last = this.#lastSpan;
    return last?.start === from && last.end === to
      ? last
      : (this.#lastSpan = { file: span.file, start: from, end: to });
  }

  #wholeQuoting(quotes: Quoting["quotes"]): Quoting | undefined {
    const quoting = this.#whole?.quoting;
    if (quoting?.quotes !== "none") return quoting;
    return this.#lastQuoting?.quotes === quotes ? this.#lastQuoting : (this.#lastQuoting = { ...quoting, quotes });
  }

  #at(offset: number): Placed | undefined {
    return this.#placed[this.#indexAt(offset)];
  }

  #indexAt(offset: number): number {
    let low = 0;
    for (let high = this.#placed.length; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if ((this.#placed[middle]?.start ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low;
  }
}

function place(parts: readonly Part[]): Placed[] {
  const placed: Placed[] = [];
  let start = 0;
  let literal = 0;
  let previous: Span | undefined;
  for (const part of parts) {
    const span = part.site ?? ("text" in part ? part.span : undefined);
    if (span && previous && !continues(previous, span)) literal++;
    previous = span ?? previous;
    const end = start + ("text" in part ? part.text.length : 1);
    if (end > start) placed.push({ part, start, end, literal });
    start = end;
  }
  return placed;
}

/** What a literal may skip between two parts: white space, a directive or an interpolation that gave nothing. */
const SKIPPED = /\s*(?:[%$]\{|\\\r?\n|)/y;

function continues(before: Span, after: Span): boolean {
  if (before.file !== after.file) return false;
  if (sameSpan(before, after)) return true;
  SKIPPED.lastIndex = before.end;
  const skipped = SKIPPED.exec(before.file.text)?.[0] ?? "";
  return /\S/.test(skipped) || (before.end <= after.start && after.start <= before.end + skipped.length);
}

function inOneLiteral(first: Placed, last: Placed): boolean {
  const [a, b] = [first.part.site, last.part.site];
  return a && b ? sameSpan(a, b) : !a && !b && first.literal === last.literal;
}

/** The source of as much of the range as lies in one part. */
function ownSpan({ part, start, end }: Placed, from: number, to: number): Span | undefined {
  if ("hole" in part) return undefined;
  if (!isVerbatim(part)) return part.span;
  const shift = part.span.start - start;
  return { file: part.span.file, start: Math.max(from, start) + shift, end: Math.min(to, end) + shift };
}

function between(first: Span | undefined, last: Span | undefined): Span | undefined {
  return first && last && first.file === last.file && first.start <= last.start ? spanning(first, last) : undefined;
}
