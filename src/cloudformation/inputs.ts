import { flatText } from "../values/strings.ts";
import type { Value } from "../values/value.ts";
import { isList, isScalar } from "./choices.ts";
import type { Input } from "./subjects.ts";

/** What is known of an input without its place, which takes time to put together and is seldom needed. */
type Use = Pick<Input, "stack" | "value" | "wants" | "consumer" | "container" | "isSlot">;
type Test = (value: Value, use: Use) => boolean;

/** Offers an input as each kind of subject that it is. Most are none. */
export function emitInput(use: Use, place: () => Omit<Input, keyof Use>): void {
  const { stack, value } = use;
  if (mayBe(isMisfit, value, use)) stack.emit("cloudformation.misfit", { ...place(), ...use });
  if (mayBe(isBareName, value, use)) stack.emit("cloudformation.bare-name", { ...place(), ...use });
  if (standsForOne(use) && mayBe(isNoneOrMany, value, use))
    stack.emit("cloudformation.none-or-many", { ...place(), ...use });
}

/** Whether the value passes a test, or one of its alternatives does. */
function mayBe(test: Test, value: Value, use: Use): boolean {
  if (test(value, use)) return true;
  return value.kind === "unknown" && value.alternatives?.some((each) => mayBe(test, each.value, use)) === true;
}

function isMisfit(value: Value, { wants, container }: Use): boolean {
  if (wants === "list") return isScalar(value);
  return isList(value) && (wants !== "strings" || container?.kind === "sequence");
}

function isBareName(value: Value, { stack: { template, resources } }: Use): boolean {
  if (value.kind !== "string") return false;
  const text = flatText(value.parts);
  if (/^(?:!?(?:Ref|GetAtt) |AWS::)/.test(text) || template.parameters.has(text)) return true;
  const dot = text.indexOf(".");
  return resources.has(dot < 0 ? text : text.slice(0, dot));
}

function standsForOne({ wants, container, isSlot }: Use): boolean {
  return wants === "strings" || (wants === "string" && (isSlot === true || container?.kind === "sequence"));
}

function isNoneOrMany(value: Value, use: Use): boolean {
  if (value.kind === "string")
    return (
      value.joins !== undefined ||
      /^$|[\s,;]/.test(flatText(value.parts)) ||
      value.parts.some((part) => "hole" in part && part.hole.joins)
    );
  if (value.kind !== "unknown") return false;
  const usual = use.stack.template.parameters.get(value.name ?? "")?.default;
  return value.joins !== undefined || (usual !== undefined && isNoneOrMany(usual, use));
}
