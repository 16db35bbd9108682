import { Address } from "./address.ts";

/** What the code says of the objects that were deployed before it. Plain data, with addresses from the root. */
export interface Refactoring {
  readonly moves: readonly { readonly from: string; readonly to: string }[];
  /** Where the code does not say whether it destroys, Terraform does and OpenTofu does not. */
  readonly removals: readonly { readonly from: string; readonly destroys: boolean | undefined }[];
  readonly imports: readonly string[];
}

export const NO_REFACTORING: Refactoring = { moves: [], removals: [], imports: [] };

/** Where an object, or an attribute of it, is after the moves. They chain, in whatever order they are written. */
export function addressAfter(start: Address, { moves }: Refactoring): Address {
  const left = new Set(moves.map(({ from, to }) => ({ from: new Address(from), to: new Address(to) })));
  let address = start;
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    for (const move of left) {
      const next = moved(address, move.from, move.to);
      if (!next) continue;
      [address, hasMoved] = [next, true];
      left.delete(move);
    }
  }
  return address;
}

/** A move between two blocks keeps the keys of their instances. With a key on either side, it is of one instance. */
function moved(address: Address, from: Address, to: Address): Address | undefined {
  if (!from.contains(address)) return undefined;
  const key = address.steps[from.steps.length - 1]?.key;
  const isOfBlocks = from.key === undefined && to.key === undefined;
  if (!isOfBlocks && key !== from.key) return undefined;
  return Address.of([...(isOfBlocks ? to.withKey(key) : to).steps, ...address.steps.slice(from.steps.length)]);
}
