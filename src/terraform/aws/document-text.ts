import { JsonWriter, quoted } from "../../values/json/encode.ts";
import { compareText } from "../../values/order.ts";
import { notationOf, type Origin } from "../../values/origin.ts";
import { flatText, HOLE } from "../../values/strings.ts";
import { STRING } from "../../values/type.ts";
import { holdsSensitive, unknownFrom } from "../../values/unknowns.ts";
import type { MappingValue, SequenceValue, StringValue, Value } from "../../values/value.ts";
import { isOmitted } from "../../values/variants.ts";

/** Where in a statement a value is. */
interface Within {
  readonly element: string;
  /** The statement is a block. One from a JSON document keeps more of the shape that it was given in. */
  readonly isBlock: boolean;
}

const STATEMENT_DEPTH = 2;

/** The JSON that the provider writes for a document, indented for `json` and not for `minified_json`. */
export function documentText(document: Value, isIndented: boolean, origin: Origin): StringValue {
  const writer = new JsonWriter();
  const newLine = (depth: number): string => (isIndented ? `\n${"  ".repeat(depth)}` : "");

  /** One hole stands for all the members that may or may not be there, with their keys and commas. */
  const close = (value: Value, depth: number, count: number, isOpen: boolean): void => {
    if (isOpen) writer.hole({ hole: unknownFrom([value], STRING, origin) });
    writer.write((count > 0 ? newLine(depth) : "") + (value.kind === "mapping" ? "}" : "]"));
  };

  const writeList = (list: SequenceValue, depth: number, within: Within | undefined): void => {
    const all = (within && isSet(within) ? asSet(list.items) : list.items).filter((item) => !isOmitted(item));
    if (all[0] && all.length === 1 && (within?.isBlock || within?.element === "Condition")) {
      write(all[0], depth, within);
      return;
    }
    const items = within ? all : all.filter(isSurelyThere);
    const indent = newLine(depth + 1);
    writer.write("[");
    items.forEach((item, index) => {
      writer.write(index > 0 ? `,${indent}` : indent);
      write(item, depth + 1, within);
    });
    close(list, depth, items.length, items.length < all.length);
  };

  const writeObject = (object: MappingValue, depth: number, within: Within | undefined): void => {
    const keys = [...object.entries.keys()];
    let [count, isOpen] = [0, false];
    writer.write("{");
    for (const key of within ? keys.sort(compareText) : keys) {
      const entry = object.entries.get(key);
      if (!entry || isOmitted(entry)) continue;
      if (!isSurelyThere(entry)) {
        isOpen = true;
        continue;
      }
      writer.write(`${count++ > 0 ? "," : ""}${newLine(depth + 1)}${quoted(key)}${isIndented ? ": " : ":"}`);
      write(
        entry,
        depth + 1,
        depth === STATEMENT_DEPTH ? { element: key, isBlock: notationOf(object) === "policy-block" } : within,
      );
    }
    close(object, depth, count, isOpen);
  };

  const write = (value: Value, depth: number, within?: Within): void => {
    if (value.kind === "sequence") writeList(value, depth, within);
    else if (value.kind === "mapping") writeObject(value, depth, within);
    else if (value.kind === "bool" && within?.element === "Condition") writer.write(`"${String(value.value)}"`);
    else writer.value(value, 0);
  };

  write(document, 0);
  const sensitive = holdsSensitive(document) || undefined;
  return { kind: "string", parts: writer.finish(), encodes: document, origin, sensitive };
}

function isSurelyThere(member: Value): boolean {
  return member.kind !== "unknown" || member.notNull === true;
}

function isSet({ element, isBlock }: Within): boolean {
  return element !== "Condition" && (isBlock || element.endsWith("Principal"));
}

/** The items without repeats, in the provider's order, which is descending. */
function asSet(items: readonly Value[]): readonly Value[] {
  if (items.length < 2) return items;
  const distinct = new Map<string | Value, { item: Value; text: string }>();
  for (const item of items) {
    const text = item.kind === "string" ? flatText(item.parts) : "";
    distinct.set(item.kind === "string" && !text.includes(HOLE) ? text : item, { item, text });
  }
  return [...distinct.values()].sort((a, b) => compareText(b.text, a.text)).map(({ item }) => item);
}
