import type { Element } from "../../../aws/element.ts";
import { parseOperator } from "../../../aws/operators.ts";
import { PRINCIPAL_TYPES } from "../../../aws/principals.ts";
import { addEntry, allOf, removeEntry } from "../../../edits/index.ts";
import { type Fix, safe, unsafe } from "../../rule.ts";
import { copyOf, indentUnderEmptyKey } from "../shared/fixes/elements.ts";

export function rehoming(element: Element, free: readonly string[]): Fix[] {
  const { name, owner, value } = element;
  if (!value) return [];
  if (/^[_#/]*(?:comments?|description|note|)$/i.test(name))
    return [safe("Remove the remark.", removeEntry(owner, name))];
  if (name === "Version") return [unsafe("Remove `Version` from the statement.", removeEntry(owner, name))];
  const home = homeOf(name);
  if (!home) return [];
  const edits = free.includes(home)
    ? allOf(removeEntry(owner, name), addEntry(owner, home, { entries: [[name, copyOf(value)]] }))
    : indentUnderEmptyKey(element, (key) => homeOf(key) === home);
  return [unsafe(`Move it into \`${home}\`, where it takes effect.`, edits)];
}

function homeOf(key: string): "Condition" | "Principal" | undefined {
  if (parseOperator(key)) return "Condition";
  return PRINCIPAL_TYPES.some((type) => type === key) ? "Principal" : undefined;
}
