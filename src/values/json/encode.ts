import { enforce } from "../../source/limits.ts";
import { formatNumber } from "../numbers.ts";
import { compareText } from "../order.ts";
import type { Origin } from "../origin.ts";
import { flatText } from "../strings.ts";
import { holdsSensitive } from "../unknowns.ts";
import type { Hole, Part, StringValue, Text, Value } from "../value.ts";
import { isOmitted } from "../variants.ts";

/** The first part of an encoding remembers it, so that JSON text that it is put into can give the value back. */
export interface EncodingStart extends Text {
  readonly begins: { readonly value: Value; readonly text: string };
}

/** As Terraform's `jsonencode` writes it: no white space, keys in order, and HTML's special characters escaped. */
export function encodeJson(value: Value, origin: Origin): StringValue {
  const writer = new JsonWriter();
  writer.value(value, 0);
  const parts = writer.finish();
  const [first] = parts;
  if (first && "text" in first) {
    const start: EncodingStart = { ...first, begins: { value, text: flatText(parts) } };
    parts[0] = start;
  }
  return { kind: "string", parts, encodes: value, origin, sensitive: holdsSensitive(value) || undefined };
}

export class JsonWriter {
  readonly #parts: Part[] = [];
  #pending = "";
  #length = 0;

  value(value: Value, depth: number): void {
    enforce("nesting", depth);
    switch (value.kind) {
      case "string":
        this.write('"');
        for (const part of value.parts) {
          if ("text" in part) this.write(escaped(part.text));
          else this.hole({ hole: part.hole });
        }
        this.write('"');
        break;
      case "sequence":
        this.write("[");
        for (const [index, item] of value.items.filter((item) => !isOmitted(item)).entries()) {
          if (index > 0) this.write(",");
          this.value(item, depth + 1);
        }
        this.write("]");
        break;
      case "mapping": {
        const entries = [...value.entries].filter(([, entry]) => !isOmitted(entry));
        this.write("{");
        for (const [index, [key, entry]] of entries.sort(([a], [b]) => compareText(a, b)).entries()) {
          this.write(`${index > 0 ? "," : ""}${quoted(key)}:`);
          this.value(entry, depth + 1);
        }
        this.write("}");
        break;
      }
      case "unknown":
        this.hole({ hole: value, isJson: true });
        break;
      case "number":
        this.write(formatNumber(value.value));
        break;
      default:
        this.write(value.kind === "null" ? "null" : String(value.value));
    }
  }

  finish(): Part[] {
    if (this.#pending !== "") this.#parts.push({ text: this.#pending });
    this.#pending = "";
    return this.#parts;
  }

  write(text: string): void {
    enforce("stringLength", (this.#length += text.length));
    this.#pending += text;
  }

  hole(hole: Hole): void {
    enforce("stringLength", ++this.#length);
    this.finish().push(hole);
  }
}

export function quoted(text: string): string {
  return `"${escaped(text)}"`;
}

function escaped(text: string): string {
  if (/^[\w *,./:@-]*$/.test(text)) return text;
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[<>&\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
