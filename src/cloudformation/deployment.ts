import type { Deployment, PolicySite, RoleUse, Slot } from "../aws/deployment.ts";
import { emitInput } from "./inputs.ts";
import { policiesAt } from "./sites/policies.ts";
import { isLeftOverProfile, servicesAssuming } from "./sites/roles.ts";
import { invokedFunctions, slotAt } from "./sites/slots.ts";
import { describe, forEachChild, type PropertyValue } from "./properties.ts";
import type { StackResource } from "./resource.ts";
import { isPoliciesEntry } from "./sam/slots.ts";
import { isStructure, schemaOf, shapeOfItem } from "./schema.ts";
import type { Stack } from "./stack.ts";
import type { Input } from "./subjects.ts";

const POLICY_ELEMENT = /\bStatement(\[\])?\.((Not)?(Action|Resource|Principal\.\w+)|Condition\.[\w:]+\..+)(\[\])?$/;

/** Goes through the properties of every resource: offers them to the rules, and gathers what the IAM rules need. */
export function deploymentOf(stack: Stack): Deployment {
  const policies: PolicySite[] = [];
  const roleUses: RoleUse[] = [];
  const slots: Slot[] = [];

  function visit(holder: StackResource, property: PropertyValue, isInSlot: boolean): void {
    stack.budget.spend();
    const { value, name } = property;
    for (const policy of policiesAt(holder, property)) policies.push(policy);
    const services = servicesAssuming(holder, property);
    if (services) {
      const isLeftOver = isLeftOverProfile(holder, property, stack);
      roleUses.push({ ...describe(holder, property), role: value, services, isLeftOver });
    }
    const slot = isInSlot ? undefined : slotAt(holder, property);
    if (slot) slots.push({ ...describe(holder, property), ...slot, value });
    if (/uri$/i.test(name)) slots.push(...invokedFunctions(holder, property));

    emitProperty(stack, holder, property, isInSlot || slot !== undefined);
    forEachChild(property, (child) => visit(holder, child, isInSlot || slot?.isList === true));
  }

  for (const holder of stack.resources.values()) {
    if (!holder.rendered?.properties || stack.template.hasMacro) continue;
    const { properties: value, scenario } = holder.rendered;
    const shape = schemaOf(holder.type)?.properties ?? "any";
    visit(holder, { value, scenario, name: "", address: holder.address, path: "", shape }, false);
  }
  return { address: "template", language: "cloudformation", policies, roleUses, slots };
}

function emitProperty(stack: Stack, holder: StackResource, property: PropertyValue, isSlot: boolean): void {
  const { value, scenario, name: consumer, address, parent } = property;
  const wants = wantedBy(holder, property);
  if (!wants) return;
  const use = { stack, value, wants, consumer, container: parent?.value, isSlot };
  emitInput(use, () => ({
    ...stack.placeOf(holder),
    address,
    scenario,
    holdsStructures: isStructure(shapeOfItem(property.shape)),
  }));
}

function wantedBy(holder: StackResource, property: PropertyValue): Input["wants"] | undefined {
  const { shape, path, parent } = property;
  const isItem = parent?.value.kind === "sequence";
  if (holder.isSam && isPoliciesEntry(property)) return isItem ? "string" : "strings";
  if (POLICY_ELEMENT.test(path)) return "strings";
  if (shape === "string" || shape === "arn") return "string";
  if (shapeOfItem(shape) !== undefined) return "list";
  return isStructure(shape) && isItem ? "object" : undefined;
}
