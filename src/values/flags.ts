import { knownText } from "./strings.ts";
import type { Value } from "./value.ts";

/** Every language takes text for a bool. */
export function isTrue(value: Value | undefined): boolean {
  return value?.kind === "bool" ? value.value : knownText(value) === "true";
}

/** Unset, null or false. */
export function isOff(value: Value | undefined): boolean {
  return !value || value.kind === "null" || (value.kind === "bool" ? !value.value : knownText(value) === "false");
}
