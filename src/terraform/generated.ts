import { type Doubt, doubt, type Evidence, topOf } from "../project/doubt.ts";
import { isKind, nameWhenRendered } from "../project/files.ts";
import { inventoryOf } from "../project/inventory.ts";
import { type Copy, declarationsIn, firstIn, scriptsOf } from "../project/scripts.ts";
import { isIgnoredByGit } from "../source/ignored.ts";
import { memoizeWeakly } from "../source/lazy.ts";
import { ancestorsOf, childPath, directoryOf, resolvePath, ROOT } from "../source/paths.ts";
import { sharedByTargets } from "../source/recording.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Workspace } from "../source/workspace.ts";

/** People keep these to themselves, and they declare nothing that another file could refer to. */
const SETTINGS = /override|backend|provider|versions?\b/;
const GENERATES = /^generate(?:_hcl|_file)?\b/m;
const UNSEEN_CODE = /\blocals *\{|\bcontents *= *(?:file|templatefile|local)\b/;

/** Why a name that a module lacks may be declared by the time that it is run in `root`. */
export function doubtsOnDeclaration(address: string, directory: string, root: string, workspace: Workspace): Doubt[] {
  const unrendered = unrenderedIn(directory, workspace);
  const scripts = scriptsOf(workspace, root);
  const written =
    unrendered.map((file) => spelling(address, file)).find(Boolean) ??
    firstIn(scripts, ({ declarations }) => declarations.get(address)) ??
    (directory === root ? generators(workspace, ROOT)?.declarations.get(address) : undefined);
  if (written) return [doubt("generated-declaration", `\`${address}\` is generated before the run`, written)];
  const ignored = ignoredFileIn(directory, workspace);
  if (ignored) return [doubt("generated-declaration", "git ignores a `.tf` file of this module", ignored)];
  const mayDeclare = (copy: Copy): boolean => {
    const file = copiedBy(copy, root, workspace);
    return !file || spelling(address, file) !== undefined;
  };
  const copy = scripts.flatMap(({ copies }) => copies).find(mayDeclare);
  const source = unrendered[0] ? topOf(unrendered[0].path) : copy && { file: copy.file, line: copy.line };
  return source ? [doubt("generated-code", "code is added to this module before the run", source)] : [];
}

/** Terragrunt or Terramate generates code that cannot be seen, and a module that nothing calls may be one that gets it. */
export function unseenGenerator(workspace: Workspace): Doubt | undefined {
  const unseen = generators(workspace, ROOT)?.unseen;
  return unseen && doubt("generated-code", "a `generate` block may add code to this module", unseen);
}

/** The file that a script copies, if it is one that can be read. */
function copiedBy({ source, file }: Copy, root: string, workspace: Workspace): SourceFile | undefined {
  return [root, directoryOf(file), ROOT]
    .flatMap((from) => resolvePath(from, source) ?? [])
    .map((path) => workspace.read(path))
    .find((copied) => copied instanceof SourceFile);
}

function spelling(address: string, file: SourceFile): Evidence | undefined {
  const local = /^local\.([\w-]+)$/.exec(address)?.[1];
  if (local === undefined) return declarationsIn(file).get(address);
  const at = file.text.includes("locals") ? file.text.search(new RegExp(`(?<![\\w.-])${local} *=`)) : -1;
  return at < 0 ? undefined : { file: file.path, line: file.lineAt(at) };
}

function unrenderedIn(directory: string, workspace: Workspace): SourceFile[] {
  const names = workspace.list(directory);
  return [...names.keys()]
    .filter((name) => {
      const result = nameWhenRendered(name);
      return result !== undefined && isKind(result, "configuration") && !SETTINGS.test(name) && !names.has(result);
    })
    .map((name) => workspace.read(childPath(directory, name)))
    .filter((file) => file instanceof SourceFile);
}

const generators = sharedByTargets((workspace) => {
  const declarations = new Map<string, Evidence>();
  let unseen: Evidence | undefined;
  for (const path of inventoryOf(workspace).wrappers) {
    const file = workspace.read(path);
    const start = file instanceof SourceFile ? file.text.search(GENERATES) : -1;
    if (!(file instanceof SourceFile) || start < 0) continue;
    for (const [address, evidence] of declarationsIn(file)) declarations.set(address, evidence);
    if (UNSEEN_CODE.test(file.text.slice(start))) unseen ??= { file: path, line: file.lineAt(start) };
  }
  return { declarations, unseen };
});

/** A name for each pattern about `.tf` files. One that holds for the whole repository is about an editor's or a person's files. */
const ignoredNames = memoizeWeakly(({ path, text }: SourceFile) =>
  text.split("\n").flatMap((line, index) => {
    const name = line.slice(line.lastIndexOf("/") + 1).trim();
    const isAimed = directoryOf(path) !== ROOT || /^(?!\*\*\/).+\//.test(line);
    const isWanted = isAimed && !/^[#!]/.test(line) && /\.tf(?:\.json)?$/.test(name) && !SETTINGS.test(name);
    return isWanted ? { name: name.replaceAll("*", "x"), evidence: { file: path, line: index + 1 } } : [];
  }),
);

function ignoredFileIn(directory: string, workspace: Workspace): Evidence | undefined {
  const isAwaited = (path: string): boolean => !workspace.find(path) && isIgnoredByGit(workspace, path);
  return [directory, ...ancestorsOf(directory)]
    .map((above) => workspace.read(childPath(above, ".gitignore")))
    .flatMap((file) => (file instanceof SourceFile ? ignoredNames(file) : []))
    .find(({ name }) => isAwaited(childPath(directory, name)))?.evidence;
}
