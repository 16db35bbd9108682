import type { EvaluationError } from "../../hcl/evaluation-error.ts";
import { replace } from "../../source/edit.ts";
import type { Configuration } from "../../terragrunt/configuration.ts";
import { terragruntFunctionNames } from "../../terragrunt/functions.ts";
import { code, didYouMean, shown } from "../../values/prose.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import { argumentFixes } from "../hcl/call-fixes.ts";
import { undecodable } from "../hcl/explain-call.ts";
import type { Project } from "../project.ts";
import { defineRule, type Report } from "../rule.ts";
import { unsafe } from "../shared/fixes.ts";
import { project, unit } from "./shared/examples.ts";
import { missingMember, RUN_FAILS } from "./shared/references.ts";

const TAGS = `variable "tags" { type = map(string) }`;

function explain(
  error: EvaluationError,
  configuration: Configuration,
  repository: Project,
): Pick<Report, "message" | "fixes" | "proof" | "related"> {
  const { problem, message } = error;
  switch (problem.kind) {
    case "unknown-function": {
      const { name, nameSpan } = problem.call;
      const intended = suggestName(name, terragruntFunctionNames(configuration), "letters") ?? name;
      return {
        message: message + didYouMean(intended),
        fixes: [unsafe(`Call ${code(intended)}.`, [replace(nameSpan, intended)])],
      };
    }
    case "argument-count":
      return { message: `The ${message}.` };
    case "argument": {
      const { call, values, index } = problem;
      const proof = index === undefined ? undefined : values[index];
      return {
        proof,
        message: `${code(`${call.name}()`)}${proof ? ` is given ${shown(proof)}, and` : ""} fails: ${message.replace(/\.$/, "")}.`,
        fixes: argumentFixes(call, values, index ?? 0, repository),
      };
    }
    case "template":
      return { message: `The template fails. ${message}`, related: [{ span: problem.at, label: "in the template" }] };
    case "attribute":
    case "index":
      return { proof: problem.target, message: `${message} The value is ${shown(problem.target)}.` };
    case "operand":
    case "interpolation":
      return { proof: problem.value, message: `${message} The value is ${shown(problem.value)}.` };
    default:
      return { message };
  }
}

export default defineRule({
  id: "terragrunt/invalid-expression",
  on: "terragrunt.error",
  severity: "error",
  stage: "plan",
  summary: "An expression in Terragrunt's own HCL that fails, for at least one unit.",
  why: "Terragrunt evaluates every local and setting of a unit and of the files that it includes, with that unit's data, before it starts Terraform.",
  evidence: ["https://terragrunt.gruntwork.io/docs/reference/built-in-functions/"],
  explains: ["terraform/invalid-argument"],

  *check({ error, configuration, attribute }, repository) {
    if (error.problem.kind === "undeclared" || missingMember(error.problem)) return;
    const explanation = undecodable(error.problem) ?? explain(error, configuration, repository);
    yield { at: error.span, about: attribute.name, title: RUN_FAILS, ...explanation };
  },

  examples: {
    fails: [
      {
        files: project(`inputs = { tags = merge([{ a = "1" }, { b = "2" }]) }`, TAGS),
        fixed: unit(`inputs = { tags = merge([{ a = "1" }, { b = "2" }]...) }`),
      },
      {
        files: project(`inputs = { tags = { Path = get_terragunt_dir() } }`, TAGS),
        fixed: unit(`inputs = { tags = { Path = get_terragrunt_dir() } }`),
      },
    ],
    passes: [project(`inputs = { tags = { Zone = split("-", get_env("ZONE"))[2] } }`, TAGS)],
  },
});
