import { readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { describeGrants } from "../engine/effects.ts";
import { Engine } from "../engine/engine.ts";
import { fixWorkspace } from "../engine/fix.ts";
import { patchOf, type Rewrite, rewritesOf } from "../report/fix-preview.ts";
import { inert } from "../report/terminal.ts";
import { closingText, diffLineText, skippedText } from "../report/text.ts";
import { counted } from "../rules/prose.ts";
import { changeSince } from "./git.ts";
import { print, terminalFor } from "./output.ts";
import { withProgress } from "./progress.ts";
import { openProject, type Project } from "./project.ts";
import { protectionIn, whyUnwritable } from "./protection.ts";

export interface FixFlags {
  readonly unsafe?: boolean;
  readonly diff?: boolean;
  readonly base?: string;
}

export async function fix(given: readonly string[], { unsafe = false, diff, base }: FixFlags): Promise<void> {
  const project = openProject(given);
  const { workspace, config, paths, pathOf } = project;
  const terminal = terminalFor(project);
  const options = { config, paths, unsafe, whyProtected: protectionIn(project) };
  const { files, applied, grants, leftAlone, remaining } = await withProgress(async (onProgress) => {
    const engine = new Engine({ rendersPolicies: false });
    const change = base === undefined ? undefined : changeSince(project, base);
    const baseline = change && (await engine.baseline({ workspace: change.base, renames: change.renames }, options));
    return fixWorkspace(engine, workspace, { ...options, baseline, onProgress });
  });
  const rewrites = rewritesOf(workspace, files);

  if (diff) {
    print(
      rewrites
        .flatMap((rewrite) => patchOf(rewrite).split(/(?<=\n)/))
        .map((line) => diffLineText(line, terminal))
        .join(""),
    );
    process.stderr.write(`Would fix ${counted(applied.length, "finding")} in ${counted(files.length, "file")}.\n`);
  } else {
    await write(rewrites, project);
    for (const { file, line, rule, fix } of applied)
      print(`${inert(`${pathOf(file)}:${line}: ${fix.description}`)} ${terminal.colors.dim(`[${rule}]`)}\n`);
    print(
      applied.length > 0
        ? `Fixed ${counted(applied.length, "finding")} in ${counted(files.length, "file")}.\n`
        : "Nothing was fixed.\n",
    );
  }
  const left = remaining.findings.length > 0 ? closingText(remaining.findings, terminal, "Left:") : "";
  const notices = [
    ...describeGrants(grants).map((grant) => `A policy ${diff ? "then" : "now"} ${grant}.`),
    ...leftAlone.map(({ file, reason }) => `${pathOf(file)}: left alone, since ${reason}`),
  ];
  (diff ? process.stderr : process.stdout).write(
    notices.map((line) => `${inert(line)}\n`).join("") + skippedText(remaining.skipped, terminal) + left,
  );
}

/** Writes nothing unless it can write every file, since a fix may span several. */
async function write(rewrites: readonly Rewrite[], { root, pathOf }: Project): Promise<void> {
  for (const { before } of rewrites) {
    const file = join(root, before.path);
    if (whyUnwritable(file) !== undefined || readFileSync(file, "utf8") !== before.content)
      throw new Error(`${pathOf(before.path)} changed while it was being checked, so nothing was written`);
  }
  for (const { after } of rewrites) await writeFileAtomic(join(root, after.path), after.content);
}
