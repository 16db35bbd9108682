// npm run replay -- [--commits 25] CHECKOUT...
// Checks the latest changes to each repository's code as if they were pull requests, and prints what each introduced.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Finding } from "../src/engine/finding.ts";

const CLI = resolve("dist/launcher.cjs");
const HCL = ["*.tf", "*.tfvars", "*.hcl", ":!*.lock.hcl"];
const DATA = ["*.yaml", "*.yml", "*.json", "*.template"];

const { values: options, positionals: checkouts } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "25" } },
});

function git(cwd: string, ...args: string[]): string[] {
  return execFileSync("git", args, { cwd, encoding: "utf8" }).split("\n").filter(Boolean);
}

/** The latest commits of the branch that change HCL, or a file that is a template today. Each has a parent. */
function changesIn(clone: string): string[] {
  const { stdout } = spawnSync("git", ["grep", "-lzE", 'Type"?: *[\'"]?AWS::', "--", ...DATA], { cwd: clone });
  const templates = stdout.toString().split("\0").filter(Boolean);
  const limits = ["--first-parent", "--min-parents=1", `--max-count=${options.commits}`];
  return git(clone, "rev-list", ...limits, "HEAD", "--", ...HCL, ...templates);
}

function alarmsIn(cwd: string, ...flags: string[]): Finding[] {
  const command = [CLI, "check", "--format", "json", "--fail-on", "never", ...flags];
  const output = execFileSync(process.execPath, command, { cwd, encoding: "utf8", maxBuffer: Infinity });
  return (JSON.parse(output) as { findings: Finding[] }).findings.filter(({ severity }) => severity !== "note");
}

const total = { changes: 0, flagged: 0, findings: 0, gone: 0 };
for (const checkout of checkouts) {
  const clone = mkdtempSync(join(tmpdir(), "preapply-replay-"));
  git(".", "clone", "--quiet", "--shared", checkout, clone);
  const standing = new Set(alarmsIn(clone).map(({ fingerprint }) => fingerprint));

  for (const commit of changesIn(clone)) {
    git(clone, "checkout", "--quiet", "--force", commit);
    const introduced = alarmsIn(clone, "--base", `${commit}^`);
    total.changes++;
    if (introduced.length > 0) total.flagged++;
    for (const { fingerprint, severity, rule, file, line, message } of introduced) {
      const fate = standing.has(fingerprint) ? "stays" : "gone ";
      console.log(`${fate} ${checkout} ${commit.slice(0, 8)} ${severity} ${rule} ${file}:${line} ${message}`);
      total.findings++;
      if (!standing.has(fingerprint)) total.gone++;
    }
  }
  rmSync(clone, { recursive: true });
}
console.log(
  `${total.flagged} of ${total.changes} changes introduced ${total.findings} errors and warnings, of which ${total.gone} are gone from the latest commit`,
);
