import { PSEUDO_PARAMETERS } from "./pseudo-parameters.ts";
import type { Reference } from "./subjects.ts";

/** Offers a reference as each kind of subject that it is. Most are none. */
export function emitReference(reference: Reference): void {
  const { stack, by, name, attribute, holder } = reference;
  if (!isDeclared(reference) || attribute?.text.includes(" ")) stack.emit("cloudformation.unresolved-name", reference);
  const target = by === "Condition" ? undefined : stack.resources.get(name.text);
  if (!target) return;
  if (target.condition !== undefined && target.condition !== holder?.condition)
    stack.emit("cloudformation.conditional-target", { ...reference, target, condition: target.condition });
  if (by === "GetAtt" && !(attribute && target.attributeNames?.includes(attribute.text)))
    stack.emit("cloudformation.unlisted-attribute", { ...reference, target });
}

/** Whether the template itself declares the name, as something that can be used in this way and in this place. */
export function isDeclared(reference: Reference): boolean {
  const { stack, by, name } = reference;
  if (by === "Condition") return stack.template.section("Conditions").has(name.text);
  if (stack.resources.has(name.text) && seesResources(reference)) return true;
  return by === "Ref" && (stack.template.parameters.has(name.text) || PSEUDO_PARAMETERS.has(name.text));
}

/** Conditions are settled before any resource exists. */
export function seesResources({ address }: Reference): boolean {
  return !address.startsWith("Conditions.");
}
