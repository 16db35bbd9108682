import type { Problem } from "../../hcl/evaluation-error.ts";
import { code } from "../../values/prose.ts";
import { flatText, partsOf } from "../../values/strings.ts";
import type { Report } from "../rule.ts";
import { safe } from "../shared/fixes.ts";

/**
 * A document that a decoder refuses, reported at its own mistake, so that all its readers make one finding. Nothing where
 * the call is the place to look: for a short value, or for a file of another format.
 */
export function undecodable(
  problem: Problem,
): Pick<Report, "at" | "message" | "proof" | "related" | "fixes"> | undefined {
  if (problem.kind !== "argument" || !problem.flaw) return undefined;
  const { call, values, flaw } = problem;
  const [document] = values;
  const { path, text } = flaw.span.file;
  const isInCode = /\.(?:tf|tofu|hcl|tfvars)$/.test(path);
  if (!document || (isInCode && !flatText(partsOf(document) ?? []).includes("\n"))) return undefined;
  if (call.name === "jsondecode" && /\.ya?ml$/.test(path)) return undefined;
  const reason = flaw.message.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());
  return {
    at: flaw.span,
    proof: document,
    message: `${code(`${call.name}()`)} cannot read this ${isInCode ? "text" : "file"}: ${reason}.`,
    related: [{ span: call, label: "it is decoded here" }],
    // A comma that a directive repeats is wrong only the last time.
    fixes: text.includes("%{") ? [] : [safe("Mend the JSON.", flaw.repair)],
  };
}
