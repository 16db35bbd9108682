import { groupBy } from "../source/group.ts";
import { childPath, directoryOf, ROOT } from "../source/paths.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Target } from "../values/frontend.ts";
import { awaitsGeneratedFile } from "./absent-files.ts";
import { isConfiguration } from "./load.ts";
import { moduleDirectories, type Outline, outlineOf } from "./outline.ts";
import { IGNORE_FILES, readText } from "./syntax.ts";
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
const NOT_ENVIRONMENTS = /(?:^|\/)(?:examples?|tests?|fixtures?|samples?|docs?|templates?|backends?)(?:\/|$)/;

export function discoverModules(
  workspace: Workspace,
  files: readonly string[],
  reached: ReadonlySet<string>,
  outlines: readonly Outline[] = moduleDirectories(files).map((path) => outlineOf(workspace, path)),
): ModuleTarget[] {
  const callees = new Map(outlines.map(({ path, callees }) => [path, callees]));
  const directories = new Set(callees.keys());
  const called = new Set([...callees.values()].flat());
  const varFiles = groupBy(files.filter(isVarFile), (file) => ownersOf(file, directories, workspace));
  const linkedFrom = new Set(outlines.flatMap(({ linksInto }) => linksInto));
  /** A backend in such a folder is that of the modules that link to it. */
  const isWhollyLinked = (directory: string): boolean => {
    const linking = outlines.filter(({ linksInto }) => linksInto.includes(directory));
    const linked = new Set(
      linking.flatMap(({ path }) => Array.from(workspace.list(path).values(), (entry) => entry.path)),
    );
    return [...workspace.list(directory).values()].every(({ path }) => linked.has(path) || !isConfiguration(path));
  };
  const generates = files.some((file) => generatesDeclarations(file, workspace));

  return outlines.map(({ path, hasState, looksLikeLibrary, looksLikePart }) => {
    const own = varFiles.get(path) ?? [];
    const isCalled = reached.has(path) || (called.has(path) && !hasState);
    const role = isCalled ? "called" : own.length === 0 && looksLikeLibrary ? "library" : "root";
    const isShared = linkedFrom.has(path) && (!hasState || isWhollyLinked(path));
    const isPart = reached.has(path) || (!called.has(path) && (isShared || (looksLikePart && !hasState)));
    const mayGetFiles = (generates && !called.has(path)) || awaitsGeneratedFile(workspace, path);
    return { path, role, isPart, mayGetFiles, varFiles: isCalled ? [] : own, calls: reachableFrom(path, callees) };
  });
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
