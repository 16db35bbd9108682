import { cloudformation } from "../cloudformation/frontend.ts";
import { filesOf } from "../project/files.ts";
import type { Frontend, Target } from "../project/frontend.ts";
import { type Layout, layoutOf } from "../project/layout.ts";
import { RENDERED_FIRST } from "../project/rendering.ts";
import { code } from "../values/prose.ts";
import type { Subjects } from "../rules/subjects.ts";
import { directoryOf, isWithin } from "../source/paths.ts";
import type { Workspace } from "../source/workspace.ts";
import { terraform } from "../terraform/frontend.ts";
import { moduleDirectories, outlineOf } from "../terraform/outline.ts";
import { discoverModules, unrenderedModuleFiles } from "../terraform/targets.ts";
import { discoverUnits } from "../terragrunt/discovery.ts";
import { terragrunt } from "../terragrunt/frontend.ts";
import { type Config, CONFIG_PATH, ignoredBy } from "./config.ts";
import type { Job } from "./evaluation.ts";
import type { Skipped } from "./finding.ts";
import { plainTask, type Team } from "./team.ts";

/** Finds what must be evaluated to know every finding that the given paths take part in. */
export class Discovery {
  readonly #workspace: Workspace;
  readonly #config: Config;
  readonly #files: readonly string[];
  readonly #filesInPaths: readonly string[];
  readonly #layout: Layout;

  constructor(workspace: Workspace, config: Config, paths: readonly string[]) {
    this.#workspace = workspace;
    this.#config = config;
    this.#files = [...filesOf(workspace, paths)];
    this.#filesInPaths = this.#files.filter((file) => paths.some((path) => isWithin(path, file)));
    this.#layout = layoutOf(config, this.#files);
  }

  /** What is left out before any evaluation. */
  skipped(): Skipped[] {
    const isIgnored = ignoredBy(this.#config);
    const unrendered = unrenderedModuleFiles(this.#filesInPaths, this.#workspace);
    return [
      ...this.#layout.unmatched.map(({ setting, glob }) => ({
        file: CONFIG_PATH,
        reason: `${code(glob)} under \`${setting}\` matches nothing`,
      })),
      ...unrendered.filter((file) => !isIgnored(file)).map((file) => ({ file, reason: RENDERED_FIRST })),
    ];
  }

  /** All of them, since only evaluating a unit tells which module it calls. */
  units(): Job[] {
    return this.#jobs("terragrunt", terragrunt, discoverUnits(this.#workspace, this.#files, this.#layout));
  }

  async modules(reachedByUnits: ReadonlySet<string>, team: Team): Promise<Job[]> {
    const outlines = await team.share(
      moduleDirectories(this.#files).map((path) => plainTask(path, () => outlineOf(this.#workspace, path))),
    );
    const targets = discoverModules(this.#workspace, this.#files, reachedByUnits, outlines, this.#layout);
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
        key: JSON.stringify([language, target, this.#workspace.repository]),
        path: target.path,
        isDeployed: !("role" in target && target.role === "called"),
        run: (workspace, sink) => frontend.evaluate(target, workspace, sink),
      }));
  }
}
