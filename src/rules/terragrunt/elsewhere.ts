import { posix } from "node:path";
import { isIgnoredByGit } from "../../source/ignored.ts";
import { ancestorsOf, childPath, directoryOf, isWithin, nameOf, ROOT } from "../../source/paths.ts";
import type { Workspace } from "../../source/workspace.ts";
import { mayBeFetched } from "../../terraform/absent-files.ts";
import type { ModuleInstance } from "../../terraform/instance.ts";
import type { VariableDeclaration } from "../../terraform/module.ts";
import { UNIT_FILE } from "../../terragrunt/files.ts";
import type { Run } from "../../terragrunt/run.ts";
import { inputsUnder, namesUnder, providedUnder, unitsUnder } from "./repository.ts";

// What the files lack may come from elsewhere. A sign that this very thing does so excuses it. A mere opening for
// such things excuses it too, unless the unit's peers have theirs in the files: then this one was forgotten.

type Chance = "likely" | "possible" | "none";

const SECRET =
  /(?:password|passwd|secret|token|credential|licen[cs]e|(?:api|access|private|license|secret|ssh|public)_key(?:_id)?)s?(?:_(?:value|string|json|pem|base64))?$/i;
const FOR_TESTS_OR_COPIES = /(?:^|\/)[_.]?(?:fixtures?|testdata|templates?)(?:\/|$)/;
/** `env-template/app` is copied, but `launch-template` is a unit like any other. */
const NAMED_FOR_COPYING =
  /(?:^|[/_.-])(?:tm?pl|skel(?:etons?)?|scaffold(?:s|ing)?|boilerplate)(?:[/_.-]|$)|(?<!launch|instance|mail)[_.-]templates?\//;
const PARKED = /(?:^|\/)[_.]*(?:(?:on[_-])?hold|deprec(?:ated)?|archived|disabled|parked|retired|unused|attic)\//;
const PARENT_VARIANT = /^terragrunt(?:\.hcl\.(?!json$)\w+|[._-](?!stack\.|values\.)\w+\.hcl)$/;
const AUTOMATIC_VAR_FILES = ["terraform.tfvars", "terraform.tfvars.json", "local.auto.tfvars"];

/** Whether the unit in that directory does not run as it lies: a test or a copy completes it, or it was moved aside. */
export function isOutOfPlace(directory: string): boolean {
  return [FOR_TESTS_OR_COPIES, NAMED_FOR_COPYING, PARKED].some((pattern) => pattern.test(directory));
}

/** How likely a variable that the unit does not set is to get a value all the same. */
export function chanceOfValue(variable: VariableDeclaration, run: Run, workspace: Workspace): Chance {
  const { name } = variable;
  if (variable.isSensitive || SECRET.test(name)) return "likely";
  const provided = providedUnder(workspace, ROOT);
  if (provided?.variables.has(name) || provided?.hasAnyVariable) return "likely";

  const absent = AUTOMATIC_VAR_FILES.map((file) => childPath(run.unit.directory, file)).filter(
    (path) => !workspace.find(path),
  );
  const isInUse = onlyWraps(run) || absent.some((path) => provided?.files.has(nameOf(path)));
  // Most repositories ignore `*.tfvars`, whether or not anybody has one.
  if (!isInUse && !absent.some((path) => isIgnoredByGit(workspace, path))) return "none";
  if (inputsUnder(workspace, ROOT)?.get(run.module.directory)?.has(name)) return "none";
  return isInUse ? "likely" : "possible";
}

/** Terragrunt gives a root module its backend and no values, so those come as they would to Terraform alone. */
function onlyWraps({ unit, source, extras }: Run): boolean {
  const configurations = [unit.own, ...unit.includes.flatMap(({ configuration }) => configuration ?? [])];
  const hasInputs = configurations.some(({ body }) => body.attributes.has("inputs"));
  const hasVarFiles = extras.some((extra) => extra.kind === "file" && extra.requiredBy);
  return source.directory === unit.directory && !hasInputs && !hasVarFiles;
}

export function mayBeWrittenElsewhere(path: string, workspace: Workspace): boolean {
  if (mayBeFetched(workspace, path)) return true;
  const name = nameOf(path);
  return !namesUnder(workspace, ROOT)?.has(name) && providedUnder(workspace, ROOT)?.files.has(name) === true;
}

/** A script makes the parent `terragrunt.hcl` out of one of several, such as `terragrunt.hcl.aws`. */
export function isParentChosenByScript(unit: string, workspace: Workspace): boolean {
  const names = ancestorsOf(unit).flatMap((directory) => [...workspace.list(directory).keys()]);
  return (
    names.some((name) => PARENT_VARIANT.test(name)) && providedUnder(workspace, ROOT)?.files.has(UNIT_FILE) === true
  );
}

/** Terragrunt lays a unit's files over its module. Where no unit is seen to use the module, any unit may be the one. */
export function mayComeFromUnit(path: string, instance: ModuleInstance, workspace: Workspace): boolean {
  if (instance.caller) return mayComeFromUnit(path, instance.caller.module, workspace);
  const { directory } = instance.module;
  const isBeside = (unit: string): boolean =>
    workspace.find(childPath(directoryOf(unit), posix.relative(`/${directory}`, `/${path}`)))?.kind === "file";
  return (
    isWithin(directory, path) &&
    unitsUnder(workspace, ROOT)?.some(isBeside) === true &&
    !inputsUnder(workspace, ROOT)?.has(directory)
  );
}
