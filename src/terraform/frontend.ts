import { memoizeWeakly } from "../source/lazy.ts";
import { describeLimit, LIMITS } from "../source/limits.ts";
import type { Frontend } from "../values/frontend.ts";
import { seeingOnly } from "../values/observer.ts";
import { Scenario } from "../values/scenario.ts";
import { constantValue } from "./constants.ts";
import { type Environment, environmentsOf } from "./environments.ts";
import { isInLegacyLanguage } from "./legacy.ts";
import { loadModule } from "./load.ts";
import type { Module, VariableDeclaration } from "./module.ts";
import { isOnlyValidated, keepsState } from "./outline.ts";
import { isBlank, isPlaceholder } from "./placeholders.ts";
import { evaluateAlone, evaluateRoot, instantiateRoot, type Root } from "./root.ts";
import type { TerraformSubjects } from "./subjects.ts";
import { discoverModules, type ModuleTarget } from "./targets.ts";
import { usesOf } from "./uses.ts";

export interface TerraformOptions {
  /** Further variable files, each applied to the roots that declare its variables. */
  readonly varFiles?: readonly string[];
}

export function terraformFrontend({ varFiles = [] }: TerraformOptions): Frontend<ModuleTarget, TerraformSubjects> {
  return {
    discover: discoverModules,

    evaluate(target, workspace, given) {
      const module = loadModule(workspace, target.path, given, { isComplete: !target.mayGetFiles });
      const isLegacy = isInLegacyLanguage(module, workspace);
      if (isLegacy) given.skip(target.path, "it is written for Terraform 0.11, so only what it asks of AWS is checked");
      const observer = isLegacy ? seeingOnly(given, (kind) => !kind.startsWith("terraform.")) : given;
      const isDetached = target.role !== "root";
      const run = { module, workspace, observer, hasState: keepsState(module), isDetached, isLegacy };
      const isRun = target.role !== "called" && !isOnlyValidated(module);
      const environments = isRun ? environmentsOf(module, target, varFiles, workspace, observer) : [];

      for (const { files, scenario } of environments)
        for (const file of files) observer.see("terraform.var-file", { address: file.path, module, file, scenario });

      const informative = environments.filter((environment) => isInformative(environment, module));
      evaluateAlone({ ...run, skipsSource: target.isPart }, isRun && informative.length === 0);
      if (target.role === "called") tryDefaults(run);
      evaluateEach(run, environments, new Set(informative));
    },
  };
}

type Run = Omit<Root, "assignments" | "scenario">;

/** A root may have hundreds of variable files. Once they have used up the steps of one evaluation, the rest get only their values checked. */
function evaluateEach(run: Run, environments: readonly Environment[], informative: ReadonlySet<Environment>): void {
  let spent = 0;
  for (const environment of environments) {
    const root = { ...run, ...environment, skipsSource: true };
    const isWanted = informative.has(environment);
    if (isWanted && spent <= LIMITS.evaluationSteps) spent += evaluateRoot(root).scope.host.budget.spent;
    else {
      instantiateRoot(root).forceVariables();
      if (isWanted)
        run.observer.skip(run.module.directory, `its variable files together are ${describeLimit("evaluationSteps")}`);
    }
  }
}

/** Validates the defaults that are meant to be used, though every caller so far may replace them. */
function tryDefaults(run: Run): void {
  const isPartial = ({ default: fallback }: VariableDeclaration): boolean => {
    const value = fallback && constantValue(fallback.value);
    return !value || isBlank(value) || isPlaceholder(value);
  };
  const observer = seeingOnly(run.observer, (kind) => kind === "terraform.condition");
  const trial = { ...run, observer, isPartial, isTrial: true, assignments: new Map(), scenario: new Scenario() };
  const instance = instantiateRoot(trial);
  for (const variable of run.module.variables.values())
    if (variable.validations.length > 0 && !isPartial(variable)) instance.variable(variable.name);
}

/** Unless it gives a value to a variable that something reads, the module alone is all that there is to see. */
function isInformative({ assignments, isPartial }: Environment, module: Module): boolean {
  return variablesRead(module).some((variable) => assignments.has(variable.name) || !isPartial(variable));
}

const variablesRead = memoizeWeakly((module: Module): VariableDeclaration[] => {
  const read = new Set<string | undefined>();
  for (const { reference, blocks } of usesOf(module))
    if (reference.root.name === "var" && blocks[0].type !== "variable") read.add(reference.path[1]);
  return [...module.variables.values()].filter(({ name }) => read.has(name));
});
