import { allOf, type Edits } from "../../edits/index.ts";
import type { Fix } from "../rule.ts";

export function safe(description: string, edits: Edits): Fix {
  return { safety: "safe", description, edits: allOf(edits) };
}

export function unsafe(description: string, edits: Edits): Fix {
  return { safety: "unsafe", description, edits: allOf(edits) };
}
