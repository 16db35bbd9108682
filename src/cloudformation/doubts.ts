import { flatText, knownText } from "../values/strings.ts";
import type { StringValue, UnknownValue, Value } from "../values/value.ts";
import { isList, isScalar } from "./choices.ts";
import { PSEUDO_PARAMETERS } from "./pseudo-parameters.ts";
import type { Stack } from "./stack.ts";
import type { Input, Reference } from "./subjects.ts";

// Nearly every reference and input of a template is plainly right, and running each rule on each would take a third of
// the time. These tests choose the ones that rules see. A rule that looks for a new kind of fault may have to widen them.

/** False for a parameter, a condition, or a resource that surely exists, named in a way that suits it. */
export function isDoubtfulReference({ stack, by, name, attribute, holder, address }: Reference): boolean {
  const { template, resources } = stack;
  if (by === "Condition") return !template.section("Conditions").has(name.text);
  const resource = resources.get(name.text);
  if (!resource) return by !== "Ref" || !(template.parameters.has(name.text) || PSEUDO_PARAMETERS.has(name.text));
  if (address.startsWith("Conditions.")) return true;
  if (resource.condition !== undefined && resource.condition !== holder?.condition) return true;
  return by === "GetAtt" && !(attribute && resource.attributeNames?.includes(attribute.text));
}

/** Functions put any text together, so of an argument's text only a tag or the name of a parameter is in doubt. */
export function isDoubtfulArgument(value: Value, wants: Input["wants"], { template }: Stack): boolean {
  if (wants === "list" ? !isList(value) : !isScalar(value)) return true;
  const text = knownText(value);
  return text !== undefined && (text.startsWith("!") || template.parameters.has(text));
}

type Use = Pick<Input, "stack" | "wants" | "container" | "isSlot">;

/** False if all that the value can be is of the kind that is wanted, and has no text that could be at fault. */
export function isDoubtfulInput(value: Value, use: Use): boolean {
  const { wants } = use;
  switch (value.kind) {
    case "sequence":
      return wants === "strings" ? use.container?.kind === "sequence" : wants !== "list";
    case "string":
      return wants === "list" || isDoubtfulText(value, use);
    case "unknown":
      return value.alternatives?.some((each) => isDoubtfulInput(each.value, use)) ?? isDoubtfulUnknown(value, use);
    default:
      return wants === "list" && isScalar(value);
  }
}

function isDoubtfulText({ parts, joins }: StringValue, { stack, wants, container }: Use): boolean {
  const text = flatText(parts);
  if (mayLackTag(text, stack)) return true;
  if (wants !== "strings" && container?.kind !== "sequence") return false;
  return /^$|[\s,;]/.test(text) || joins !== undefined || parts.some((part) => "hole" in part && part.hole.joins);
}

function isDoubtfulUnknown({ type, name, joins }: UnknownValue, { stack, wants, isSlot }: Use): boolean {
  if (wants === "list") return type.kind !== "list";
  if (type.kind === "list" || joins) return true;
  return (wants === "strings" || isSlot === true) && stack.template.parameters.get(name ?? "")?.default !== undefined;
}

/** Text that names something in the template, or has a tag inside its quotes. */
function mayLackTag(text: string, { template, resources }: Stack): boolean {
  if (/^(?:!?(?:Ref|GetAtt) |AWS::)/.test(text) || template.parameters.has(text)) return true;
  const dot = text.indexOf(".");
  return resources.has(dot < 0 ? text : text.slice(0, dot));
}
