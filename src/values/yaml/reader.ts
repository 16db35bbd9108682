import { equalsIgnoringCase } from "../spelling/distance.ts";
import { enforce } from "../../source/limits.ts";
import { bareHoleValue, isIdentifier } from "../decoded.ts";
import type { LocatedText } from "../located-text.ts";
import { MappingBuilder } from "../mapping-builder.ts";
import { formatNumber } from "../numbers.ts";
import type { Member, Origin } from "../origin.ts";
import { HOLE, knownText } from "../strings.ts";
import { ANY } from "../type.ts";
import { unknownFrom } from "../unknowns.ts";
import { mappingValue, passed, sequenceValue, type StringValue, stringValue, unseen, type Value } from "../value.ts";
import type { Dialect } from "./dialects.ts";
import { scalarParts } from "./scalar-parts.ts";
import { type Alias, type Mapping, type Scalar, type Sequence, type Tag, YamlError, type YamlNode } from "./syntax.ts";

/** A node's value, and the range from its tag to its last character. */
interface Read {
  readonly value: Value;
  readonly start: number;
  readonly end: number;
}

/** A key with holes has no name yet, only its value. */
interface Key extends Omit<Read, "value"> {
  readonly name: string | Value;
}

const STANDARD_TAG = /^!!(?:str|int|float|bool|null|map|seq|binary|timestamp)$/;
const RESOLVING_TAG = /^!!(?:int|float|bool|null|timestamp)$/;

export class YamlReader {
  readonly #source: LocatedText;
  readonly #dialect: Dialect;
  /** Each anchor's value, with how many nodes and levels an alias of it stands for. */
  readonly #anchors = new Map<string, { value: Value; nodes: number; height: number }>();
  #nodes = 0;
  #aliasedNodes = 0;
  #deepest = 0;

  constructor(source: LocatedText, dialect: Dialect) {
    this.#source = source;
    this.#dialect = dialect;
  }

  read(root: YamlNode): Value {
    return this.#node(root, 0).value;
  }

  #node(node: YamlNode, depth: number): Read {
    if (node.kind === "alias") return this.#alias(node, depth);
    return node.anchor ? this.#anchored(node, node.anchor, depth) : this.#content(node, depth);
  }

  #anchored(node: Exclude<YamlNode, Alias>, name: string, depth: number): Read {
    const nodesBefore = this.#nodes;
    const deepestBefore = this.#deepest;
    this.#deepest = depth;
    const read = this.#content(node, depth);
    this.#anchors.set(name, { value: read.value, nodes: this.#nodes - nodesBefore, height: this.#deepest - depth });
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return read;
  }

  #alias({ name, start, end }: Alias, depth: number): Read {
    const anchor = this.#anchors.get(name);
    if (!anchor) {
      const lack = name === "" ? "A `*` begins an alias" : `No anchor ${name} is complete before this alias`;
      throw new YamlError(`${lack}. Text that begins with \`*\` needs quotes`, start, end);
    }
    this.#nodes += anchor.nodes;
    this.#deepest = Math.max(this.#deepest, depth + anchor.height);
    enforce("yamlAliasNodes", (this.#aliasedNodes += anchor.nodes));
    enforce("nesting", this.#deepest);
    return { value: passed(anchor.value, this.#source.span(start, end)), start, end };
  }

  #content(node: Exclude<YamlNode, Alias>, depth: number): Read {
    this.#nodes++;
    if (depth > this.#deepest) this.#deepest = depth;
    let content: Read;
    if (node.kind === "scalar") content = this.#scalar(node);
    else content = node.kind === "sequence" ? this.#sequence(node, depth) : this.#mapping(node, depth);
    return node.tag ? this.#tagged(node.tag, content) : content;
  }

  #tagged({ name, start }: Tag, content: Read): Read {
    const { longForms } = this.#dialect;
    const key = longForms?.get(name);
    if (key === undefined && STANDARD_TAG.test(name)) return content;
    if (!longForms) throw new YamlError(`The tag ${name} is not supported`, start, content.start);
    const tagEnd = start + name.length;
    const intended = key === undefined ? [...longForms.keys()].find((tag) => equalsIgnoringCase(tag, name)) : undefined;
    if (intended) throw new YamlError(`Tags are case-sensitive, and this one is written ${intended}`, start, tagEnd);
    const end = content.end > content.start ? content.end : tagEnd;
    if (key === undefined)
      return { value: unseen(ANY, "unknown YAML tag", this.#source.origin(start, end)), start, end };
    const member = { key, keySpan: this.#source.span(start, tagEnd), valueSpan: content.value.origin.span };
    const entries = new Map<string, Value>().set(key, content.value);
    return { value: mappingValue(entries, this.#source.origin(start, end, [member])), start, end };
  }

  #scalar(node: Scalar): Read {
    const { start, style, tag, text } = node;
    const end = style === "block" ? start + this.#source.text.slice(start, node.end).trimEnd().length : node.end;
    const origin = this.#source.origin(start, end);
    const isResolved = style === "plain" && (!tag || RESOLVING_TAG.test(tag.name));
    const resolved = isResolved ? this.#dialect.resolve(text, origin) : undefined;
    if (resolved) return { value: resolved, start, end };
    const string = stringValue(scalarParts(this.#source, node), origin);
    const isOpen = isResolved && text.includes(HOLE);
    return { value: isOpen ? plainWithHoles(string, this.#source.text.slice(start, end)) : string, start, end };
  }

  #sequence(node: Sequence, depth: number): Read {
    const { start } = node;
    const items = node.items.map((item) => this.#node(item, depth + 1));
    const end = node.isBracketed ? node.end : (items.at(-1)?.end ?? start);
    const members = items.map((item): Member => ({ valueSpan: this.#source.memberSpan(item.start, item.end, start) }));
    const values = items.map(({ value }) => value);
    return { value: sequenceValue(values, this.#source.origin(start, end, members)), start, end };
  }

  #mapping(node: Mapping, depth: number): Read {
    const mapping = new MappingBuilder();
    const { start } = node;
    let end = start;
    for (const pair of node.pairs) {
      const key = this.#key(pair.key, depth + 1);
      const entry = this.#node(pair.value, depth + 1);
      const valueSpan = this.#source.memberSpan(entry.start, entry.end, start);
      const keySpan = this.#source.memberSpan(key.start, key.end, start);
      if (key.name === "<<") {
        this.#merge(mapping, entry);
        mapping.members.push({ keySpan, valueSpan });
      } else mapping.add(key.name, entry.value, keySpan, valueSpan);
      end = entry.end;
    }
    if (node.isBracketed) end = node.end;
    return { value: mapping.build(this.#source.origin(start, end, mapping.members)), start, end };
  }

  #key(node: YamlNode, depth: number): Key {
    const isAsWritten = !this.#dialect.resolvesKeys && node.kind === "scalar" && !node.text.includes(HOLE);
    if (isAsWritten && !node.tag && node.anchor === undefined)
      return { name: node.text, start: node.start, end: node.end };
    const read = this.#node(node, depth);
    return { name: isAsWritten ? node.text : this.#nameOf(read), start: read.start, end: read.end };
  }

  #nameOf({ value, start, end }: Read): string | Value {
    if (value.kind === "string" || value.kind === "unknown") return knownText(value) ?? value;
    if (value.kind === "number") return formatNumber(value.value);
    if (value.kind === "bool") return String(value.value);
    // In a template, `{{ name }}` is far more often a preprocessor's than a mistake.
    throw new YamlError("A key must be a string", start, end, this.#dialect.resolvesKeys);
  }

  #merge(mapping: MappingBuilder, { value, start, end }: Read): void {
    const { mergeWinner } = this.#dialect;
    for (const merged of value.kind === "sequence" && mergeWinner === "present" ? value.items : [value]) {
      if (merged.kind !== "mapping")
        throw new YamlError("Only a mapping can be merged", start, end, merged.kind !== "unknown");
      mapping.merge(merged.entries, mergeWinner);
    }
  }
}

/** Without quotes, holes may make a scalar a number, a list or more lines. It is a string only if its text says so. */
function plainWithHoles(string: StringValue, written: string): Value {
  const [first] = string.parts;
  const origin: Origin = string.origin;
  if (written.includes("\n")) return unknownFrom([string], ANY, origin);
  if (!first || "text" in first) return /[^\d\uFDD0.+-]/.test(written) ? string : unknownFrom([string], ANY, origin);
  if (isIdentifier(first) || /[/:]/.test(written)) return string;
  return written === HOLE ? bareHoleValue(first, origin) : unknownFrom([string], ANY, origin);
}
