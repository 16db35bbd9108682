import type { Value } from "./value.ts";

/** What every member of a collection of unknown length is like, with other values in the holes. */
export interface TypicalMember {
  /** Absent in a sequence. */
  readonly key?: Value;
  readonly value: Value;
}

/** Whether the members that are known of it stand for all. */
export function hasTypicalMembers(value: Value): boolean {
  return value.kind === "unknown" && value.partial?.isTypical === true;
}

/** Whether it is known to have no members, in any branch. */
export function isEmpty(value: Value): boolean {
  return typicalMembersOf(value)?.length === 0;
}

/** Nothing unless one member stands for all, in every branch that has any, and may be shown. */
export function typicalMemberOf(value: Value): TypicalMember | undefined {
  const members = value.kind === "unknown" ? typicalMembersOf(value) : undefined;
  return members?.length === 1 ? members[0] : undefined;
}

function typicalMembersOf(value: Value): TypicalMember[] | undefined {
  if (value.kind === "sequence") return value.items.length === 0 ? [] : undefined;
  if (value.kind === "mapping") return value.entries.size === 0 ? [] : undefined;
  if (value.kind !== "unknown" || value.sensitive) return undefined;
  const { partial, alternatives } = value;
  if (partial?.isTypical)
    return partial.kind === "sequence"
      ? partial.items.map((item) => ({ value: item }))
      : partial.entries.map(([key, entry]) => ({ key, value: entry }));
  const branches = alternatives?.map((branch) => typicalMembersOf(branch.value));
  return branches?.every((members) => members !== undefined) ? branches.flat() : undefined;
}
