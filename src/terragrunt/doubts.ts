import { doubtsOnPath, isPath } from "../project/absence.ts";
import { type Doubt, doubt, topOf } from "../project/doubt.ts";
import { folderWithRole, hasRole } from "../project/folders.ts";
import type { EvaluationContext } from "../project/target-sink.ts";
import { inventoryOf } from "../project/inventory.ts";
import { firstIn, scriptsOf } from "../project/scripts.ts";
import { isIgnoredByGit } from "../source/ignored.ts";
import { childPath, directoryOf, nameOf, ROOT } from "../source/paths.ts";
import { sharedByTargets } from "../source/recording.ts";
import type { Workspace } from "../source/workspace.ts";
import { givenOutside } from "../terraform/doubts.ts";
import type { VariableDeclaration } from "../terraform/module.ts";
import type { UnitTarget } from "./discovery.ts";
import { configurationAt, isStackFile } from "./files.ts";
import type { Run } from "./run.ts";
import { sourceOfUnit } from "./source.ts";
import { stackAbove } from "./stack.ts";
import { openSilently } from "./resolver.ts";

const AUTOMATIC_VAR_FILES = ["terraform.tfvars", "terraform.tfvars.json", "local.auto.tfvars"];

/** The doubts about what a unit lacks where it lies. */
export function unitContext({ path, isConfigured, isInLibrary }: UnitTarget, workspace: Workspace): EvaluationContext {
  const directory = directoryOf(path);
  return {
    doubts({ kind, absent }) {
      const isOfModule = isPath(absent) ? absent.by !== "terragrunt" : kind.startsWith("terraform.");
      if (!absent || isOfModule) return [];
      const folder = isConfigured ? undefined : folderOutOfPlace(directory);
      const doubts = folder === undefined ? [] : [doubt("unit-out-of-place", `its unit lies under \`${folder}/\``)];
      if (isInLibrary) doubts.push(doubt("paths-of-catalogue", "its unit lies among others that are copied elsewhere"));
      if (!isPath(absent)) return doubts;
      if (absent.isListed !== true && (isStackFile(path) || stackAbove(path) !== undefined))
        doubts.push(doubt("stack-for-copying", "its stack may be copied elsewhere before it runs"));
      return [...doubts, ...doubtsOnPath(absent, directory, workspace)];
    },
  };
}

/** `env-template/app` is copied and `hold/app` parked, but `launch-template` and `legal/hold` are units like any other. */
function folderOutOfPlace(directory: string): string | undefined {
  const own = nameOf(directory);
  const isOwnEnough = hasRole(own, "fixtures") || (hasRole(own, "templates") && !/\w[._-]/.test(own));
  return folderWithRole(directoryOf(directory), "templates", "fixtures", "parked") ?? (isOwnEnough ? own : undefined);
}

/** Why a required variable that the unit does not set may get a value all the same. */
export function doubtOnUnset(variable: VariableDeclaration, run: Run, workspace: Workspace): Doubt | undefined {
  const { name } = variable;
  const { directory, path } = run.unit;
  const shown = givenOutside(variable, [directory, run.module.directory], workspace);
  const base = shown ? undefined : workspace.base?.()?.workspace;
  if (shown || (base && handedOverBy(base, path)?.names.includes(name))) return shown;
  const scripts = scriptsOf(workspace, directory);
  const unnamed = firstIn(scripts, ({ anyVariable }) => anyVariable);
  if (unnamed) return doubt("values-from-outside", "a script passes values without naming them", unnamed);

  const absent = AUTOMATIC_VAR_FILES.map((file) => childPath(directory, file)).filter((file) => !workspace.find(file));
  const written = firstIn(scripts, ({ files }) => absent.map((path) => files.get(nameOf(path))).find(Boolean));
  const ignored = absent.find((path) => isIgnoredByGit(workspace, path));
  const opening = written
    ? doubt("values-from-outside", "a script writes a variable file", written)
    : onlyWraps(run)
      ? doubt("values-from-outside", "Terragrunt passes its module no values at all", topOf(run.unit.path))
      : ignored !== undefined && doubt("values-from-outside", `git ignores \`${ignored}\`, which may set it`);
  // Where the unit's peers have the value in their files, this one was forgotten.
  return opening && !inputsByModule(workspace, ROOT)?.get(run.module.directory)?.has(name)
    ? opening
    : doubt("put-in-place", `a pipeline may set \`var.${name}\``);
}

/** Terragrunt gives a root module its backend and no values, so those come as they would to Terraform alone. */
function onlyWraps({ unit, source, extras }: Run): boolean {
  const configurations = [unit.own, ...unit.includes.flatMap(({ configuration }) => configuration ?? [])];
  const hasInputs = configurations.some(({ body }) => body.attributes.has("inputs"));
  const hasVarFiles = extras.some((extra) => extra.kind === "file" && extra.requiredBy);
  return source.directory === unit.directory && !hasInputs && !hasVarFiles;
}

const handedOverBy = sharedByTargets((workspace, path) => {
  const unit = openSilently(workspace, path);
  const source = unit && sourceOfUnit(unit);
  return source && { module: workspace.find(source.directory)?.path, names: [...unit.inputs().byName.keys()] };
});

/** For each module's directory, the names that at least one of its units has as inputs. */
const inputsByModule = sharedByTargets((workspace) => {
  const byModule = new Map<string, Set<string>>();
  for (const directory of inventoryOf(workspace).units) {
    const { module, names = [] } = handedOverBy(workspace, configurationAt(workspace, directory)) ?? {};
    if (module !== undefined) byModule.set(module, new Set([...(byModule.get(module) ?? []), ...names]));
  }
  return byModule;
});
