import type { Attribute } from "../hcl/ast.ts";
import { literalText } from "../hcl/walk.ts";
import type { Module } from "./module.ts";
import { usesOf } from "./uses.ts";
import { mustPredate } from "./versions.ts";

function isQuotedType({ value }: Attribute): boolean {
  return !value.file.path.endsWith(".json") && literalText(value) !== undefined;
}

/**
 * Terraform 0.11 had another language: it flattened lists, counted `true` as 1 and took a block for its only instance.
 * A module is in that language if it demands such a version, or quotes its types and never refers outside a string.
 */
export function isInLegacyLanguage(module: Module): boolean {
  if (mustPredate(module.versions, "0.12.0")) return true;
  const types = [...module.variables.values()].flatMap(({ typeAttribute }) => typeAttribute ?? []);
  if (types.length === 0 || !types.every(isQuotedType)) return false;
  return usesOf(module).every(({ attribute }) => ["template", "tuple", "object"].includes(attribute.value.kind));
}
