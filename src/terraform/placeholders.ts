import { knownText } from "../values/strings.ts";
import type { Value } from "../values/value.ts";

const PLACEHOLDER =
  /change[-_ ]?(?:me|this)|replace[-_ ]?(?:me|this|with)|fill[-_ ]?(?:me|in)|placeholder|<your[-_ ]|^(?:todo|tbd|fixme|dummy|unset|not[-_ ]?set|required|x{3,}.*|your[-_ ].*|paste .*|(?:please[-_ ](?:enter|insert|provide|set|specify)|(?:enter|insert)[-_ ]your)[-_ ].*|<.*>|__\w+__|#\{.*\}#?|\$\(.*\)|\$\{.*\}|\{\{.*\}\}|\*+|\.{3}|\?+)$/i;

/** Text that stands where a person or a pipeline is to put the real value. */
export function isPlaceholder(value: Value): boolean {
  if (value.kind === "sequence") return value.items.some(isPlaceholder);
  if (value.kind === "mapping") return [...value.entries.values()].some(isPlaceholder);
  const text = knownText(value);
  return text !== undefined && text !== "*" && text.length < 200 && PLACEHOLDER.test(text);
}

/** A default that only says "nothing yet". */
export function isBlank(value: Value): boolean {
  if (value.kind === "sequence") return value.items.every(isBlank);
  if (value.kind === "mapping") return [...value.entries.values()].every(isBlank);
  return value.kind === "null" || knownText(value)?.trim() === "";
}
