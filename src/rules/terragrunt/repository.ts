import { nameOf } from "../../source/paths.ts";
import { sharedByTargets } from "../../source/recording.ts";
import { SourceFile } from "../../source/source-file.ts";
import { walk, type Workspace } from "../../source/workspace.ts";
import { moduleDirectories, outlineOf } from "../../terraform/outline.ts";
import { isVarFile } from "../../terraform/var-files.ts";
import { UNIT_FILE } from "../../terragrunt/files.ts";
import { sourceOfUnit } from "../../terragrunt/source.ts";
import { openSilently } from "../../terragrunt/surroundings.ts";

/** The files in which people say, or script, how a unit is run. */
const RUNS_UNITS =
  /\.(?:hcl|md|rst|adoc|sh|bash|zsh|ps1|bat|mk|env|groovy|ya?ml)$|^(?:(?:Make|Jenkins|Docker|Rake|[Jj]ust)file|\.env)|^\.?mise\.toml$/;
const PROSE = /\.(?:md|rst|adoc|hcl)$/;
/** What marks a file as one to copy and fill in: `env.hcl.example`, `sample.env`. */
const SAMPLE_MARK = /[._-](?:example|sample|template|dist|tm?pl|j2)(?=\.|$)|^(?:example|sample|template)[._-]/;
const SETS_VARIABLE = /(?:TF_VAR_|-var[= ]+["']?)([\w-]*)/g;
const ASSIGNS = /^[ \t#]*"?([\w-]+)"?[ \t]*[=:]/gm;
const WRITES_FILE =
  /(?:(?<![=-])> +| >>?(?=\w)|(?:\btee|\b(?:cp|mv|ln)(?: +\S+){1,3}?| -o| --output) +)["']?([^\s"']+)["']?(?= *(?:$|[<;&|]))/gm;

/** What the repository shows to be given at the time of a run. */
interface Provided {
  readonly variables: ReadonlySet<string>;
  /** A script passes values without naming them. */
  readonly hasAnyVariable: boolean;
  /** The names of the files that a script writes, or that have a sample to copy. */
  readonly files: ReadonlySet<string>;
}

function filesUnder(workspace: Workspace, root: string): string[] {
  return [...walk(workspace, root, (directory) => !/^(?:node_modules|\.terra.*)$/.test(nameOf(directory)))];
}

function captured(pattern: RegExp, text: string): string[] {
  return Array.from(text.matchAll(pattern), ([, name = ""]) => name);
}

/** The names of all files and directories. */
export const namesUnder = sharedByTargets(
  (workspace, root) => new Set(filesUnder(workspace, root).flatMap((path) => path.split("/"))),
);

export const providedUnder = sharedByTargets((workspace, root): Provided => {
  const provided = { variables: new Set<string>(), hasAnyVariable: false, files: new Set<string>() };
  for (const path of filesUnder(workspace, root)) {
    const name = nameOf(path).replace(SAMPLE_MARK, "");
    const isSample = name !== nameOf(path);
    if (isSample) provided.files.add(name);
    const listsValues = isSample && isVarFile(name);
    const file =
      listsValues || [name, nameOf(path)].some((one) => RUNS_UNITS.test(one)) ? workspace.read(path) : undefined;
    if (!(file instanceof SourceFile)) continue;
    const { text } = file;
    const variables = captured(listsValues ? ASSIGNS : SETS_VARIABLE, text);
    for (const variable of variables) provided.variables.add(variable);
    if (name.endsWith(".hcl")) continue;
    for (const written of captured(WRITES_FILE, text)) provided.files.add(nameOf(written));
    // `TF_VAR_${name}` in a script may set any of them.
    provided.hasAnyVariable ||=
      (variables.includes("") && !PROSE.test(name)) ||
      (text.includes("-var-file") && /terragrunt|TF_CLI_ARGS/i.test(text));
  }
  return provided;
});

/** The directories that a `module` block calls. */
export const calledUnder = sharedByTargets(
  (workspace, root) =>
    new Set(moduleDirectories(filesUnder(workspace, root)).flatMap((path) => outlineOf(workspace, path).callees)),
);

export const unitsUnder = sharedByTargets((workspace, root) =>
  filesUnder(workspace, root).filter((path) => nameOf(path) === UNIT_FILE),
);

const handedOverBy = sharedByTargets((workspace, path) => {
  const unit = openSilently(workspace, path);
  const source = unit && sourceOfUnit(unit);
  return source && { module: workspace.find(source.directory)?.path, names: [...unit.inputs().byName.keys()] };
});

/** For each module's directory, the names that at least one of its units has as inputs. */
export const inputsUnder = sharedByTargets((workspace, root) => {
  const byModule = new Map<string, Set<string>>();
  for (const path of unitsUnder(workspace, root) ?? []) {
    const { module, names = [] } = handedOverBy(workspace, path) ?? {};
    if (module !== undefined) byModule.set(module, new Set([...(byModule.get(module) ?? []), ...names]));
  }
  return byModule;
});
