import { debuglog } from "node:util";
import picocolors from "picocolors";
import type { Terminal } from "../report/terminal.ts";
import { escapeControlsInLines } from "../source/controls.ts";
import { stackOf } from "../source/stack.ts";
import type { WorkingTree } from "../host/working-tree.ts";

export function print(text: string): void {
  process.stdout.write(text);
}

/** `JSON.stringify` leaves C1 controls and bidirectional marks as they are. */
export function printJson(content: object): void {
  print(`${escapeControlsInLines(JSON.stringify(content, undefined, 2))}\n`);
}

export function printError(error: unknown): void {
  debuglog("preapply")("%s", stackOf(error));
  process.stderr.write(`preapply: ${escapeControlsInLines(error instanceof Error ? error.message : String(error))}\n`);
}

export function terminalFor({ pathOf }: Pick<WorkingTree, "pathOf">): Terminal {
  // Always a boolean: left to decide by itself, picocolors colours even a pipe whenever CI is set.
  return { colors: picocolors.createColors(process.stdout.isTTY ? process.stdout.hasColors() : false), pathOf };
}
