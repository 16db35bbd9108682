import { typeName } from "./type.ts";
import type { Part, UnknownValue, Value } from "./value.ts";

export const SENSITIVE = "(sensitive)";
const MAX_LENGTH = 300;

function placeholderFor(unknown: UnknownValue): string {
  return `<${unknown.name ?? (unknown.type.kind === "any" ? "unknown" : `unknown ${typeName(unknown.type)}`)}>`;
}

/** Text with a readable placeholder for each hole. The caller has made sure that it is not sensitive. */
export function displayParts(parts: readonly Part[]): string {
  return parts.map((part) => ("hole" in part ? placeholderFor(part.hole) : part.text)).join("");
}

/** A value on one short line, as messages show it. This is the way to print one, because it hides what is sensitive. */
export function display(value: Value): string {
  let shown = "";
  for (const piece of piecesOf(value)) {
    shown += piece;
    if (shown.length > MAX_LENGTH)
      return `${Array.from(shown.slice(0, MAX_LENGTH + 1))
        .slice(0, -1)
        .join("")}…`;
  }
  return shown;
}

function* piecesOf(value: Value): Generator<string> {
  if (value.sensitive) {
    yield SENSITIVE;
    return;
  }
  let separator = "";
  switch (value.kind) {
    case "string":
      yield JSON.stringify(displayParts(value.parts));
      break;
    case "sequence":
      yield "[";
      for (const item of value.items) {
        yield separator;
        yield* piecesOf(item);
        separator = ", ";
      }
      yield "]";
      break;
    case "mapping":
      yield "{";
      for (const [key, entry] of value.entries) {
        yield `${separator}${JSON.stringify(key)}: `;
        yield* piecesOf(entry);
        separator = ", ";
      }
      yield "}";
      break;
    case "unknown":
      yield placeholderFor(value);
      break;
    case "null":
      yield "null";
      break;
    default:
      yield String(value.value);
  }
}
