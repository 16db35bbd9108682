import type { Origin } from "../../values/origin.ts";
import type { Scenario } from "../../values/scenario.ts";
import type { Value } from "../../values/value.ts";
import { evaluate } from "../evaluate.ts";
import { emitInput } from "../inputs.ts";
import type { Input, Place } from "../subjects.ts";
import type { Call } from "../syntax.ts";

export interface IntrinsicCall extends Call {
  /** The origin of the call's result. */
  readonly origin: Origin;
}

/** Gives nothing where the arguments are malformed or say too little. */
export type Intrinsic = (call: IntrinsicCall, place: Place) => Value | undefined;

export function narrowed({ address, stack, holder, path, calls }: Place, scenario: Scenario): Place {
  return { address, stack, scenario, holder, path, calls };
}

/** Evaluates an argument that has to be a string, or a list. */
export function argumentOf(call: Call, written: Value, wants: Input["wants"], place: Place): Value {
  const value = evaluate(written, place);
  emitArgument(call, value, wants, place);
  return value;
}

export function emitArgument(call: Call, value: Value, wants: Input["wants"], place: Place): void {
  emitInput({ stack: place.stack, value, wants, consumer: call.name }, () => place);
}
