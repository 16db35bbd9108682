import type { Colors } from "picocolors/types.js";
import { replaceControls } from "../source/controls.ts";

export interface Terminal {
  readonly colors: Colors;
  /** A workspace path as the user would type it. */
  readonly pathOf: (path: string) => string;
}

/** Text from the user's files, on one line, with whatever would steer a terminal made visible. */
export function inert(text: string): string {
  return replaceControls(text.replaceAll("\t", "    "), () => "\uFFFD");
}
