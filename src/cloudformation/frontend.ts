import { observeDeployment } from "../aws/observe.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Frontend, Target } from "../values/frontend.ts";
import type { Observer } from "../values/observer.ts";
import { deploymentOf } from "./deployment.ts";
import { looksLikeTemplate, mayBeTemplate } from "./detect.ts";
import { nestedStacksOf } from "./nested.ts";
import { Stack } from "./stack.ts";
import type { CloudFormationSubjects } from "./subjects.ts";
import { readTemplate, Template } from "./template.ts";

export const cloudformation: Frontend<Target, CloudFormationSubjects> = {
  discover: (workspace, files) =>
    files
      .filter((path) => {
        const file = mayBeTemplate(path) ? workspace.read(path) : undefined;
        return file instanceof SourceFile ? looksLikeTemplate(file.text) : file?.cause === "encoding";
      })
      .map((path) => ({ path })),

  evaluate({ path }, workspace, observer) {
    const file = workspace.read(path);
    const template = file instanceof SourceFile ? readTemplate(file) : undefined;
    if (template instanceof Template) evaluateTemplate(template, workspace, observer);
    else if (template && "reason" in template) observer.skip(path, template.reason);
    else if (template) observer.syntaxError(template, template.syntax);
    else if (file && "cause" in file) observer.unreadable(file);
  },
};

function evaluateTemplate(template: Template, workspace: Workspace, observer: Observer<CloudFormationSubjects>): void {
  const stack = new Stack(template, workspace, observer);
  stack.evaluate();
  if (template.hasMacro) observer.skip(template.file.path, "its policies and properties go through a macro");
  else if (template.rewriter)
    observer.skip(
      template.file.path,
      `it goes through ${template.rewriter}, so its names, lookups and lists are not checked`,
    );
  const deployment = deploymentOf(stack);
  observeDeployment(deployment, observer);
  for (const nested of nestedStacksOf(stack, workspace)) stack.see("cloudformation.nested-stack", nested);
  observer.see("cloudformation.stack", { address: deployment.address, stack, deployment });
}
