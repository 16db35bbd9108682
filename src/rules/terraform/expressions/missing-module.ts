import { posix } from "node:path";
import { replace } from "../../../source/edit.ts";
import { childPath, directoryOf, nameOf } from "../../../source/paths.ts";
import { nearest } from "../../../values/nearest.ts";
import { unsafe } from "../../fixes.ts";
import { code, didYouMean } from "../../prose.ts";
import { defineRule } from "../../rule.ts";
import { MANUAL } from "../manual.ts";
import { meant } from "../../spelling.ts";
import type { Project } from "../../project.ts";

/** A neighbour with a name like it, or the same names under a `..` more or fewer. */
function intendedDirectory(source: string, caller: string, project: Project): string | undefined {
  const isDirectory = (path: string): boolean => path !== caller && project.find(path)?.kind === "directory";
  const missing = posix.join(caller, source).replace(/\/$/, "");
  const parent = directoryOf(missing);
  const neighbours = [...project.list(parent).keys()].filter((name) => isDirectory(childPath(parent, name)));
  const neighbour = meant(nameOf(missing), neighbours) ?? nearest(nameOf(missing), neighbours);
  if (neighbour !== undefined) return childPath(parent, neighbour);
  return [`../${source}`, source.replace(/^\.\.\//, "")]
    .map((other) => posix.join(caller, other).replace(/\/$/, ""))
    .find((path) => !path.startsWith("..") && isDirectory(path));
}

const calling = (source: string): Record<string, string> => ({
  "live/main.tf": `module "network" { source = "${source}" }`,
});
const NETWORK = { "modules/network/main.tf": `output "id" { value = "vpc-1" }` };

export default defineRule({
  id: "terraform/missing-module",
  on: "terraform.call",
  severity: "error",
  stage: "plan",
  summary: "A module's local `source` names a folder that is not there.",
  why: "A local source is relative to the folder of the calling module, so moving or renaming either breaks it.",
  evidence: [MANUAL.files],

  *check({ call: { block, directory, source }, instance: { module } }, project) {
    const written = block.body.attributes.get("source")?.value;
    if (!written || source === undefined || directory === undefined || project.find(directory)) return;
    const intended = project.successorOf(directory, () => intendedDirectory(source, module.directory, project));
    const relative = posix.relative(`/${module.directory}`, `/${intended ?? ""}`).replace(/^(?!\.\.\/)/, "./");
    yield {
      at: written,
      title: "Terraform will not find this module.",
      message: `There is no folder ${code(directory)}.${didYouMean(intended)}`,
      about: "source",
      absent: {
        of: "code",
        by: "terraform",
        path: directory,
        neededBy: module.directory,
        hasLookalike: intended !== undefined,
      },
      fixes:
        intended === undefined ? [] : [unsafe(`Call ${code(intended)}.`, [replace(written, JSON.stringify(relative))])],
    };
  },

  examples: {
    fails: [
      { files: { ...NETWORK, ...calling("../modules/netwrok") }, fixed: calling("../modules/network") },
      { files: { ...NETWORK, ...calling("./modules/network") }, fixed: calling("../modules/network") },
    ],
    passes: [
      { ...NETWORK, ...calling("../modules/network") },
      { ...NETWORK, ...calling("../vendor/dns") },
      { ...NETWORK, ...calling("../modules/networks"), ".gitignore": "modules/networks" },
    ],
  },
});
