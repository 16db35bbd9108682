import type { Attribute } from "../../hcl/ast.ts";
import { encloses, type Span } from "../../source/span.ts";
import type { Module } from "../../terraform/module.ts";
import { repeaterOf } from "../../terraform/repeated.ts";
import { sourceOf } from "../../values/origin.ts";
import { knownText } from "../../values/strings.ts";
import type { Value } from "../../values/value.ts";
import { code, listed } from "../../values/prose.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import type { Project } from "../project.ts";
import { successorOf } from "../shared/renames.ts";

/** The keys of a map or an object, as far as they are known and may be shown. */
export function keysOf(value: Value): string[] {
  if (value.sensitive) return [];
  if (value.kind === "mapping") return [...value.entries.keys()];
  return value.kind === "unknown" && value.type.kind === "object" ? [...value.type.attributes.keys()] : [];
}

/** The key of the target that a missing one was probably meant to be. */
export function intendedKey(target: Value, key: Value, project: Project): string | undefined {
  const name = key.sensitive ? undefined : knownText(key);
  return name === undefined ? undefined : intendedAttribute(target, name, project);
}

export function intendedAttribute(target: Value, name: string, project: Project): string | undefined {
  const keys = keysOf(target);
  const { file } = keySpanOf(target, keys[0] ?? "") ?? sourceOf(target.origin).span;
  const removal = project.removedFromFile(file, name, keys);
  return successorOf(removal, () => suggestName(name, keys, "related"));
}

/** A sentence to append, with its leading space, or nothing. */
export function itHas(keys: readonly string[]): string {
  return keys.length === 0 ? "" : ` It has ${listed(keys.map(code))}.`;
}

/** Where a key of a mapping is written. */
export function keySpanOf(mapping: Value, key: string): Span | undefined {
  const source = sourceOf(mapping.origin);
  return source.kind === "written" ? source.members?.findLast((member) => member.key === key)?.keySpan : undefined;
}

/** Whether the span is in a file of values, not in a module's own code. */
export function isData({ file }: Span): boolean {
  return !/\.(?:tf|tofu)(?:\.json)?$/.test(file.path);
}

/** The `count` or `for_each` of the declaration that holds the span. */
export function repeaterAround(module: Module, span: Span): Attribute | undefined {
  const declaration = module.blocks.find((block) => encloses(block, span));
  return declaration && repeaterOf(declaration);
}
