import { type Doubt, doubt } from "../project/doubt.ts";
import { markBehind, RENDERED_FIRST, renderedFirst } from "../project/rendering.ts";
import { encodingFaultAt } from "../source/encoding.ts";
import type { SyntaxProblem } from "../source/span.ts";
import type { Workspace } from "../source/workspace.ts";
import { isLegacySyntax, OLD_LANGUAGE } from "../terraform/legacy.ts";
import type { Syntax } from "../values/sink.ts";
import { hashiCorpParses } from "./second-opinion.ts";

/** All that git writes for a symbolic link where it makes none, as on Windows. */
const LINK_TARGET = /^[\w./-]+\.(?:tf|tofu|tfvars|hcl|json)\s*$/;

/** With neither field, the real tool would refuse the file too. */
export interface SyntaxVerdict {
  /** Why the file may have no fault. */
  readonly skipReason?: string;
  /** Set if that rests on an assumption. */
  readonly doubt?: Doubt;
}

export async function verdictOn(problem: SyntaxProblem, syntax: Syntax, workspace: Workspace): Promise<SyntaxVerdict> {
  const { span, message, isLimit } = problem;
  if (isLimit) return { skipReason: message };
  if (encodingFaultAt(span)) return {};
  if (LINK_TARGET.test(span.file.text)) return { skipReason: "it is a symbolic link that was saved as text" };
  const isData = syntax === "json" || syntax === "yaml";
  const mark = syntax === "hcl-template" ? undefined : markBehind(span, isData);
  if (mark) return { skipReason: RENDERED_FIRST, doubt: renderedFirst(mark, workspace) };
  if (isLegacySyntax(problem)) return { skipReason: OLD_LANGUAGE, doubt: doubt("old-language", OLD_LANGUAGE, span) };
  return !isData && (await hashiCorpParses(span.file, syntax))
    ? { skipReason: `preapply cannot parse it: ${message}` }
    : {};
}
