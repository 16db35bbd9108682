import { groupBy } from "../source/group.ts";
import { nameOf } from "../source/paths.ts";
import type { Workspace } from "../source/workspace.ts";
import { Scenario } from "../values/scenario.ts";
import { knownText } from "../values/strings.ts";
import type { Value } from "../values/value.ts";
import { constantValue } from "./constants.ts";
import type { Assignment } from "./instance.ts";
import type { Module, VariableDeclaration } from "./module.ts";
import { isBlank, isPlaceholder } from "./placeholders.ts";
import type { FileObserver } from "./syntax.ts";
import type { ModuleTarget } from "./targets.ts";
import { autoVarFiles, readVarFile } from "./var-files.ts";

export interface VarFile {
  readonly path: string;
  readonly assignments: readonly Assignment[];
}

/** One way in which a root module is run. */
export interface Environment {
  readonly scenario: Scenario;
  readonly files: readonly VarFile[];
  readonly assignments: ReadonlyMap<string, Assignment>;
  /** Whether a variable that these files leave out may get its value from somewhere else. */
  readonly isPartial: (variable: VariableDeclaration) => boolean;
}

/** One or two empty strings are values, but more make a form. */
const MOST_EMPTY_VALUES = 2;
const EXAMPLE_FILE = /(?:^|[._-])(?:example|sample|template|tmpl|dist)s?(?:[._-]|$)/i;
/** A root that is copied to where it runs, and gets its values there. */
const STARTER = /(?:^|\/)(?:templates|starters?|skeletons?)(?:\/|$)/;
const STAGE =
  /(?<![a-z])(?:dev|develop|development|test|testing|qa|uat|stage|staging|stg|preprod|nonprod|prod|prd|production|sandbox|demo|live)(?![a-z])/gi;

export function environmentsOf(
  module: Module,
  target: ModuleTarget,
  configured: readonly string[],
  workspace: Workspace,
  observer: FileObserver,
): Environment[] {
  const read = (path: string): VarFile[] => {
    const assignments = readVarFile(workspace, path, observer);
    return assignments ? [{ path, assignments }] : [];
  };
  const autoPaths = autoVarFiles(workspace, module.directory);
  const automatic = autoPaths.flatMap(read);
  const others = target.varFiles.filter((path) => !autoPaths.includes(path) && !EXAMPLE_FILE.test(nameOf(path)));
  const named = [...new Set([...others, ...(target.role === "root" ? configured : [])])]
    .flatMap(read)
    .filter((file) => isMeantFor(module, file));
  const setters = groupBy(named, ({ assignments }) => assignments.map(({ name }) => name));
  const hasUnreadFile = automatic.length < autoPaths.length;
  const hasTemplate =
    STARTER.test(module.directory) ||
    [...workspace.list(module.directory).keys()].some((name) => name.includes(".tfvars") && EXAMPLE_FILE.test(name));

  const environment = (own?: VarFile): Environment => {
    const files = own ? [...automatic, own] : automatic;
    const given = new Map(files.flatMap(({ assignments }) => assignments).map((entry) => [entry.name, entry]));
    const isLayered = (name: string): boolean =>
      own !== undefined && (setters.get(name) ?? []).some((other) => other !== own && !areAlternatives(own, other));
    const gaps = new Set(files.flatMap(gapsIn));
    const ownNames = new Set(own?.assignments.map(({ name }) => name));
    const lacksValues =
      target.role === "library" ||
      gaps.size > 0 ||
      (hasTemplate && files.length === 0) ||
      [...module.variables.values()].some((variable) => !variable.default && !given.has(variable.name));
    return {
      scenario: own ? new Scenario().within(`with ${own.path}`) : new Scenario(),
      files,
      assignments: new Map(
        Array.from(given).filter(([name, entry]) => !gaps.has(entry) && (ownNames.has(name) || !isLayered(name))),
      ),
      isPartial({ name, default: fallback, isSensitive }) {
        if (!fallback || hasUnreadFile || given.has(name) || isLayered(name)) return true;
        const value = constantValue(fallback.value);
        const mayBeSupplied = lacksValues || isSensitive || (own !== undefined && !setters.has(name));
        return isPlaceholder(value) || isForm(value) || (mayBeSupplied && isBlank(value));
      },
    };
  };
  return named.length === 0 ? [environment()] : named.map(environment);
}

/** An object of which every field is still to be filled in. */
function isForm(value: Value): boolean {
  if (value.kind !== "mapping" || !isBlank(value)) return false;
  return [...value.entries.values()].filter((field) => knownText(field) === "").length > MOST_EMPTY_VALUES;
}

/** What is still to be filled in. */
function gapsIn({ assignments }: VarFile): Assignment[] {
  const empty = assignments.filter(({ value }) => knownText(value) === "");
  return [
    ...assignments.filter(({ value }) => isPlaceholder(value)),
    ...(empty.length > MOST_EMPTY_VALUES ? empty : []),
  ];
}

/** A file of backend settings, or another module's file, shares at most a few names with the module by chance. */
function isMeantFor({ variables }: Module, { assignments }: VarFile): boolean {
  const declared = assignments.filter(({ name }) => variables.has(name)).length;
  return declared > 0 && declared * 2 >= assignments.length;
}

/** `dev.tfvars` and `prod.tfvars` are never used together, as `common.tfvars` and `prod.tfvars` may be. */
function areAlternatives(a: VarFile, b: VarFile): boolean {
  const [first, second] = [a, b].map(({ path }) => path.match(STAGE)?.join());
  return first !== undefined && second !== undefined && first !== second;
}
