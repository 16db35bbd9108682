import { HOLE } from "../values/strings.ts";

/** A `${...}` in a policy's text. */
export interface PolicyVariable {
  readonly start: number;
  readonly end: number;
  /** What stands between the braces. */
  readonly body: string;
  readonly isClosed: boolean;
}

export function variablesIn(text: string): PolicyVariable[] {
  if (!text.includes("${")) return [];
  return Array.from(text.matchAll(/\$\{([^}]*)(\}?)/g), ({ 0: { length }, 1: body = "", 2: close, index }) => ({
    start: index,
    end: index + length,
    body,
    isClosed: close === "}",
  }));
}

/** True of `${aws:username}` and `${*}`, and not of a placeholder that some template should have filled. */
export function isPolicyVariable({ body }: PolicyVariable): boolean {
  return /^\s*(?:[*?$]|[\w./-]+:(?!:).+)$/s.test(body);
}

/** The text with each character of each variable made a hole, so that its colons split nothing and offsets stay. */
export function withoutVariables(text: string): string {
  return text.replace(/\$\{[^}]*\}?/g, (variable) => HOLE.repeat(variable.length));
}
