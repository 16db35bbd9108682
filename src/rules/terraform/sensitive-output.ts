import { setArgument } from "../../edits/index.ts";
import { flagOf } from "../../terraform/declarations.ts";
import type { ModuleInstance } from "../../terraform/instance.ts";
import { stepsOf } from "../../values/origin.ts";
import type { Value } from "../../values/value.ts";
import { defineRule, type Files, safe } from "../rule.ts";
import { PLAN_FAILS } from "../shared/certainty.ts";
import { searchFor } from "./shared/documents.ts";

/** An unknown is marked if anything that went into it was, which need not be so of the real value. */
function isSurelySensitive(value: Value): boolean {
  if (!value.sensitive) return false;
  return (
    value.kind !== "unknown" ||
    stepsOf(value.origin).some((step) => step.kind === "passed" && step.label?.startsWith("var."))
  );
}

const secretsIn = searchFor(isSurelySensitive);

/** A folder that nothing here calls may still be a module for others, and then its outputs need no mark. */
function isSurelyRoot({ caller, runContext, module }: ModuleInstance): boolean {
  const hasProvider = module.blocks.some(({ type }) => type === "provider");
  return !caller && !runContext.isDetached && (runContext.hasState === true || hasProvider);
}

const exposing = (value: string, mark = ""): Files => ({
  "main.tf": `
    provider "aws" {}
    variable "token" { sensitive = true }
    output "login" {
      value${mark && "    "} = ${value}${mark && `\n      ${mark}`}
    }
  `,
});

export default defineRule({
  id: "terraform/sensitive-output",
  on: "terraform.output",
  severity: "error",
  stage: "plan",
  summary: "An output of a root module holds a sensitive value, and is not marked `sensitive`.",
  why: "Terraform prints the outputs of the root module, so it refuses one that holds a sensitive value unless the output says that this is meant.",
  evidence: ["https://developer.hashicorp.com/terraform/language/values/variables"],

  *check({ block, attribute, value, instance }) {
    if (!block || flagOf(block, "sensitive") || secretsIn(value).length === 0 || !isSurelyRoot(instance)) return;
    const edits = setArgument(block.body, "sensitive", true);
    yield {
      at: attribute.value,
      title: PLAN_FAILS,
      message: "This holds a sensitive value, which an output of the root module may do only with `sensitive = true`.",
      about: "",
      fixes: [safe("Mark the output as sensitive.", edits)],
    };
  },

  examples: {
    fails: [
      { files: exposing("{ token = var.token }"), fixed: exposing("{ token = var.token }", "sensitive = true") },
      { files: exposing('"${var.token}"'), fixed: exposing('"${var.token}"', "sensitive = true") },
    ],
    passes: [exposing('nonsensitive(var.token != "")'), exposing("keys({ token = var.token })")],
  },
});
