import { STRING } from "../values/type.ts";
import { type StringValue, unseen } from "../values/value.ts";
import { PartReader } from "./part-reader.ts";

/** A dynamic reference, or text that another tool or a service fills in. `Fn::EnumTarget...` is org-formation's. */
const PLACEHOLDER = /\{\{[^{}\n]+\}\}|^\$\([\w.[\]]+\)$|^Fn::EnumTarget[^]*/g;

/** The reason of the unknown that stands for one. */
export const PLACEHOLDER_REASON = "dynamic reference";

/** The string with a hole for each placeholder. `text` is its flat text. */
export function withPlaceholders(value: StringValue, text: string): StringValue {
  if (text.search(PLACEHOLDER) < 0) return value;
  const reader = new PartReader(value.parts);
  const parts = [...text.matchAll(PLACEHOLDER)].flatMap(({ 0: whole, index }) => {
    const before = reader.readTo(index);
    reader.readTo(index + whole.length);
    return [...before, { hole: { ...unseen(STRING, PLACEHOLDER_REASON, value.origin), notNull: true } }];
  });
  return { ...value, parts: [...parts, ...reader.readTo()] };
}
