import { ROOT } from "../../source/paths.ts";
import { encloses, type Span } from "../../source/span.ts";
import type { Workspace } from "../../source/workspace.ts";
import type { ModuleInstance } from "../../terraform/instance.ts";
import { isUnderModules, keepsState } from "../../terraform/outline.ts";
import { isBlank, isPlaceholder } from "../../terraform/placeholders.ts";
import { sourceOf } from "../../values/origin.ts";
import type { Value } from "../../values/value.ts";
import { providedUnder } from "../terragrunt/repository.ts";
import { isData } from "./keys.ts";

const ASKS_FOR_VALUE = /(?:#|\/\/).*\b(?:fill (?:\w+ )?in|(?:replace|change) (?:me|this|these)|replace with)\b/i;
const MOST_LINES_UNDER_COMMENT = 8;

/** Whether the value only holds a place for one that a person or a script gives before the run. */
export function isStandIn(value: Value, instance: ModuleInstance, workspace: Workspace): boolean {
  if (value.kind === "string" && isPlaceholder(value)) return value.origin.kind === "passed";
  const source = sourceOf(value.origin);
  if (source.kind !== "written" || !(isBlank(value) || isDefaultSecret(value, source.span))) return false;
  const root = rootOf(instance);
  const variable = variableSetAt(source.span, root);
  return (
    isMarkedToFillIn(source.span) ||
    (variable !== undefined &&
      (awaitsCaller(variable, root) || providedUnder(workspace, ROOT)?.variables.has(variable) === true))
  );
}

/** A module that configures its own providers is run as a root, but under `modules/` its empty defaults are for callers to replace. */
function awaitsCaller(variable: string, root: ModuleInstance): boolean {
  return root.assignment(variable)?.by === "default" && isUnderModules(root.module) && !keepsState(root.module);
}

/** A password that is written in a module's code is not the one in use. */
function isDefaultSecret({ sensitive }: Value, span: Span): boolean {
  return sensitive === true && !isData(span);
}

/** A comment says so on its line, or at the head of its paragraph. */
function isMarkedToFillIn({ file: { text }, start }: Span): boolean {
  const end = text.indexOf("\n", start);
  const [own = "", ...above] = text
    .slice(0, end < 0 ? undefined : end)
    .split("\n")
    .slice(-MOST_LINES_UNDER_COMMENT)
    .reverse();
  const heading = above.find((line) => !/^\s*[\w-]+\s*=\s*(?:null|""|\[\]|\{\})\s*$/.test(line)) ?? "";
  return ASKS_FOR_VALUE.test(own) || (/^\s*(?:#|\/\/)/.test(heading) && ASKS_FOR_VALUE.test(heading));
}

function rootOf(instance: ModuleInstance): ModuleInstance {
  return instance.caller ? rootOf(instance.caller.module) : instance;
}

/** The root's variable whose whole value is written at the span, as its default or in a variable file. */
function variableSetAt(span: Span, root: ModuleInstance): string | undefined {
  return [...root.module.variables.keys()].find((name) => {
    const given = root.assignment(name);
    return given && given.by !== "input" && encloses(span, given.span);
  });
}
