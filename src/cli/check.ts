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
import { openWorkingTree, type WorkingTree } from "./working-tree.ts";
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
  const tree = openWorkingTree(paths);
  const config = { ...tree.config, failOn: flags.failOn ?? tree.config.failOn };
  const outcome = await withProgress((onProgress) =>
    analyse(paths, tree, flags.base, { config, paths: tree.paths, onProgress }),
  );
  const { findings, withheld, existing, skipped, coverage } = outcome;
  const terminal = terminalFor(tree);
  const withheldLines = withheldText(withheld, flags.showWithheld === true, terminal);

  switch (flags.format) {
    case "json":
      printJson({ ...jsonReport(outcome, tree.pathOf), ...(flags.stats && { stats: coverage }) });
      break;
    case "sarif":
      printJson(sarifReport(findings, skipped, VERSION));
      break;
    case "github":
      print(workflowCommands(findings, skipped));
      break;
    case "text": {
      for (const finding of findings) print(findingText(finding, tree.workspace, terminal));
      print(withheldLines + skippedText(skipped, terminal));
      const unevaluated = unevaluatedSentence(outcome);
      if (unevaluated !== undefined) print(`${inert(unevaluated)}\n`);
      print(closingText(findings, terminal, flags.base));
      if (existing.length > 0) print(`Not shown, because the base already had them: ${tallyOf(existing)}.\n`);
    }
  }
  if (flags.format === "sarif" || flags.format === "github") process.stderr.write(withheldLines);
  if (flags.stats && flags.format !== "json")
    (flags.format === "text" ? process.stdout : process.stderr).write(statsText(coverage));
  return !fails(findings, config);
}

type Outcome = Pick<Analysis, "findings" | "withheld" | "existing" | "skipped" | "coverage"> &
  Pick<Comparison, "unevaluated">;

async function analyse(
  given: readonly string[],
  tree: WorkingTree,
  base: string | undefined,
  options: CheckOptions,
): Promise<Outcome> {
  if (base === undefined) {
    const analysis = await withHelpers(given, tree, (team) =>
      new Engine({ rendersPolicies: false, team }).check(tree.workspace, options),
    );
    return { ...analysis, unevaluated: [] };
  }
  const { changeSince } = await import("./git.ts");
  const comparison = await checkChange(new Engine({ rendersPolicies: false }), changeSince(tree, base), options);
  return { ...comparison, findings: comparison.introduced };
}
