import { once } from "../source/lazy.ts";
import { childPath, directoryOf, nameOf, resolvePath, ROOT } from "../source/paths.ts";
import { SourceFile } from "../source/source-file.ts";
import { walk, type Workspace } from "../source/workspace.ts";
import { knownText } from "../values/strings.ts";
import { mayBeTemplate } from "./detect.ts";
import { entryOf } from "./syntax.ts";
import { readTemplate, type Section, Template } from "./template.ts";

/** What follows `AWS::Include`, `!Include`, a module of Rain, or the Serverless Framework's `${file(`. */
const INCLUSION = /(?:Include\b|Rain::Module|\bSource["']?:|\$\{file\()(?=([^]{0,300}))/g;
const DECLARING: readonly Section[] = ["Parameters", "Mappings", "Conditions", "Resources"];
const NOT_SOURCES = /^(\.|node_modules$|cdk\.out$)/;

/**
 * Tells whether another file may declare a name for a template, because a tool makes one template of the two. It reads
 * other files, so ask it only about a name that would otherwise be reported.
 */
export function namesAround(template: Template, workspace: Workspace): (name: string) => boolean {
  const { path } = template.file;
  const files = once(() =>
    neighboursOf(path, workspace)
      .map((neighbour) => workspace.read(neighbour))
      .filter((file) => file instanceof SourceFile),
  );
  const isIncluded = once(() => files().some((file) => includes(file, path)));
  const answers = new Map<string, boolean>();
  return (name) => {
    const answer = answers.get(name) ?? (isIncluded() || files().some((file) => lends(file, name, template)));
    answers.set(name, answer);
    return answer;
  };
}

/** The files in the directories above it, and all that are under its own directory or beside that. */
function neighboursOf(path: string, workspace: Workspace): string[] {
  let directory = directoryOf(directoryOf(path));
  const paths = [...walk(workspace, directory, (inner) => !NOT_SOURCES.test(nameOf(inner)))];
  while (directory !== ROOT) {
    directory = directoryOf(directory);
    for (const [name, { kind }] of workspace.list(directory))
      if (kind === "file") paths.push(childPath(directory, name));
  }
  return paths.filter((other) => other !== path && mayBeTemplate(other));
}

function includes(file: SourceFile, path: string): boolean {
  const name = nameOf(path);
  if (!file.text.includes(name)) return false;
  for (const [, following = ""] of file.text.matchAll(INCLUSION)) {
    if (!following.includes(name)) continue;
    const location = following.split(/[^\w./:-]+/).find(mayBeTemplate) ?? "";
    const isUrl = location.includes("//");
    if (isUrl ? nameOf(location) === name : resolvePath(directoryOf(file.path), location) === path) return true;
  }
  return false;
}

/** Of files that are merged, as by `rain merge`, one has the parameters. Two that have their own are separate stacks. */
function lends(file: SourceFile, name: string, borrower: Template): boolean {
  const other = readTemplate(file);
  if (!(other instanceof Template) || (other.parameters.size > 0 && borrower.parameters.size > 0)) return false;
  if (DECLARING.some((section) => other.section(section).has(name))) return true;
  // SAM names what it generates by adding to the id of the source.
  return (
    other.isServerless &&
    [...name.matchAll(/\B[A-Z]|\./g)].some(({ index }) => isSamResource(name.slice(0, index), other))
  );
}

function isSamResource(id: string, template: Template): boolean {
  return knownText(entryOf(template.section("Resources").get(id), "Type"))?.startsWith("AWS::Serverless::") === true;
}
