import { posix } from "node:path";
import { replaceText } from "../../edits/index.ts";
import { directoryOf, isWithin } from "../../source/paths.ts";
import { encloses } from "../../source/span.ts";
import type { Module, ModuleCall } from "../../terraform/module.ts";
import { code } from "../../values/prose.ts";
import { flatText } from "../../values/strings.ts";
import type { Project } from "../project.ts";
import { defineRule, safe, unsafe } from "../rule.ts";
import { project } from "./shared/examples.ts";

const CALLS_SIBLING = {
  ...project("", `module "label" { source = "../label" }`),
  "modules/label/main.tf": `output "name" { value = "app" }`,
};
const WITH_SIBLINGS = { "live/app/terragrunt.hcl": `terraform {\n  source = "../../modules//app"\n}\n\n\n` };

/** The calls of local modules that are there, at any depth, by directory. */
function localCalls(root: Module, repository: Project): Map<string, ModuleCall> {
  const found = new Map<string, ModuleCall>();
  const modules = [root];
  for (const module of modules) {
    for (const call of module.calls.values()) {
      const { directory } = call;
      if (directory === undefined || found.has(directory) || repository.find(directory)?.path !== directory) continue;
      found.set(directory, call);
      modules.push(repository.module(directory));
    }
  }
  return found;
}

export default defineRule({
  id: "terragrunt/module-not-copied",
  on: "terragrunt.unit",
  severity: "error",
  stage: "plan",
  summary: "A module that calls a local module outside the folder that Terragrunt copies.",
  why: "Terragrunt copies only the part of `source` before `//` to its cache, and runs Terraform there. A relative call that leaves that folder finds nothing.",
  evidence: [
    "https://github.com/gruntwork-io/terragrunt/blob/9f5b3f55309c0bfe7ff174898adaf8682b4c47f7/docs/_docs/04_reference/config-blocks-and-attributes.md",
  ],

  *check({ run: { source, module } }, repository) {
    if (!source.written || source.directory !== module.directory) return;
    const outside = [...localCalls(module, repository)].filter(([directory]) => !isWithin(source.copied, directory));
    const [first] = outside;
    if (!first) return;
    let common = source.copied;
    while (!outside.every(([directory]) => isWithin(common, directory))) common = directoryOf(common);

    const { value, attribute } = source.written;
    const inner = posix.relative(common, source.directory);
    const flat = value.kind === "string" ? flatText(value.parts).replace(/\/$/, "") : "";
    const start = flat.length - inner.length - (flat.includes("//") ? 2 : 1);
    const isAtTheEnd = value.kind === "string" && flat.slice(start).replace("//", "/") === `/${inner}`;
    const edits = isAtTheEnd ? replaceText(value, start, flat.length, `//${inner}`) : undefined;
    // A local that holds part of the path may have other uses.
    const grade = edits?.every(({ span }) => encloses(attribute.value, span)) ? safe : unsafe;
    yield {
      at: attribute.value,
      about: "source",
      title: "This unit will fail to initialise.",
      message: `Terragrunt copies only ${code(source.copied)}, but ${code(first[1].address)} needs ${code(first[0])}. Put \`//\` after the folder that holds both.`,
      related: [{ span: first[1].block.header, label: "the call" }],
      fixes: [grade(`Copy all of ${code(common)}.`, edits)],
    };
  },

  examples: {
    fails: [{ files: CALLS_SIBLING, fixed: WITH_SIBLINGS }],
    passes: [{ ...CALLS_SIBLING, ...WITH_SIBLINGS }],
  },
});
