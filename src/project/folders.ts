/** What a folder's name suggests of its use. A leading `_` or `.` makes no difference, except for `generated`. */
export const FOLDER_NAMES = {
  /** Downloads, caches and build output. Nobody edits what is in them. */
  generated: [
    ".aws-sam",
    ".external_modules",
    ".serverless",
    ".terraform",
    ".terragrunt-cache",
    ".terragrunt-stack",
    ".venv",
    "cdk.out",
    "node_modules",
  ],
  snippets: ["docs", "doc", "mixins", "partials", "snippets"],
  readmes: ["readme"],
  fixtures: ["fixtures", "fixture", "testdata"],
  tests: ["tests", "test"],
  validation: ["validation", "validate"],
  examples: ["examples", "example", "samples", "sample"],
  templates: [
    "templates",
    "template",
    "tmpl",
    "tpl",
    "starters",
    "starter",
    "skeletons",
    "skeleton",
    "skel",
    "scaffolding",
    "scaffolds",
    "scaffold",
    "boilerplate",
  ],
  modules: ["modules", "module"],
  parked: ["hold", "on-hold", "on_hold", "deprecated", "archived", "disabled", "parked", "retired", "unused", "attic"],
  backends: ["backends", "backend"],
  built: ["build", "dist", "out", "tmp", "generated"],
  pipelines: ["github", "gitlab", "circleci", "buildkite", "azuredevops", "ci", "cicd", "pipelines", "pipeline"],
} as const satisfies Record<string, readonly string[]>;

export type FolderRole = keyof typeof FOLDER_NAMES;

/** Their names count also as the last word of a longer one, as in `terraform-modules`. */
const ALSO_AS_SUFFIX: readonly FolderRole[] = ["modules", "readmes", "templates"];

const STAGE =
  /(?<![a-z])(?:dev|develop|development|test|testing|qa|uat|stage|staging|stg|preprod|nonprod|prod|prd|production|sandbox|demo|live)(?![a-z])/gi;

export function hasRole(folder: string, role: FolderRole): boolean {
  const names: readonly string[] = FOLDER_NAMES[role];
  if (role === "generated") return names.includes(folder);
  const name = folder.toLowerCase().replace(ALSO_AS_SUFFIX.includes(role) ? /^.*[._-]/ : /^[._]+/, "");
  return names.includes(name);
}

/** The first folder on the way to a directory, itself included, that has one of the roles. */
export function folderWithRole(directory: string, ...roles: FolderRole[]): string | undefined {
  return directory.split("/").find((folder) => roles.some((role) => hasRole(folder, role)));
}

/** The stages that a path is named for, such as `prod`. */
export function stagesIn(path: string): string | undefined {
  return path.match(STAGE)?.join().toLowerCase();
}
