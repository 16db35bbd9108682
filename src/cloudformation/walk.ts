import { type AwsDeployment, factsAt, Sites } from "../aws/sites.ts";
import type { Deployment } from "../resources/deployment.ts";
import { propertiesIn, isItem, type Property, rootOf } from "../resources/property.ts";
import { addDerivedSites, identifierAt } from "./derived-sites.ts";
import { emitInput } from "./inputs.ts";
import type { StackResource } from "./resource.ts";
import { isPoliciesEntry } from "./sam/permissions.ts";
import { isStructure, schemaOf, type Shape, shapeOfItem, shapeOfMember } from "./schema.ts";
import type { Stack } from "./stack.ts";
import type { Input } from "./subjects.ts";

const POLICY_ELEMENT = /\bStatement\.((Not)?(Action|Resource|Principal\.\w+)|Condition\.[\w:]+\..+)$/;

/** Goes through the properties of every resource along with their shapes: emits them as inputs, and gathers AWS's sites. */
export function walkProperties(stack: Stack, deployment: Deployment): AwsDeployment {
  const sites = new Sites();

  function visit(declaration: StackResource, property: Property, shape: Shape, isInSlot: boolean): void {
    stack.budget.spend();
    const listed = factsAt(property);
    const identifier = isInSlot ? undefined : (listed.identifier ?? identifierAt(property, shape));
    sites.add(property, identifier === listed.identifier ? listed : { ...listed, identifier });
    addDerivedSites(declaration, property, sites);
    emitProperty(stack, declaration, property, shape, isInSlot || identifier !== undefined);
    for (const child of propertiesIn(property)) {
      const inner = isItem(child) ? (shapeOfItem(shape) ?? "any") : shapeOfMember(shape, child.name);
      visit(declaration, child, inner, isInSlot || identifier?.isList === true);
    }
  }

  for (const declaration of stack.template.hasMacro ? [] : stack.resources.values()) {
    const root = rootOf(declaration.model);
    if (root) visit(declaration, root, schemaOf(declaration.type)?.properties ?? "any", false);
  }
  return sites.in(deployment);
}

function emitProperty(
  stack: Stack,
  declaration: StackResource,
  property: Property,
  shape: Shape,
  isSlot: boolean,
): void {
  const { value, scenario, name: consumer, address, parent } = property;
  const wants = wantedBy(property, shape);
  if (!wants) return;
  const use = { stack, value, wants, consumer, container: parent?.value, isSlot };
  emitInput(use, () => ({
    ...stack.placeOf(declaration),
    address,
    scenario,
    holdsStructures: isStructure(shapeOfItem(shape)),
  }));
}

function wantedBy(property: Property, shape: Shape): Input["wants"] | undefined {
  if (isPoliciesEntry(property)) return isItem(property) ? "string" : "strings";
  if (POLICY_ELEMENT.test(property.path)) return "strings";
  if (shape === "string" || shape === "arn") return "string";
  if (shapeOfItem(shape) !== undefined) return "list";
  return isStructure(shape) && isItem(property) ? "object" : undefined;
}
