import { groupBy } from "../../../source/group.ts";
import { directoryOf, nameOf, ROOT } from "../../../source/paths.ts";
import { sharedByTargets } from "../../../source/recording.ts";
import { SourceFile } from "../../../source/source-file.ts";
import { walk, type Workspace } from "../../../source/workspace.ts";
import { isConfiguration, loadModule } from "../../../terraform/load.ts";
import { IGNORE_FILES } from "../../../terraform/syntax.ts";

const PROGRAM = /\.(?:go|py|rb|rs|sh|[jt]s)$/;

const copiedUnder = sharedByTargets((workspace, root) => {
  const files = [...walk(workspace, root, (directory) => !/^(?:node_modules|\..*)$/.test(nameOf(directory)))];
  const names = Array.from(groupBy(files, (path) => [directoryOf(path)])).flatMap(([directory, paths]) => {
    const [only, another] = paths.filter(isConfiguration);
    const programs = paths.filter((path) => PROGRAM.test(path));
    if (only === undefined || another !== undefined || programs.length === 0) return [];
    const { blocks, variables } = loadModule(workspace, directory, IGNORE_FILES);
    const namesIt = (path: string): boolean => {
      const program = workspace.read(path);
      return program instanceof SourceFile && program.text.includes(nameOf(only));
    };
    return blocks.length === variables.size && programs.some(namesIt) ? [...variables.keys()] : [];
  });
  return new Set(names.map((name) => `var.${name}`));
});

/** Whether a lone file of variables declares it, which a program beside it names, and so copies into the modules that it runs. */
export function isCopiedIn(address: string, workspace: Workspace): boolean {
  return address.startsWith("var.") && copiedUnder(workspace, ROOT)?.has(address) === true;
}
