import { sharedByTargets } from "../source/recording.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Workspace } from "../source/workspace.ts";

const WORKFLOWS = ".github/workflows";
const GITLAB_PIPELINE = ".gitlab-ci.yml";
const SETS_VARIABLE = /^[ \t]*(?:- )?(?:export )?TF_VAR_([\w-]+) ?[:=]/gm;

const exportedUnder = sharedByTargets((workspace, workflows) => {
  const paths = [GITLAB_PIPELINE, ...Array.from(workspace.list(workflows).values(), ({ path }) => path)];
  const texts = paths.flatMap((path) => {
    const file = workspace.read(path);
    return file instanceof SourceFile && /terragrunt/i.test(file.text) ? file.text : [];
  });
  return new Set(texts.flatMap((text) => Array.from(text.matchAll(SETS_VARIABLE), ([, name]) => name)));
});

/** Whether a pipeline that runs Terragrunt has the variable in its environment, where it beats an input. */
export function isSetByPipeline(workspace: Workspace, name: string): boolean {
  return exportedUnder(workspace, WORKFLOWS)?.has(name) === true;
}
