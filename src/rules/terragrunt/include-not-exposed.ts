import { setArgument } from "../../edits/index.ts";
import { textOf } from "../../source/span.ts";
import { isInUnit } from "../../terragrunt/subjects.ts";
import { code } from "../../values/prose.ts";
import { defineRule, safe } from "../rule.ts";
import { EXPOSED_ROOT, INCLUDE_ROOT, project, unit } from "./shared/examples.ts";
import { unexposed } from "./shared/references.ts";

const INPUTS = "inputs = { owner = include.root.locals.owner }";
const ROOT = { "live/root.hcl": `locals { owner = "platform" }` };

export default defineRule({
  id: "terragrunt/include-not-exposed",
  on: "hcl.error",
  severity: "error",
  stage: "plan",
  summary: "A reference to an include that is not exposed.",
  why: "An included file's locals and settings can be read as `include.name` only if its block has `expose = true`.",
  evidence: [
    "https://github.com/gruntwork-io/terragrunt/blob/9f5b3f55309c0bfe7ff174898adaf8682b4c47f7/docs/_docs/04_reference/config-blocks-and-attributes.md",
  ],

  *check(failure) {
    const include = isInUnit(failure) ? unexposed(failure) : undefined;
    if (!include) return;
    const { header, body } = include.block;
    yield {
      at: header,
      about: include.name,
      title: "Terragrunt will fail to read this unit.",
      message: `The unit reads ${code(textOf(failure.error.span))}, but this include is not exposed.`,
      related: [{ span: failure.error.span, label: "read here" }],
      fixes: [safe("Expose the include.", setArgument(body, "expose", true))],
    };
  },

  examples: {
    fails: [
      {
        files: { ...project(INCLUDE_ROOT + INPUTS, `variable "owner" {}`), ...ROOT },
        fixed: unit(EXPOSED_ROOT + INPUTS),
      },
    ],
    passes: [{ ...project(EXPOSED_ROOT + INPUTS, `variable "owner" {}`), ...ROOT }],
    defers: [
      {
        files: { ...project(EXPOSED_ROOT + INPUTS.replace("root", "rot"), `variable "owner" {}`), ...ROOT },
        rule: "terragrunt/undeclared-reference",
      },
    ],
  },
});
