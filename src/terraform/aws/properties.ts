import type { Property } from "../../aws/deployment.ts";
import type { Resource } from "../../values/meaning.ts";
import { knownText } from "../../values/strings.ts";
import type { Value } from "../../values/value.ts";
import type { BlockInstance } from "../instance.ts";

/** The arguments that a path leads to, through every instance of the nested blocks on it. One that is null is not set. */
export function propertiesAt(
  holder: Resource,
  instance: BlockInstance,
  path: string,
  address = holder.address,
): [Property, Value][] {
  const dot = path.indexOf(".");
  const name = dot < 0 ? path : path.slice(0, dot);
  if (dot >= 0)
    return instance
      .blocks(name)
      .flatMap((block, index) => propertiesAt(holder, block, path.slice(dot + 1), `${address}.${name}[${index}]`));

  const span = instance.block.body.attributes.get(name)?.value;
  const value = span && instance.argument(name);
  if (!value || value.kind === "null") return [];
  return [[{ language: "terraform", address: `${address}.${name}`, holder, span, scenario: instance.scenario }, value]];
}

export function isTrue(value: Value | undefined): boolean {
  return value?.kind === "bool" ? value.value : knownText(value) === "true";
}

/** Unset, null or false. */
export function isOff(value: Value | undefined): boolean {
  return !value || value.kind === "null" || (value.kind === "bool" ? !value.value : knownText(value) === "false");
}
