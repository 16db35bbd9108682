import { code } from "../../values/prose.ts";
import { defineRule } from "../rule.ts";
import { INCLUDE_ROOT, project } from "./shared/examples.ts";
import { RUN_FAILS } from "./shared/references.ts";

const INCLUDE_COMMON = `include "common" {\n  path = find_in_parent_folders("common.hcl")\n}\n`;
const OWNER = `variable "owner" {}`;
const ROOT = { "live/root.hcl": `inputs = { owner = "platform" }` };

export default defineRule({
  id: "terragrunt/nested-include",
  on: "terragrunt.include",
  severity: "error",
  stage: "plan",
  summary: "An included file that includes another.",
  why: "Terragrunt allows one level of includes. A unit may have several `include` blocks instead.",
  evidence: [
    "https://github.com/gruntwork-io/terragrunt/blob/9f5b3f55309c0bfe7ff174898adaf8682b4c47f7/docs/_docs/04_reference/config-blocks-and-attributes.md",
  ],

  *check({ block, body, address }) {
    const nested = body.blocks.find(({ type }) => type === "include");
    if (!nested) return;
    yield {
      at: nested.header,
      about: "include",
      title: RUN_FAILS,
      message: `${code(address)} includes this file, and an included file cannot include another. Move this block to the unit.`,
      related: [{ span: block.header, label: "included here" }],
    };
  },

  examples: {
    fails: [{ files: { ...project(INCLUDE_COMMON, OWNER), ...ROOT, "live/common.hcl": INCLUDE_ROOT } }],
    passes: [{ ...project(INCLUDE_ROOT + INCLUDE_COMMON, OWNER), ...ROOT, "live/common.hcl": "locals {}" }],
  },
});
