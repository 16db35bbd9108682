import type { Slot } from "../../aws/deployment.ts";
import { own } from "../../source/table.ts";
import { flatText, knownText, sliceParts } from "../../values/strings.ts";
import { branchesOf } from "../../values/variants.ts";
import { describe, type PropertyValue } from "../properties.ts";
import type { StackResource } from "../resource.ts";
import { samSlotAt } from "../sam/slots.ts";
import { shapeOfItem } from "../schema.ts";
import { entryOf } from "../syntax.ts";
import { DIMENSIONS, type SlotProperty, SLOTS } from "./slot-tables.ts";

/** The kind of identifier that a property takes, if it takes one. */
export function slotAt({ type, isSam }: StackResource, property: PropertyValue): SlotProperty | undefined {
  const { name, path, shape } = property;
  const listed = SLOTS(type, path);
  if (listed) return listed;
  if (isSam) return samSlotAt(property);
  if (shape === "arn") return { wants: "arn" };
  if (shapeOfItem(shape) === "arn") return { wants: "arn", isList: true };
  if (type === "AWS::CloudWatch::Alarm" && path.endsWith("Dimensions[].Value")) return dimensionAt(property);
  return name === "Endpoint" && type.startsWith("AWS::SNS::") ? endpointAt(property) : undefined;
}

function dimensionAt({ parent: dimension }: PropertyValue): SlotProperty | undefined {
  const namespace = knownText(entryOf(dimension?.parent?.parent?.value, "Namespace"));
  const of = own(DIMENSIONS, `${namespace ?? ""} ${knownText(entryOf(dimension?.value, "Name")) ?? ""}`);
  return of === undefined ? undefined : { wants: "name", of, isSilent: true };
}

function endpointAt({ parent: subscription }: PropertyValue): SlotProperty | undefined {
  const protocol = knownText(entryOf(subscription?.value, "Protocol")) ?? "";
  return /^(sqs|lambda|firehose)$/i.test(protocol) ? { wants: "arn" } : undefined;
}

/** API Gateway names a function by an ARN of its own that has the function's whole ARN inside it. */
export function* invokedFunctions(holder: StackResource, uri: PropertyValue): Generator<Slot> {
  for (const { value, scenario } of branchesOf(uri.value, uri.scenario)) {
    if (value.kind !== "string") continue;
    const at = /:lambda:path\/[\d-]+\/functions\/(?=.\/invocations$)/.exec(flatText(value.parts));
    const [part] = at ? sliceParts(value.parts, at.index + at[0].length) : [];
    if (part && "hole" in part) yield { ...describe(holder, { ...uri, scenario }), value: part.hole, wants: "arn" };
  }
}
