import { cloudformation } from "../cloudformation/frontend.ts";
import type { Subjects } from "../rules/subjects.ts";
import { directoryOf, isWithin, nameOf, ROOT } from "../source/paths.ts";
import { walk, type Workspace } from "../source/workspace.ts";
import { terraformFrontend } from "../terraform/frontend.ts";
import { moduleDirectories, outlineOf } from "../terraform/outline.ts";
import { discoverModules } from "../terraform/targets.ts";
import { terragrunt } from "../terragrunt/frontend.ts";
import type { Frontend, Target } from "../values/frontend.ts";
import { type Config, ignoredBy } from "./config.ts";
import type { Job } from "./evaluation.ts";
import { plainTask, type Team } from "./team.ts";

/** Downloads, caches and build output. Nobody edits what is in them. */
const GENERATED_DIRECTORIES = new Set([
  ".aws-sam",
  ".external_modules",
  ".serverless",
  ".terraform",
  ".terragrunt-cache",
  ".terragrunt-stack",
  ".venv",
  "cdk.out",
  "node_modules",
]);

/** All the files, but for those that are generated and not asked for. */
export function filesOf(workspace: Workspace, paths: readonly string[]): Iterable<string> {
  const isAskedFor = (directory: string): boolean => paths.some((path) => isWithin(directory, path));
  return walk(workspace, ROOT, (path) => !GENERATED_DIRECTORIES.has(nameOf(path)) || isAskedFor(path));
}

/** Finds what must be evaluated to know every finding that the given paths take part in. */
export class Discovery {
  readonly #workspace: Workspace;
  readonly #config: Config;
  readonly #files: readonly string[];
  readonly #filesInPaths: readonly string[];

  constructor(workspace: Workspace, config: Config, paths: readonly string[]) {
    this.#workspace = workspace;
    this.#config = config;
    this.#files = [...filesOf(workspace, paths)];
    this.#filesInPaths = this.#files.filter((file) => paths.some((path) => isWithin(path, file)));
  }

  /** All of them, since only evaluating a unit tells which module it calls. */
  units(): Job[] {
    return this.#jobs("terragrunt", terragrunt, terragrunt.discover(this.#workspace, this.#files, new Set()));
  }

  async modules(reachedByUnits: ReadonlySet<string>, team: Team): Promise<Job[]> {
    const terraform = terraformFrontend({ varFiles: this.#config.varFiles });
    const outlines = await team.share(
      moduleDirectories(this.#files).map((path) => plainTask(path, () => outlineOf(this.#workspace, path))),
    );
    const targets = discoverModules(this.#workspace, this.#files, reachedByUnits, outlines);
    const directories = new Set(this.#filesInPaths.map(directoryOf));
    // Any module may read a data file, so only paths that hold nothing but code narrow the search.
    const mayBeReadFromAfar = this.#filesInPaths.some((file) => !/\.(tf|tofu|md|lock\.hcl)$/.test(file));
    const matters = ({ path, calls = [] }: Target): boolean =>
      mayBeReadFromAfar || [path, ...calls].some((module) => directories.has(module));
    return this.#jobs("terraform", terraform, targets.filter(matters));
  }

  templates(passOver?: (path: string) => boolean): Job[] {
    const files = this.#filesInPaths.filter((file) => !passOver?.(file));
    return this.#jobs("cloudformation", cloudformation, cloudformation.discover(this.#workspace, files, new Set()));
  }

  #jobs<T extends Target>(language: string, frontend: Frontend<T, Subjects>, targets: readonly T[]): Job[] {
    const isIgnored = ignoredBy(this.#config);
    return targets
      .filter((target) => !isIgnored(target.path))
      .map((target) => ({
        key: JSON.stringify([language, target, this.#config.varFiles, this.#workspace.repository]),
        path: target.path,
        isDeployed: !("role" in target && target.role === "called"),
        run: (workspace, observer) => frontend.evaluate(target, workspace, observer),
      }));
  }
}
