import { code } from "../../values/prose.ts";
import { defineRule } from "../rule.ts";
import { MANUAL } from "./manual.ts";
import { RUN_FAILS } from "./references.ts";
import { INCLUDE_ROOT, project } from "./sample.ts";

const INCLUDE_COMMON = `include "common" {\n  path = find_in_parent_folders("common.hcl")\n}\n`;
const OWNER = `variable "owner" {}`;
const ROOT = { "live/root.hcl": `inputs = { owner = "platform" }` };

export default defineRule({
  id: "terragrunt/nested-include",
  on: "terragrunt.nested-include",
  severity: "error",
  stage: "plan",
  summary: "An included file that includes another.",
  why: "Terragrunt allows one level of includes. A unit may have several `include` blocks instead.",
  evidence: [MANUAL.blocks],

  *check({ block, nested, address }) {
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
