import { checkChange, type Comparison } from "../engine/compare.ts";
import { type Config, fails } from "../engine/config.ts";
import { type Analysis, type CheckOptions, Engine } from "../engine/engine.ts";
import { workflowCommands } from "../report/annotations.ts";
import { jsonReport } from "../report/json.ts";
import { unevaluatedSentence } from "../report/review/verdict.ts";
import { sarifReport } from "../report/sarif.ts";
import { inert } from "../report/terminal.ts";
import { closingText, findingText, skippedText, statsText, withheldText } from "../report/text.ts";
import { tallyOf } from "../report/wording.ts";
import { withHelpers } from "./helpers.ts";
import { print, printJson, terminalFor } from "./output.ts";
import { withProgress } from "./progress.ts";
import { openProject, type Project } from "./project.ts";
import { VERSION } from "./version.ts";

export interface CheckFlags {
  readonly format: "text" | "json" | "sarif" | "github";
  readonly base?: string;
  readonly failOn?: Config["failOn"];
  readonly stats?: boolean;
  readonly showWithheld?: boolean;
}

/** Whether it passed. */
export async function check(paths: readonly string[], flags: CheckFlags): Promise<boolean> {
  const project = openProject(paths);
  const config = { ...project.config, failOn: flags.failOn ?? project.config.failOn };
  const outcome = await withProgress((onProgress) =>
    analyse(paths, project, flags.base, { config, paths: project.paths, onProgress }),
  );
  const { findings, withheld, existing, skipped, coverage } = outcome;

  switch (flags.format) {
    case "json":
      printJson({ ...jsonReport(outcome, project.pathOf), ...(flags.stats && { stats: coverage }) });
      break;
    case "sarif":
      printJson(sarifReport(findings, skipped, VERSION));
      break;
    case "github":
      print(workflowCommands(findings, skipped));
      break;
    case "text": {
      const terminal = terminalFor(project);
      for (const finding of findings) print(findingText(finding, project.workspace, terminal));
      print(withheldText(withheld, flags.showWithheld === true, terminal) + skippedText(skipped, terminal));
      const unevaluated = unevaluatedSentence(outcome);
      if (unevaluated !== undefined) print(`${inert(unevaluated)}\n`);
      print(closingText(findings, terminal));
      if (existing.length > 0) print(`Not shown, because the base already had them: ${tallyOf(existing)}.\n`);
    }
  }
  if (flags.stats && flags.format !== "json")
    (flags.format === "text" ? process.stdout : process.stderr).write(statsText(coverage));
  return !fails(findings, config);
}

type Outcome = Pick<Analysis, "findings" | "withheld" | "existing" | "skipped" | "coverage"> &
  Pick<Comparison, "unevaluated">;

async function analyse(
  given: readonly string[],
  project: Project,
  base: string | undefined,
  options: CheckOptions,
): Promise<Outcome> {
  if (base === undefined) {
    const analysis = await withHelpers(given, project, (team) =>
      new Engine({ rendersPolicies: false, team }).check(project.workspace, options),
    );
    return { ...analysis, unevaluated: [] };
  }
  const { changeSince } = await import("./git.ts");
  const comparison = await checkChange(new Engine({ rendersPolicies: false }), changeSince(project, base), options);
  return { ...comparison, findings: comparison.introduced };
}
