import { replaceValue } from "../../../edits/index.ts";
import type { Call } from "../../../hcl/ast.ts";
import { insertAfter, replace, wrap } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import type { Module } from "../../../terraform/module.ts";
import { isPrimitive } from "../../../values/type.ts";
import { familyOf } from "../../../values/unify.ts";
import { typeOf, type Value } from "../../../values/value.ts";
import { safe, unsafe } from "../../shared/fixes.ts";
import type { Project } from "../../project.ts";
import { code } from "../../../values/prose.ts";
import type { Fix } from "../../rule.ts";
import { firstOfSplat } from "../instances/key-fixes.ts";
import { intendedKey } from "../keys.ts";
import { emptyFixes, nullFixes } from "../nulls.ts";
import { asTerm, sortedList } from "../rewrite.ts";
import { formatFixes } from "./format-fixes.ts";

const VARIADIC = new Set(["merge", "max", "min", "coalesce", "setunion", "setintersection", "setproduct"]);
const TAKES_LISTS = new Set(["concat", "join", "toset", "tolist", "compact", "distinct", "flatten", "coalescelist"]);
const SEPARATOR_FIRST = new Set(["join", "split"]);

export function argumentFixes(
  call: Call,
  values: readonly Value[],
  index: number,
  project: Project,
  module?: Module,
): Fix[] {
  const [argument, value] = [call.arguments[index], values[index]];
  if (!argument || !value || call.expandsLast) return [];
  const type = typeOf(value);
  const [first, second] = call.arguments;
  const fixes = nullFixes(value);
  fixes.push(...emptyFixes(argument, value));
  if (call.name === "coalesce" && first && second && call.arguments.length === 2 && textOf(second) === '""')
    fixes.push(
      safe("Give the empty string, which `coalesce` skips.", [
        replace(call, `(${asTerm(first)} == null ? "" : ${asTerm(first)})`),
      ]),
    );
  if (call.name === "join" && value.kind === "sequence" && value.items.some(({ kind }) => kind === "null"))
    fixes.push(unsafe("Leave out the nulls, and the empty strings.", wrap(argument, "compact(")));
  if (call.name === "format" || call.name === "formatlist") return [...fixes, ...formatFixes(call, values, index)];
  if (VARIADIC.has(call.name) && !second && familyOf(type) === "sequence")
    fixes.push(safe("Pass the items of the list as the arguments.", [insertAfter(argument, "...")]));
  if (call.name === "element" && first?.kind === "splat" && second && textOf(second) === "0")
    fixes.push(firstOfSplat(call, first, module));
  const key = call.name === "lookup" && index === 1 && values[0] ? intendedKey(values[0], value, project) : undefined;
  if (key !== undefined) fixes.push(unsafe(`Use the key ${code(key)}.`, replaceValue(value, key)));
  const isNeedless =
    call.name === "length" ? type.kind === "number" : call.name === "values" && familyOf(type) === "sequence";
  if (isNeedless) fixes.push(unsafe(`Use it as it is, without ${code(call.name)}.`, [replace(call, asTerm(argument))]));
  if (type.kind === "set") fixes.push(sortedList(argument));
  if (SEPARATOR_FIRST.has(call.name) && index === 0 && first && second && familyOf(type) === "sequence")
    fixes.push(safe("Put the separator first.", [replace(first, textOf(second)), replace(second, textOf(first))]));
  if (TAKES_LISTS.has(call.name) && value.kind !== "null" && isPrimitive(type))
    fixes.push(unsafe("Pass it as a list of one item.", wrap(argument, "[", "]")));
  return fixes;
}

/** Terraform 0.15 removed `list()` and `map()`. */
export function removedFunctionFixes({ name, arguments: items, ...span }: Call): Fix[] {
  const texts = items.map(textOf);
  if (name === "list") return [safe("Write the list in brackets.", [replace(span, `tolist([${texts.join(", ")}])`)])];
  if (name !== "map" || items.length % 2 !== 0) return [];
  const keyOf = (at: number): string => (items[at]?.kind === "template" ? (texts[at] ?? "") : `(${texts[at] ?? ""})`);
  const entries = texts.flatMap((text, at) => (at % 2 === 0 ? [] : `${keyOf(at - 1)} = ${text}`));
  return [safe("Write the map in braces.", [replace(span, `tomap({ ${entries.join(", ")} })`)])];
}
