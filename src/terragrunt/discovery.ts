import { LIMITS } from "../source/limits.ts";
import { ancestorsOf, directoryOf, nameOf } from "../source/paths.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Target } from "../values/frontend.ts";
import { isStackFile, JSON_UNIT_FILE, UNIT_FILE } from "./files.ts";
import { openSilently, stackIn } from "./surroundings.ts";

export interface UnitTarget extends Target {
  /** It is copied or included elsewhere before it runs, so its relative paths say nothing here. */
  readonly isTemplate: boolean;
}

const HAS_INCLUDE = /^[ \t]*include\b(?!\s*=)|"include"\s*:/m;
const HAS_SOURCE = /\bsource(?:\s*=|"\s*:)/;
const READS_VALUES = /(?<![\w.])values\.\w/;
const PLAIN_STRINGS_AND_COMMENTS = /"[^"$\n]*"|#.*/g;
/** The last name of each path in a string. */
const LAST_NAMES = /(?<=\/)[^/"?]+(?=\/?["?])/g;
/** The last two names of each `source`. */
const SOURCE_ENDS = /^[ \t]*source *=.*?[/"]([\w.-]+\/[\w.-]+)\/?["?]/gm;

/** The units and stacks among the files, and those that the stacks generate. */
export function discoverUnits(workspace: Workspace, files: readonly string[]): UnitTarget[] {
  const textAt = (path: string): string => {
    const file = workspace.read(path);
    return file instanceof SourceFile ? file.text : "";
  };
  const paths = files.filter((path) => [UNIT_FILE, JSON_UNIT_FILE].includes(nameOf(path)));
  const stacks = files.filter(isStackFile);
  const including = new Set(paths.filter((path) => HAS_INCLUDE.test(textAt(path))));
  const included = new Set([...including].flatMap((path) => includedBy(workspace, path)));
  const [aboveAny, aboveIncluding, aboveIncluded] = [
    above(paths),
    above(including),
    above(paths.filter((path) => included.has(path))),
  ];
  const copiedNames = new Set(stacks.flatMap((path) => textAt(path).match(LAST_NAMES) ?? []));
  const catalogues = cataloguesOf(paths, stacks.map(textAt));

  const isParent = (path: string): boolean =>
    included.has(path) || (aboveAny.has(directoryOf(path)) && !including.has(path) && !HAS_SOURCE.test(textAt(path)));
  const isCopied = (path: string): boolean =>
    copiedNames.has(nameOf(directoryOf(path))) ||
    READS_VALUES.test(textAt(path).replace(PLAIN_STRINGS_AND_COMMENTS, ""));
  // A folder that others take files from is a library, though nothing may use this file yet.
  const isInLibrary = (path: string): boolean =>
    ancestorsOf(directoryOf(path)).some(
      (directory) => catalogues.has(directory) || (aboveIncluded.has(directory) && !aboveIncluding.has(directory)),
    );

  const written = paths.filter((path) => !isParent(path));
  const generated = stacks.flatMap((path) => (isCopied(path) ? [] : generatedBy(workspace, path)));
  return [
    ...written.map((path) => ({ path, isTemplate: isCopied(path) || isInLibrary(path) })),
    ...generated.map((path) => ({ path, isTemplate: false })),
  ];
}

/** The directories that are above the directory of one of the files. */
function above(paths: Iterable<string>): Set<string> {
  return new Set([...paths].flatMap((path) => ancestorsOf(directoryOf(path))));
}

/** The directories from which stacks copy units. A source may be this repository's own address, so its end is compared. */
function cataloguesOf(units: readonly string[], stackTexts: readonly string[]): Set<string> {
  const ends = new Set(stackTexts.flatMap((text) => Array.from(text.matchAll(SOURCE_ENDS), ([, end]) => end)));
  const copied = units.map(directoryOf).filter((directory) => ends.has(directory.split("/").slice(-2).join("/")));
  return new Set(copied.map(directoryOf));
}

function includedBy(workspace: Workspace, path: string): string[] {
  return openSilently(workspace, path)?.includes.flatMap(({ configuration }) => configuration?.path ?? []) ?? [];
}

/** A stack with all the units and stacks in it, at any depth. */
function generatedBy(workspace: Workspace, stack: string): string[] {
  const paths = [stack];
  for (const path of paths) {
    if (paths.length > LIMITS.instances) break;
    const members = isStackFile(path) ? stackIn(workspace, path) : undefined;
    for (const member of members?.values() ?? []) paths.push(member.path);
  }
  return paths;
}
