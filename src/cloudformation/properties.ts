import type { Property } from "../aws/deployment.ts";
import type { Scenario } from "../values/scenario.ts";
import { knownText } from "../values/strings.ts";
import type { Value } from "../values/value.ts";
import { branchesOf, isChoice, isOmitted } from "../values/variants.ts";
import { isScalar } from "./choices.ts";
import type { StackResource } from "./resource.ts";
import { type Shape, shapeOfItem, shapeOfMember } from "./schema.ts";
import { entryOf } from "./syntax.ts";

/** A value somewhere in a resource's properties, in a scenario in which it is there. It may still hold choices. */
export interface PropertyValue {
  readonly value: Value;
  readonly scenario: Scenario;
  /** Its own key, or for an item that of its list. */
  readonly name: string;
  /** `Role.Policies[deploy].PolicyDocument`: an item goes by its name where it has one, since indexes shift. */
  readonly address: string;
  /** As the tables give it, with `[]` for any item: `Policies[].PolicyDocument`. */
  readonly path: string;
  readonly shape: Shape;
  readonly parent?: PropertyValue;
}

/** Visits the members of each thing that the value can be. Their parent is that one thing. */
export function forEachChild(parent: PropertyValue, visit: (child: PropertyValue) => void): void {
  const { value: held, scenario, name, address, path, shape } = parent;
  if (held.kind === "mapping") {
    const prefix = path === "" ? "" : `${path}.`;
    held.entries.forEach((value, key) => {
      if (isOmitted(value)) return;
      const inner = shapeOfMember(shape, key);
      visit({ value, scenario, name: key, address: `${address}.${key}`, path: prefix + key, shape: inner, parent });
    });
  } else if (held.kind === "sequence") {
    const inner = shapeOfItem(shape) ?? "any";
    held.items.forEach((value, index) => {
      if (isOmitted(value)) return;
      const label = knownText(entryOf(value, "PolicyName")) ?? index;
      visit({ value, scenario, name, address: `${address}[${label}]`, path: `${path}[]`, shape: inner, parent });
    });
  } else if (isChoice(held) && !isScalar(held))
    for (const branch of branchesOf(held, scenario)) forEachChild({ ...parent, ...branch }, visit);
}

/** The property as the IAM rules know it. */
export function describe(holder: StackResource, { address, value, scenario }: PropertyValue): Property {
  const { span } = value.origin;
  return { language: "cloudformation", holder, address, scenario, span, usedAt: span };
}
