import { groupBy } from "../source/group.ts";
import { childPath, directoryOf, ROOT } from "../source/paths.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Target } from "../values/frontend.ts";
import { awaitsGeneratedFile } from "./absent-files.ts";
import { isConfiguration, loadModule } from "./load.ts";
import type { Module } from "./module.ts";
import { IGNORE_FILES, readText } from "./syntax.ts";
import { usesOf } from "./uses.ts";
import { isVarFile } from "./var-files.ts";

export interface ModuleTarget extends Target {
  /**
   * `called`: its values come from its callers. `library`: it is meant to be called, though nothing here calls it.
   * `root`: Terraform is run in it.
   */
  readonly role: "called" | "library" | "root";
  /** Its files are not all that it runs with: Terragrunt adds to them, or they are snippets that are copied or linked into others. */
  readonly isPart: boolean;
  /** Something in the repository generates declarations, and this module may be among those that get them. */
  readonly mayGetFiles: boolean;
  /** The variable files beside it and in its folders of environments. */
  readonly varFiles: readonly string[];
}

const MAX_VAR_FILE_DEPTH = 3;
const DECLARES = /\b(?:variable|data|resource|module) +\\?"|\blocals *\{|\bcontents *= *(?:file|templatefile|local)\b/;
const SNIPPETS = /(?:^|\/)(?:fixtures|testdata)$|[/_-]readme$|(?:^|\/)(?:docs|mixins|partials|snippets)(?:\/|$)/;
const EXAMPLES = /(?:^|\/)examples?(?:\/|$)/;
const FRAME = new Set(["terraform", "provider", "variable"]);
const NOT_ENVIRONMENTS = /(?:^|\/)(?:examples?|tests?|fixtures?|samples?|docs?|templates?|backends?)(?:\/|$)/;

export function discoverModules(
  workspace: Workspace,
  files: readonly string[],
  reached: ReadonlySet<string>,
): ModuleTarget[] {
  const directories = new Set(files.filter(isConfiguration).map(directoryOf));
  const modules = new Map(Array.from(directories, (path) => [path, loadModule(workspace, path, IGNORE_FILES)]));
  const callees = new Map(Array.from(modules, ([path, module]) => [path, calleesOf(module, workspace)]));
  const called = new Set([...callees.values()].flat());
  const varFiles = groupBy(files.filter(isVarFile), (file) => ownersOf(file, directories, workspace));
  const linkedFrom = new Set([...modules.values()].flatMap(directoriesLinkedInto));
  const generates = files.some((file) => generatesDeclarations(file, workspace));

  return Array.from(modules, ([path, module]) => {
    const own = varFiles.get(path) ?? [];
    const isCalled = reached.has(path) || (called.has(path) && !keepsState(module));
    const role = isCalled ? "called" : own.length === 0 && isLibrary(module, workspace) ? "library" : "root";
    const isUsedWhole = called.has(path) || keepsState(module);
    const isPart =
      reached.has(path) ||
      (!isUsedWhole && (linkedFrom.has(path) || isSnippets(module) || isSetAside(module, modules)));
    const mayGetFiles = (generates && !called.has(path)) || awaitsGeneratedFile(workspace, path);
    return { path, role, isPart, mayGetFiles, varFiles: isCalled ? [] : own, calls: reachableFrom(path, callees) };
  });
}

function calleesOf({ calls, directory: caller }: Module, workspace: Workspace): string[] {
  return Array.from(calls.values()).flatMap(({ directory }) => {
    const callee = directory === undefined ? undefined : workspace.find(directory)?.path;
    return callee === undefined || callee === caller ? [] : callee;
  });
}

function directoriesLinkedInto({ blocks, directory }: Module): string[] {
  return [...new Set(blocks.map(({ file }) => file))]
    .map(({ path }) => directoryOf(path))
    .filter((home) => home !== directory);
}

function reachableFrom(start: string, callees: ReadonlyMap<string, readonly string[]>): string[] {
  const found = new Set(callees.get(start));
  for (const directory of found) for (const callee of callees.get(directory) ?? []) found.add(callee);
  return [...found];
}

/** The nearest module at or above a variable file, unless the file is an example or belongs to a Terragrunt unit. */
function ownersOf(file: string, modules: ReadonlySet<string>, workspace: Workspace): string[] {
  let directory = directoryOf(file);
  for (let depth = 0; depth <= MAX_VAR_FILE_DEPTH; depth++) {
    const below = directory === ROOT ? file : file.slice(directory.length);
    if (modules.has(directory)) return NOT_ENVIRONMENTS.test(below) ? [] : [directory];
    if (directory === ROOT || workspace.find(childPath(directory, "terragrunt.hcl"))) break;
    directory = directoryOf(directory);
  }
  return [];
}

/** Terragrunt's `generate` and Terramate's `generate_hcl`, unless they plainly write only providers and backends. */
function generatesDeclarations(path: string, workspace: Workspace): boolean {
  const file = /(?<!\.lock)\.hcl$|\.tm$/.test(path) ? readText(workspace, path, IGNORE_FILES) : undefined;
  const start = file?.text.search(/^generate(?:_hcl|_file)?\b/m) ?? -1;
  return start >= 0 && DECLARES.test(file?.text.slice(start) ?? "");
}

/** An example that is meant to be run has more than the blocks that it is about. */
function isSnippets(module: Module): boolean {
  return SNIPPETS.test(module.directory) || (EXAMPLES.test(module.directory) && !hasFrame(module));
}

/** Files that were moved into a subfolder to turn them off, and still refer to the resources that they left. */
function isSetAside(module: Module, modules: ReadonlyMap<string, Module>): boolean {
  const parent = modules.get(directoryOf(module.directory));
  if (!parent || hasFrame(module)) return false;
  return usesOf(module).some(
    ({ referent }) => referent && parent.resources.has(referent.address) && !module.resources.has(referent.address),
  );
}

function hasFrame({ blocks }: Module): boolean {
  return blocks.some(({ type }) => FRAME.has(type));
}

function isLibrary(module: Module, workspace: Workspace): boolean {
  if (keepsState(module) || module.blocks.some(({ type }) => type === "provider")) return false;
  return (
    // It leaves the providers that it requires for a caller to configure.
    hasSetting(module, "required_providers") ||
    /(?:^|[/_-])modules?(?:\/|$)/.test(module.directory) ||
    workspace.find(childPath(module.directory, "examples"))?.kind === "directory"
  );
}

export function keepsState(module: Module): boolean {
  return hasSetting(module, "backend") || hasSetting(module, "cloud");
}

function hasSetting({ blocks }: Module, name: string): boolean {
  return blocks.some(
    ({ type, body }) =>
      type === "terraform" && (body.attributes.has(name) || body.blocks.some(({ type }) => type === name)),
  );
}
