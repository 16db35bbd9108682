import { childPath, directoryOf } from "../source/paths.ts";
import type { Workspace } from "../source/workspace.ts";
import { isConfiguration, isOverride, loadModule } from "./load.ts";
import type { Module } from "./module.ts";
import { IGNORE_FILES } from "./syntax.ts";
import { declarationAt, usesOf } from "./uses.ts";

/** What a module's own files tell of its place in the repository. Plain data. */
export interface Outline {
  readonly path: string;
  readonly callees: readonly string[];
  /** The other directories that some of its files are links into. */
  readonly linksInto: readonly string[];
  readonly hasState: boolean;
  readonly looksLikeLibrary: boolean;
  readonly looksLikePart: boolean;
}

const SNIPPETS = /(?:^|\/)(?:fixtures|testdata)$|[/_-]readme$|(?:^|\/)(?:docs|mixins|partials|snippets)(?:\/|$)/;
const EXAMPLES = /(?:^|\/)(?:examples?|templates)(?:\/|$)/;
const VALIDATED = /(?:^|\/)validat(?:e|ion)(?:\/|$)/;
const TESTS = /(?:^|\/)tests?\//;
const FRAME = new Set(["terraform", "provider", "variable"]);

export function moduleDirectories(files: readonly string[]): string[] {
  return [...new Set(files.filter(isConfiguration).map(directoryOf))];
}

export function outlineOf(workspace: Workspace, path: string): Outline {
  const module = loadModule(workspace, path, IGNORE_FILES);
  // Override files are nothing by themselves, not even with a backend.
  const onlyOverrides = module.blocks.every(({ file }) => isOverride(file.path));
  return {
    path,
    callees: calleesOf(module, workspace),
    linksInto: directoriesLinkedInto(module),
    hasState: keepsState(module) && !onlyOverrides,
    looksLikeLibrary: isLibrary(module, workspace),
    looksLikePart: onlyOverrides || isSnippets(module) || isSetAside(module, workspace),
  };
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

/** An example that is meant to be run has more than the blocks that it is about. */
function isSnippets(module: Module): boolean {
  const { directory } = module;
  return SNIPPETS.test(directory) || (EXAMPLES.test(directory) && !hasFrame(module)) || showsVariants(module);
}

/** Forms of the same blocks to choose from. Outside examples it takes several files of them, since one may be a stray copy. */
function showsVariants({ directory, duplicates, blocks }: Module): boolean {
  if (duplicates.length < 2 || blocks.some(({ type }) => type === "terraform" || type === "provider")) return false;
  return EXAMPLES.test(directory) || new Set(duplicates.map(({ second }) => second.file)).size > 2;
}

/** Files that were moved into a subfolder to turn them off, and still refer to the resources or variables that they left. */
function isSetAside(module: Module, workspace: Workspace): boolean {
  if (hasFrame(module)) return false;
  const parent = loadModule(workspace, directoryOf(module.directory), IGNORE_FILES);
  return usesOf(module).some(
    ({ referent }) => referent && declarationAt(parent, referent.address) && !declarationAt(module, referent.address),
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
    isUnderModules(module) ||
    workspace.find(childPath(module.directory, "examples"))?.kind === "directory"
  );
}

export function isUnderModules({ directory }: Module): boolean {
  return /(?:^|[/_-])modules?(?:\/|$)/.test(directory);
}

/** A caller with made-up values, which is there for `terraform validate` to look at a module through, or for a test to see refused. */
export function isOnlyValidated(module: Module): boolean {
  const { directory, variables, resources } = module;
  if (!VALIDATED.test(directory) || keepsState(module)) return false;
  return TESTS.test(directory) || (variables.size === 0 && resources.size === 0);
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
