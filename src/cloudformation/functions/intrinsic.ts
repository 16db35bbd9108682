import type { Origin } from "../../values/origin.ts";
import type { Scenario } from "../../values/scenario.ts";
import type { Value } from "../../values/value.ts";
import { evaluate } from "../evaluate.ts";
import { emitInput } from "../inputs.ts";
import type { Input, TemplatePlace } from "../subjects.ts";
import type { WrittenCall } from "../syntax.ts";

export interface IntrinsicCall extends WrittenCall {
  /** The origin of the call's result. */
  readonly origin: Origin;
}

/** Gives nothing where the arguments are malformed or say too little. */
export type Intrinsic = (call: IntrinsicCall, place: TemplatePlace) => Value | undefined;

export function narrowed({ address, stack, resource, path, calls }: TemplatePlace, scenario: Scenario): TemplatePlace {
  return { address, stack, scenario, resource, path, calls };
}

/** Evaluates an argument that has to be a string, or a list. */
export function argumentOf(call: WrittenCall, written: Value, wants: Input["wants"], place: TemplatePlace): Value {
  const value = evaluate(written, place);
  emitArgument(call, value, wants, place);
  return value;
}

export function emitArgument(call: WrittenCall, value: Value, wants: Input["wants"], place: TemplatePlace): void {
  emitInput({ stack: place.stack, value, wants, consumer: call.name }, () => place);
}
