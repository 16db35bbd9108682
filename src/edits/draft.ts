import type { Part, Value } from "../values/value.ts";

/** A value that a fix wants written, in no particular syntax. */
export type Draft =
  | string
  | number
  | boolean
  | readonly Draft[]
  | { readonly entries: readonly (readonly [key: string, value: Draft])[] }
  /** A string. A part that an interpolation or a join brought in is written as that reference again, not as its value. */
  | { readonly parts: readonly Part[] }
  /** An HCL expression. */
  | { readonly code: string }
  /** A value that is already written near the edit, to be copied as it stands, comments and all. */
  | { readonly copy: Value };

export function isListDraft(draft: Draft): draft is readonly Draft[] {
  return Array.isArray(draft);
}
