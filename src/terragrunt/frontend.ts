import { isConfiguration } from "../terraform/load.ts";
import { evaluateRoot, forceAll, instantiateRoot } from "../terraform/root.ts";
import type { Frontend } from "../values/frontend.ts";
import { knownText } from "../values/strings.ts";
import type { Configuration } from "./configuration.ts";
import { findOrderedDependencies } from "./dependencies.ts";
import { discoverUnits, type UnitTarget } from "./discovery.ts";
import { isStackFile } from "./files.ts";
import { blame, collectingStops, type Stop } from "./mocks.ts";
import { runOf } from "./run.ts";
import { Session, SILENT, type UnitObserver } from "./session.ts";
import { sourceOfUnit } from "./source.ts";
import { generate } from "./stack.ts";
import type { TerragruntSubjects } from "./subjects.ts";
import { supply } from "./supply.ts";
import { surroundingsIn } from "./surroundings.ts";
import { openUnit, type Unit } from "./unit.ts";
import { isBool, itemsOf } from "./values.ts";

export const terragrunt: Frontend<UnitTarget, TerragruntSubjects> = {
  discover: discoverUnits,

  evaluate({ path, isTemplate }, workspace, observer) {
    const stops = new Map<string, Stop>();
    const session = new Session(
      path,
      surroundingsIn(workspace),
      isTemplate ? SILENT : collectingStops(stops, observer),
    );
    const unit = openUnit(session);
    if (unit && isStackFile(path)) {
      generate(unit);
      return;
    }
    if (!unit || isMereSettings(unit)) return;
    if (isTemplate || isSwitchedOff(unit)) {
      const source = sourceOfUnit(unit);
      if (source) observer.reached(source.directory);
      observer.count("Terragrunt units", path, "not", isTemplate ? "template for other units" : "excluded unit");
      return;
    }
    plan(unit);
    if ([...session.consulted].some((dependency) => dependency.plansWithMocks())) checkMocks(session, stops, observer);
  },
};

/** A file that is meant to be included or read, though no unit here does so. */
function isMereSettings({ own, includes, layers, isComplete, directory, session }: Unit): boolean {
  // An included file may generate all of a unit's code.
  const addsToIncludes = own.body.attributes.has("inputs") || own.blocks("generate").length > 0;
  if (!isComplete || (includes.length > 0 && addsToIncludes)) return false;
  const hasSource = layers.some((layer) => layer.blocks("terraform").some(({ body }) => body.attributes.has("source")));
  return !hasSource && ![...session.workspace.list(directory).keys()].some(isConfiguration);
}

function isSwitchedOff({ layers, own }: Unit): boolean {
  const skipping = layers.findLast(({ body }) => body.attributes.has("skip"));
  // A parent's plain `skip = true` dates from when it was not inherited, and keeps only that parent from running.
  const isMeant = skipping === own || skipping?.body.attributes.get("skip")?.value.kind !== "literal";
  return (isMeant && isBool(skipping?.argument(skipping.body, "skip"), true)) || layers.some(excludesPlan);
}

function excludesPlan(layer: Configuration): boolean {
  return layer.blocks("exclude").some(({ body }) => {
    const actions = itemsOf(layer.argument(body, "actions")).map((action) => knownText(action) ?? "all");
    return isBool(layer.argument(body, "if"), true) && actions.some((action) => /^(?:all|plan|apply)/.test(action));
  });
}

/** Does what `terragrunt plan` does, and offers what it meets to the rules. */
function plan(unit: Unit): void {
  const { observer, subject, usesMocks, member } = unit.session;
  const path = member ? unit.own.body.file.path : unit.path;
  for (const layer of unit.layers) layer.force();
  for (const dependency of unit.dependencies().values()) dependency.path();
  findOrderedDependencies(unit);
  const run = runOf(unit);
  if (!run) {
    observer.count("Terragrunt units", path, "not", "remote or unknown source");
    return;
  }
  observer.reached(run.module.directory);
  const root = supply(run);
  observer.see("terragrunt.unit", { ...subject, run, isSupplied: root.isPartial });
  if (usesMocks) forceAll(instantiateRoot(root));
  else evaluateRoot(root);
  if (unit.inputs().isComplete) observer.count("Terragrunt units", path, "fully");
  else observer.count("Terragrunt units", path, "partly", "inputs that cannot be seen");
}

/** Plans again as if no dependency were applied. Mocks are never deployed, so only what newly stops the plan counts. */
function checkMocks(applied: Session, known: ReadonlyMap<string, Stop>, observer: UnitObserver): void {
  const stops = new Map<string, Stop>();
  const session = new Session(applied.path, applied.surroundings, collectingStops(stops), true);
  const unit = openUnit(session);
  if (unit) plan(unit);
  for (const [place, stop] of stops) {
    const blamed = known.has(place) ? undefined : blame(stop, session.consulted);
    const { reason, span: failsAt, mismatch, lacks } = stop;
    if (blamed)
      observer.see("terragrunt.rejected-mock", { ...session.subject, ...blamed, reason, failsAt, mismatch, lacks });
  }
}
