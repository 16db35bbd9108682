import { directoryOf } from "../source/paths.ts";
import { mayBeFetched } from "../terraform/absent-files.ts";
import type { Assignment } from "../terraform/instance.ts";
import type { VariableDeclaration } from "../terraform/module.ts";
import { isPlaceholder } from "../terraform/placeholders.ts";
import type { Root } from "../terraform/root.ts";
import { keepsState } from "../terraform/outline.ts";
import { readVarFile } from "../terraform/var-files.ts";
import type { Configuration } from "./configuration.ts";
import type { Input } from "./inputs.ts";
import { isMeantAsText } from "./intent.ts";
import type { Run } from "./run.ts";
import { arrivalOf } from "./transport.ts";

export interface Supplied extends Root {
  /** Whether something gives, or may give, the variable a value. */
  readonly isPartial: (variable: VariableDeclaration) => boolean;
}

/** What beats the inputs. */
interface Overrides {
  /** The value that wins for each name, where it can be seen. */
  readonly winners: Map<string, Assignment | undefined>;
  /** Something that cannot be seen may beat any input. */
  mayBeatAny: boolean;
  /** A file that is not in the checkout may set further variables. */
  mayAddMore: boolean;
}

/** Settles which value each variable gets, and offers what goes wrong on the way to the rules. */
export function supply(run: Run): Supplied {
  const { unit, copy, module } = run;
  const { observer, subject } = unit.session;
  const inputs = unit.inputs();
  const { winners, mayBeatAny, mayAddMore } = overridesOf(run);

  const assignments = new Map<string, Assignment>();
  for (const [name, variable] of module.variables) {
    const [written, winner] = [inputs.byName.get(name), winners.get(name)];
    const input =
      written && variable.isSensitive ? { ...written, value: { ...written.value, sensitive: true } } : written;
    if (winner && input) observer.see("terragrunt.beaten-input", { ...subject, run, input, winner });
    const assignment = input && !winners.has(name) && !mayBeatAny ? send(input, variable, run) : winner;
    if (assignment) assignments.set(name, assignment);
  }

  const hasState = keepsState(module) || unit.layers.some(hasRemoteState);
  const isPartial = ({ name }: VariableDeclaration): boolean =>
    !inputs.isComplete || mayBeatAny || mayAddMore || inputs.byName.has(name) || winners.has(name);
  return { module, workspace: copy.workspace, observer, assignments, isPartial, hasState, scenario: subject.scenario };
}

function overridesOf(run: Run): Overrides {
  const { unit, copy, extras } = run;
  const overrides: Overrides = { winners: new Map(), mayBeatAny: false, mayAddMore: false };
  const { winners } = overrides;
  const addUnseen = (): void => {
    for (const name of winners.keys()) winners.set(name, undefined);
    overrides.mayBeatAny = true;
  };

  for (const extra of extras) {
    if (extra.kind === "unseen") addUnseen();
    else if (extra.kind === "variable") winners.set(extra.name, undefined);
    else if (copy.workspace.find(extra.path)) {
      const entries = readVarFile(copy.workspace, extra.path, unit.session.observer);
      if (entries) offerVarFile(run, entries);
      else addUnseen();
      for (const entry of entries ?? []) winners.set(entry.name, isPlaceholder(entry.value) ? undefined : entry);
    } else if (extra.requiredBy) {
      unit.own.reportMissing("var file", extra.path, extra.requiredBy.origin.span);
      addUnseen();
    } else overrides.mayAddMore ||= mayBeFetched(copy.workspace, extra.path);
  }
  return overrides;
}

/** Nothing if the input does not survive the way, or only holds a place for the real value. */
function send(input: Input, variable: VariableDeclaration, run: Run): Assignment | undefined {
  const { session } = run.unit;
  const { name, nameSpan, span } = input;
  // A mock that looks like a placeholder is used as it stands.
  const isString = input.value.kind === "string";
  if (isString && !session.usesMocks && isPlaceholder(input.value)) return undefined;
  if (isString && session.surroundings.isSetByPipeline(name)) return undefined;
  const arrival = session.withinLimits(() => arrivalOf(input.value, variable, span));
  if (!arrival) return undefined;
  const { value, mishap } = arrival;
  if (!mishap || (mishap.kind === "becomes-text" && isMeantAsText(input.value, variable, run.module)))
    return { name, by: "input", value, nameSpan, span };
  session.observer.see("terragrunt.mangled-input", { ...session.subject, run, input, variable, mishap });
  return undefined;
}

/** A file that other units share is expected to set more than this module declares. */
function offerVarFile({ unit, module }: Run, assignments: readonly Assignment[]): void {
  const path = assignments[0]?.nameSpan.file.path;
  const { observer, subject } = unit.session;
  if (path !== undefined && directoryOf(path) === unit.directory)
    observer.see("terraform.var-file", { ...subject, address: path, module, file: { path, assignments } });
}

function hasRemoteState({ body }: Configuration): boolean {
  return /\bbackend\s*(?:=\s*(?!\s|"local")|\\?"(?!local\b))|\bremote_state\s*=/.test(body.file.text);
}
