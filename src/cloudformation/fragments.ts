import { groupBy } from "../source/group.ts";
import { memoizeWeakly, once } from "../source/lazy.ts";
import { childPath, directoryOf, nameOf, resolvePath, ROOT } from "../source/paths.ts";
import { sharedByTargets } from "../source/recording.ts";
import { SourceFile } from "../source/source-file.ts";
import { walk, type Workspace } from "../source/workspace.ts";
import { nearest } from "../values/nearest.ts";
import type { Observer } from "../values/observer.ts";
import { declaredIn, lackedBy, samResourcesIn } from "./declared-names.ts";
import { mayBeTemplate } from "./detect.ts";
import { readPiece, Template } from "./template.ts";

/** What follows `AWS::Include`, `!Include`, a module of Rain, or the Serverless Framework's `${file(`. */
const INCLUSION = /(?:Include\b|Rain::Module|\bSource["']?:|\$\{file\()(?=([^]{0,300}))/g;
const NOT_SOURCES = /^(\.|node_modules$|cdk\.out$)/;
const MAX_NEIGHBOURS = 500;
/** Stacks side by side share many names, so a name or two that only a neighbour declares is a slip, and no sign of merging. */
const MIN_LOANS = 3;

/**
 * Tells whether another file may declare a name for a template, because a tool makes one template of the two. Once it has
 * read the neighbours, a change to any of them evaluates this template again, so ask only about what would be reported.
 */
export function namesAround(
  template: Template,
  workspace: Workspace,
  observer: Pick<Observer<unknown>, "skip">,
): (name: string) => boolean {
  const directory = directoryOf(template.file.path);
  const isSlip = (name: string): boolean => nearest(name, declaredIn(template)) !== undefined;
  const hasOnlySlips = once(() => lackedBy(template).every(isSlip));
  const neighbours = once(
    () => neighboursUnder(workspace, directoryOf(directory)) ?? neighboursUnder(workspace, directory),
  );
  return (name) => {
    if (!/^[\w.]+$/.test(name) || (hasOnlySlips() && isSlip(name))) return false;
    const around = neighbours();
    if (around) return around.includes(template) || around.lends(name, template);
    if (hasParameters(template)) return false;
    observer.skip(
      template.file.path,
      `the names that it lacks are not checked, as any of over ${MAX_NEIGHBOURS} files around it may declare them`,
    );
    return true;
  };
}

/** The files under a directory and in those above it. Nothing if they are too many to read. */
const neighboursUnder = sharedByTargets((workspace, directory) => {
  const paths: string[] = [];
  for (const path of pathsAround(directory, workspace))
    if (mayBeTemplate(path) && paths.push(path) > MAX_NEIGHBOURS) return undefined;
  return new Neighbours(paths.map((path) => workspace.read(path)).filter((file) => file instanceof SourceFile));
});

function* pathsAround(start: string, workspace: Workspace): Generator<string> {
  yield* walk(workspace, start, (inner) => !NOT_SOURCES.test(nameOf(inner)));
  for (let directory = start; directory !== ROOT;) {
    directory = directoryOf(directory);
    for (const [name, { kind }] of workspace.list(directory)) if (kind === "file") yield childPath(directory, name);
  }
}

class Neighbours {
  readonly #included: ReadonlySet<string>;
  readonly #byName: ReadonlyMap<string, readonly Template[]>;
  readonly #bySamResource: ReadonlyMap<string, readonly Template[]>;
  readonly #areMerged: boolean;

  constructor(files: readonly SourceFile[]) {
    const templates = files.map((file) => readPiece(file)).filter((each) => each instanceof Template);
    this.#included = new Set(files.flatMap(includedBy));
    this.#byName = groupBy(templates, (template) => [...declaredIn(template)]);
    this.#bySamResource = groupBy(templates, samResourcesIn);
    const loans = templates.flatMap((template) =>
      lackedBy(template).filter((name) => mayMerge(template, this.#byName.get(name))),
    );
    this.#areMerged = loans.length >= MIN_LOANS;
  }

  includes({ file: { path } }: Template): boolean {
    return this.#included.has(path) || this.#included.has(`//${nameOf(path)}`);
  }

  lends(name: string, borrower: Template): boolean {
    if (!this.#areMerged) return false;
    if (mayMerge(borrower, this.#byName.get(name))) return true;
    // SAM names what it generates by adding to the id of the source.
    return [...name.matchAll(/\B[A-Z]|\./g)].some(({ index }) =>
      mayMerge(borrower, this.#bySamResource.get(name.slice(0, index))),
    );
  }
}

/** Of files that are merged, as by `rain merge`, one has the parameters. Two that have their own are separate stacks. */
function mayMerge(template: Template, others: readonly Template[] = []): boolean {
  return others.some(
    (other) => other.file.path !== template.file.path && !(hasParameters(template) && hasParameters(other)),
  );
}

function hasParameters(template: Template): boolean {
  return template.parameters.size > 0;
}

/** Paths, and for a URL `//` and the name of the file. */
const includedBy = memoizeWeakly((file: SourceFile): string[] =>
  [...file.text.matchAll(INCLUSION)].flatMap(([, following = ""]) => {
    const location = following.split(/[^\w./:-]+/).find(mayBeTemplate);
    if (location === undefined) return [];
    const path = location.includes("//") ? `//${nameOf(location)}` : resolvePath(directoryOf(file.path), location);
    return path === undefined || path === file.path ? [] : [path];
  }),
);
