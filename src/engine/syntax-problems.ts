import type { SyntaxProblem } from "../source/span.ts";
import { isLegacySyntax } from "../terraform/legacy.ts";
import type { Syntax } from "../values/observer.ts";
import { hashiCorpParses } from "./second-opinion.ts";

/** Jinja, Go templates and ERB, as scaffolding tools use them. `{{resolve:` is CloudFormation's own, and `${{` a slip. */
const PLACEHOLDER = /(?<!\$)\{\{(?!resolve:|\s*\w+\s*=)[^{}]*\}\}|\{%[^%]*%\}|<%[^%]*%>/;
/** All that git writes for a symbolic link where it makes none, as on Windows. */
const LINK_TARGET = /^[\w./-]+\.(?:tf|tofu|tfvars|hcl|json)\s*$/;

/** Why a file that we cannot parse may have no fault. Nothing if the real tool would refuse it too. */
export async function excuseFor(problem: SyntaxProblem, syntax: Syntax): Promise<string | undefined> {
  const { span, message, isLimit } = problem;
  if (isLimit) return message;
  const { file, start } = span;
  if (syntax !== "hcl-template" && PLACEHOLDER.test(file.lineText(file.lineAt(start))))
    return "another tool must fill it in first";
  if (LINK_TARGET.test(file.text)) return "it is a symbolic link that was saved as text";
  if (isLegacySyntax(problem)) return "it is written for Terraform 0.11";
  if (syntax === "json" || syntax === "yaml") return undefined;
  return (await hashiCorpParses(file, syntax)) ? `preapply cannot parse it: ${message}` : undefined;
}
