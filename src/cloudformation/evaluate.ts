import { enforce } from "../source/limits.ts";
import { computedAt } from "../values/origin.ts";
import { flatText } from "../values/strings.ts";
import { ANY } from "../values/type.ts";
import { type MappingValue, sequenceValue, type StringValue, unseen, type Value } from "../values/value.ts";
import { INTRINSICS } from "./functions/index.ts";
import { withPlaceholders } from "./placeholders.ts";
import type { TemplatePlace } from "./subjects.ts";
import { type WrittenCall, callOf } from "./syntax.ts";

const MACRO = "macro or unknown function";

/** What a piece of a template renders to. It never fails: a fault is emitted, and its result is unknown. */
export function evaluate(written: Value, place: TemplatePlace): Value {
  place.stack.budget.spend();
  switch (written.kind) {
    case "string":
      return evaluateString(written, place);
    case "sequence":
      return sequenceValue(
        written.items.map((item) => evaluate(item, place)),
        written.origin,
      );
    case "mapping": {
      const call = callOf(written);
      return call ? evaluateCall(call, place) : evaluateMapping(written, place);
    }
    default:
      return written;
  }
}

function evaluateString(written: StringValue, place: TemplatePlace): Value {
  const text = flatText(written.parts);
  if (text.includes("${")) place.stack.emit("cloudformation.literal", { ...place, text: written });
  return withPlaceholders(written, text);
}

// Places are spelt out below, because spreading one for every node of a template is several times slower.

function evaluateCall(call: WrittenCall, { address, stack, scenario, resource, path, calls }: TemplatePlace): Value {
  // A mapping that looks itself up would never end.
  enforce("nesting", calls.length);
  const { name, argument, written, span } = call;
  const origin = computedAt(span, written.origin);
  const intrinsic = INTRINSICS.get(name);
  const inside = { address, stack, scenario, resource, path, calls: [...calls, call] };
  const result = intrinsic?.({ name, argument, written, span, origin }, inside);
  return result ?? unseen(ANY, intrinsic ? `${name} of unknown arguments` : MACRO, origin);
}

function evaluateMapping(
  written: MappingValue,
  { address, stack, scenario, resource, path, calls }: TemplatePlace,
): Value {
  const { origin, shadowed } = written;
  for (const key of written.entries.keys())
    if (key.startsWith("Fn::") || key.startsWith("Rain::")) return unseen(ANY, MACRO, computedAt(origin.span, origin));
  const entries = new Map<string, Value>();
  written.entries.forEach((entry, key) =>
    entries.set(key, evaluate(entry, { address, stack, scenario, resource, path: [...path, key], calls })),
  );
  return { kind: "mapping", entries, shadowed, origin };
}
