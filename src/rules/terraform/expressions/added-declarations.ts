import { groupBy } from "../../../source/group.ts";
import { directoryOf, nameOf, ROOT } from "../../../source/paths.ts";
import { sharedByTargets } from "../../../source/recording.ts";
import { SourceFile } from "../../../source/source-file.ts";
import { walk, type Workspace } from "../../../source/workspace.ts";
import { isConfiguration, loadModule } from "../../../terraform/load.ts";
import { IGNORE_FILES } from "../../../terraform/syntax.ts";

const PROGRAM = /\.(?:go|py|rb|rs|sh|[jt]s)$/;
const SCRIPT = /\.(?:sh|bash|ps1)$/;
const WRITES_CONFIGURATION = /(?:>|\btee |-Content |Out-File ).*\.tf\b/;
const DECLARATION = /^\s*(variable|module|data|resource) +\\?"([\w-]+)\\?"(?: +\\?"([\w-]+)\\?")? *\{/gm;
const PREFIXES = new Map([
  ["variable", ["var"]],
  ["resource", []],
]);

function textAt(workspace: Workspace, path: string): string {
  const file = workspace.read(path);
  return file instanceof SourceFile ? file.text : "";
}

/** The blocks that a script spells out, if it writes a `.tf` file. */
function writtenBy(script: string): string[] {
  if (!WRITES_CONFIGURATION.test(script)) return [];
  return Array.from(script.matchAll(DECLARATION), ([, type = "", first = "", second]) =>
    [...(PREFIXES.get(type) ?? [type]), first, second ?? []].flat().join("."),
  );
}

/** The variables of a lone file that declares nothing else, if a program beside it names it, and so copies it into the modules that it runs. */
function copiedFrom(workspace: Workspace, directory: string, paths: readonly string[]): string[] {
  const [only, another] = paths.filter(isConfiguration);
  const programs = paths.filter((path) => PROGRAM.test(path));
  if (only === undefined || another !== undefined || programs.length === 0) return [];
  const { blocks, variables } = loadModule(workspace, directory, IGNORE_FILES);
  const isCopied =
    blocks.length === variables.size && programs.some((path) => textAt(workspace, path).includes(nameOf(only)));
  return isCopied ? Array.from(variables.keys(), (name) => `var.${name}`) : [];
}

const addedUnder = sharedByTargets((workspace, root) => {
  const files = [...walk(workspace, root, (directory) => !/^(?:node_modules|\.terra.*)$/.test(nameOf(directory)))];
  const directories = [...groupBy(files, (path) => [directoryOf(path)])];
  return new Set([
    ...files.filter((path) => SCRIPT.test(path)).flatMap((path) => writtenBy(textAt(workspace, path))),
    ...directories.flatMap(([directory, paths]) => copiedFrom(workspace, directory, paths)),
  ]);
});

/** Whether something in the repository adds a declaration with this address to a module before it runs. */
export function isAddedBeforeRun(address: string, workspace: Workspace): boolean {
  return addedUnder(workspace, ROOT)?.has(address) === true;
}
