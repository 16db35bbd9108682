import { nameOf } from "../../source/paths.ts";
import { sharedByTargets } from "../../source/recording.ts";
import { SourceFile } from "../../source/source-file.ts";
import { walk, type Workspace } from "../../source/workspace.ts";

/** The files in which people say, or script, how a unit is run. */
const RUNS_UNITS = /\.(?:hcl|md|sh|bash|ps1|mk|ya?ml)$|^(?:Makefile|Jenkinsfile|[Jj]ustfile|\.env.*|\.?mise\.toml)$/;
const SETS_VARIABLE = /(?:TF_VAR_|-var[= ]+["']?)([\w-]*)/g;

function filesUnder(workspace: Workspace, root: string): string[] {
  return [...walk(workspace, root, (directory) => !/^(?:node_modules|\.terra.*)$/.test(nameOf(directory)))];
}

/** The names of all files and directories. */
export const namesUnder = sharedByTargets(
  (workspace, root) => new Set(filesUnder(workspace, root).flatMap((path) => path.split("/"))),
);

/** The variables that a script or a document sets on the command line or in the environment. */
export const scriptedVariables = sharedByTargets((workspace, root): ReadonlySet<string> | "any" => {
  const names = new Set<string>();
  for (const path of filesUnder(workspace, root)) {
    const file = RUNS_UNITS.test(nameOf(path)) ? workspace.read(path) : undefined;
    if (!(file instanceof SourceFile)) continue;
    const { text } = file;
    if (!path.endsWith(".hcl") && text.includes("-var-file") && /terragrunt|TF_CLI_ARGS/i.test(text)) return "any";
    for (const [, name = ""] of text.matchAll(SETS_VARIABLE)) {
      // `TF_VAR_${name}` in a script may set any of them.
      if (name === "" && !/\.(?:md|hcl)$/.test(path)) return "any";
      names.add(name);
    }
  }
  return names;
});
