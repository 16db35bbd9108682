// Checks action.yml and the workflows in the manual. It needs `actionlint` and `shellcheck` on the PATH.
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse, stringify } from "yaml";

const MANUAL = "docs/github-app.md";

interface Action {
  readonly inputs: Record<string, unknown>;
  readonly runs: { readonly steps: readonly object[] };
}

/** actionlint knows an action's metadata and inputs only if a workflow uses it by its path. */
function documentedWorkflows(): string[] {
  const workflows = Array.from(readFileSync(MANUAL, "utf8").matchAll(/^```yaml\n(.*?)^```/gms), ([, yaml = ""]) => yaml)
    .filter((yaml) => /^jobs:/m.test(yaml))
    .map((yaml) => yaml.replace(/uses: OWNER\/preapply@\S+/g, "uses: ./"));
  if (!workflows.some((yaml) => yaml.includes("uses: ./"))) throw new Error(`no workflow in ${MANUAL} uses the Action`);
  return workflows;
}

/** actionlint does not look into a composite action's steps, so it gets them as a reusable workflow. */
function stepsAsWorkflow(): string {
  const action = parse(readFileSync("action.yml", "utf8")) as Action;
  // A workflow may leave it out, so actionlint would not miss it.
  if (action.runs.steps.some((step) => "run" in step && !("shell" in step)))
    throw new Error("a step of action.yml has no `shell`");
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  return stringify({
    on: { workflow_call: { inputs } },
    jobs: { action: { "runs-on": "ubuntu-latest", steps: action.runs.steps } },
  });
}

// Without shellcheck, actionlint would pass over the scripts and not say so.
execFileSync("shellcheck", ["--version"]);

const project = mkdtempSync(join(tmpdir(), "lint-action-"));
try {
  const workflows = join(project, ".github/workflows");
  for (const directory of [workflows, join(project, ".git")]) mkdirSync(directory, { recursive: true });
  copyFileSync("action.yml", join(project, "action.yml"));
  writeFileSync(join(workflows, "steps-of-action.yml"), stepsAsWorkflow());
  for (const [index, yaml] of documentedWorkflows().entries())
    writeFileSync(join(workflows, `documented-${index + 1}.yml`), yaml);
  const { status, error } = spawnSync("actionlint", { cwd: project, stdio: "inherit" });
  if (error) throw error;
  process.exitCode = status ?? 1;
} finally {
  rmSync(project, { recursive: true });
}
