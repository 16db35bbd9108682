import { posix } from "node:path";
import { replace } from "../../../source/edit.ts";
import { childPath, directoryOf, nameOf, ROOT } from "../../../source/paths.ts";
import type { Workspace } from "../../../source/workspace.ts";
import { mayBeFetched } from "../../../terraform/absent-files.ts";
import { nearest } from "../../../values/nearest.ts";
import { unsafe } from "../../fixes.ts";
import { code, didYouMean } from "../../prose.ts";
import { defineRule } from "../../rule.ts";
import { providedUnder } from "../../terragrunt/repository.ts";
import { MANUAL } from "../manual.ts";
import { meant } from "../../spelling.ts";

/** A neighbour with a name like it, or the same names under a `..` more or fewer. */
function intendedDirectory(source: string, caller: string, workspace: Workspace): string | undefined {
  const isDirectory = (path: string): boolean => path !== caller && workspace.find(path)?.kind === "directory";
  const missing = posix.join(caller, source).replace(/\/$/, "");
  const parent = directoryOf(missing);
  const neighbours = [...workspace.list(parent).keys()].filter((name) => isDirectory(childPath(parent, name)));
  const neighbour = meant(nameOf(missing), neighbours) ?? nearest(nameOf(missing), neighbours);
  if (neighbour !== undefined) return childPath(parent, neighbour);
  return [`../${source}`, source.replace(/^\.\.\//, "")]
    .map((other) => posix.join(caller, other).replace(/\/$/, ""))
    .find((path) => !path.startsWith("..") && isDirectory(path));
}

/** A script writes a file of this name, and the source is relative to that copy. Any module has a `main.tf`. */
function isCopiedElsewhere(path: string, workspace: Workspace): boolean {
  return nameOf(path) !== "main.tf" && providedUnder(workspace, ROOT)?.files.has(nameOf(path)) === true;
}

const calling = (source: string): Record<string, string> => ({
  "live/main.tf": `module "network" { source = "${source}" }`,
});
const NETWORK = { "modules/network/main.tf": `output "id" { value = "vpc-1" }` };

export default defineRule({
  id: "terraform/missing-module",
  on: "terraform.call",
  severity: "warning",
  stage: "plan",
  summary: "A module's local `source` names a folder that is not there, beside one that seems to be meant.",
  why: "A local source is relative to the folder of the calling module, so moving or renaming either breaks it. A folder that resembles none in the repository may be fetched before the run, and is not reported.",
  evidence: [MANUAL.files],

  *check({ call: { block, directory, source }, instance: { module } }, workspace) {
    const written = block.body.attributes.get("source")?.value;
    if (!written || source === undefined || directory === undefined || workspace.find(directory)) return;
    const intended = intendedDirectory(source, module.directory, workspace);
    if (intended === undefined || mayBeFetched(workspace, directory) || isCopiedElsewhere(block.file.path, workspace))
      return;
    const relative = posix.relative(`/${module.directory}`, `/${intended}`).replace(/^(?!\.\.\/)/, "./");
    yield {
      at: written,
      title: "Terraform will not find this module.",
      message: `There is no folder ${code(directory)}.${didYouMean(intended)}`,
      about: "source",
      fixes: [unsafe(`Call ${code(intended)}.`, [replace(written, JSON.stringify(relative))])],
    };
  },

  examples: {
    fails: [
      { files: { ...NETWORK, ...calling("../modules/netwrok") }, fixed: calling("../modules/network") },
      { files: { ...NETWORK, ...calling("./modules/network") }, fixed: calling("../modules/network") },
    ],
    passes: [
      {
        ...NETWORK,
        "modules/shared/network.tf": `module "network" { source = "../modules/network" }`,
        "live/Makefile": "network.tf:\n\tsed s/REGION/eu/ <../modules/shared/network.tf >network.tf\n",
      },
      { ...NETWORK, ...calling("../vendor/dns") },
      { ...NETWORK, ...calling("../modules/networks"), ".gitignore": "modules/networks" },
    ],
  },
});
