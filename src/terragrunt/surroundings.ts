import { sharedByTargets } from "../source/recording.ts";
import type { Workspace } from "../source/workspace.ts";
import { instantiateRoot } from "../terraform/root.ts";
import type { Value } from "../values/value.ts";
import { generatedNames, runOf } from "./run.ts";
import { type Outputs, Session, SILENT, type Surroundings } from "./session.ts";
import { memberAt, membersOfStack, type Stacks, withStacks } from "./stack.ts";
import { supply } from "./supply.ts";
import { detached } from "./transport.ts";
import { openUnit, type Unit } from "./unit.ts";

export function surroundingsIn(workspace: Workspace): Surroundings {
  const stacks: Stacks = (path) => stackIn(workspace, path);
  return {
    workspace: withStacks(workspace, stacks),
    outputsOf: (path) => outputsIn(workspace, path),
    memberAt: (path) => memberAt(path, stacks),
  };
}

/** For reading a configuration whose own faults are another target's to report. */
export function openSilently(workspace: Workspace, path: string): Unit | undefined {
  return openUnit(new Session(path, surroundingsIn(workspace), SILENT));
}

export const stackIn = sharedByTargets((workspace, path) => {
  const stack = openSilently(workspace, path);
  return stack && membersOfStack(stack);
});

const outputsIn = sharedByTargets((workspace, path): Outputs | undefined => {
  const unit = openSilently(workspace, path);
  const run = unit && runOf(unit);
  if (!run || generatedNames(run, "output")?.length !== 0) return undefined;
  const instance = instantiateRoot(supply(run));
  const values = new Map<string, Value | undefined>();
  for (const [name, { header }] of run.module.outputs) {
    const output = (): Value | undefined => {
      const value = instance.output(name);
      return value && detached(value, header);
    };
    values.set(name, unit.session.withinLimits(output));
  }
  return { declared: run.module.outputs, values };
});
