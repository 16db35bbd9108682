import type { Input } from "./subjects.ts";

type Use = Pick<Input, "stack" | "value" | "wants" | "consumer" | "container" | "isSlot">;

export function emitInput(use: Use, place: () => Omit<Input, keyof Use>): void {
  const { stack, value, wants, consumer, container, isSlot } = use;
  const { address, scenario, resource, path, calls, holdsStructures } = place();
  // A template has thousands of inputs, and spreading the two objects would give them many shapes.
  stack.emit("cloudformation.input", {
    address,
    stack,
    scenario,
    resource,
    path,
    calls,
    value,
    wants,
    consumer,
    container,
    isSlot,
    holdsStructures,
  });
}
