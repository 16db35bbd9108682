import { posix } from "node:path";
import type { Absence } from "../../project/absence.ts";
import { isKind } from "../../project/files.ts";
import { replace } from "../../source/edit.ts";
import { ancestorsOf, childPath, directoryOf, nameOf, ROOT } from "../../source/paths.ts";
import { type Span, textOf } from "../../source/span.ts";
import { UNIT_FILE } from "../../terragrunt/files.ts";
import type { MissingPath } from "../../terragrunt/subjects.ts";
import { unsafe } from "../shared/fixes.ts";
import { code, didYouMean } from "../../values/prose.ts";
import { defineRule, type Fix } from "../rule.ts";
import { areDistinct } from "../../values/spelling/lookalikes.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import { inCode } from "../terraform/rewrite.ts";
import { MANUAL } from "./manual.ts";
import { RUN_FAILS } from "./references.ts";
import { INCLUDE_ROOT, network, project, unit } from "./sample.ts";
import type { Project } from "../project.ts";

const NOUNS = {
  include: "file to include",
  source: "module",
  template: "directory",
  dependency: "unit",
  "var file": "variable file",
  file: "file",
} as const;
const DATA = new Set(["file", "var file", "parent"]);
/** What Terragrunt advises to rename a parent `terragrunt.hcl` to. */
const ROOT_FILE = "root.hcl";
const NAME = `variable "name" { default = "" }`;

interface Correction {
  readonly wrong: string;
  readonly right: string;
  /** Where the corrected path leads, if `right` alone would not say. */
  readonly target?: string;
  /** The change shows it, so it need not look alike. */
  readonly isKnown?: boolean;
}

function corrections({ of, path, peers, configuration: { unit } }: MissingPath, repository: Project): Correction[] {
  if (peers) {
    const right = suggestName(nameOf(path), peers);
    return right === undefined ? [] : [{ wrong: nameOf(path), right }];
  }
  if (of === "parent") {
    const names = ancestorsOf(unit.directory).flatMap((directory) => [...repository.list(directory).keys()]);
    const right = path === UNIT_FILE ? names.find((name) => name === ROOT_FILE) : suggestName(path, names);
    return right === undefined ? [] : [{ wrong: path, right }];
  }
  let missing = path;
  while (!repository.find(directoryOf(missing))) missing = directoryOf(missing);
  const wrong = nameOf(missing);
  const right = suggestName(wrong, repository.list(directoryOf(missing)).keys());
  if (right !== undefined) return [{ wrong, right }];
  // A `..` too many or too few leaves the right names under the wrong directory.
  const [base, rest] = [directoryOf(missing), posix.relative(directoryOf(missing), path)];
  const below = childPath(base, posix.relative(base, unit.directory).split("/")[0] ?? "");
  const [higher, lower] = [childPath(directoryOf(base), rest), childPath(below, rest)];
  if (base !== ROOT && repository.find(higher))
    return [{ wrong: `../${wrong}`, right: `../../${wrong}`, target: higher }];
  return repository.find(lower) ? [{ wrong: `../../${wrong}`, right: `../${wrong}`, target: lower }] : [];
}

/** What the change has moved is known. What it has deleted was not a neighbour that is still there. */
function correctionsSince(missing: MissingPath, repository: Project): Correction[] {
  const { of, path, configuration } = missing;
  const found = corrections(missing, repository);
  if (missing.peers) return found;
  const { directory } = configuration.unit;
  const places = of === "parent" ? ancestorsOf(directory).map((above) => posix.join(above, path)) : [path];
  const removed = places.find((place) => repository.wasRemoved(place));
  if (removed === undefined) return found;
  const moved = repository.successorOf(removed, () => undefined);
  if (moved === undefined) return [];
  const [from = [], to = []] = [removed, moved].map((each) => each.split("/"));
  const shared = Math.min(
    from.findIndex((name, index) => name !== to[index]),
    from.length - 1,
    to.length - 1,
  );
  return [{ wrong: from.slice(shared).join("/"), right: to.slice(shared).join("/"), target: moved, isKnown: true }];
}

function fixFor(span: Span, { wrong, right, target = right }: Correction): Fix {
  const [from, to] = wrong === UNIT_FILE && textOf(span).endsWith("()") ? ["()", `("${right}")`] : [wrong, right];
  const at = textOf(span).lastIndexOf(from);
  const start = span.start + at;
  return unsafe(
    `Use ${code(target)}.`,
    at < 0 ? undefined : [replace({ file: span.file, start, end: start + from.length }, to)],
  );
}

/** Only in the unit's own file: one that is included searches for the other units too. */
function besideFix({ span, path, configuration }: MissingPath): Fix {
  const isOwn = configuration === configuration.unit.own;
  return unsafe(
    "Read the file beside the unit.",
    isOwn ? inCode([replace(span, `"\${get_terragrunt_dir()}/${path}"`)]) : undefined,
  );
}

export default defineRule({
  id: "terragrunt/missing-path",
  on: "terragrunt.missing-path",
  severity: "error",
  stage: "plan",
  summary: "An include, source, dependency or file that is not there, for at least one unit.",
  why: "`find_in_parent_folders` starts above the unit's own folder, and each unit searches for itself, so a file can be there for one environment and missing for the next.",
  evidence: [MANUAL.functions],

  *check(missing, repository) {
    const { of, path, span, configuration, address } = missing;
    // A path for Windows cannot be followed here.
    if (path.includes("\\")) return;
    const { directory } = configuration.unit;
    const isInStack = of === "dependency" && missing.peers !== undefined;
    const found = correctionsSince(missing, repository);
    const [expected = path, ...orAt] =
      of === "parent" ? ancestorsOf(directory).map((above) => posix.join(above, path)) : [];
    const absent: Absence = {
      of: DATA.has(of) && !isKind(path, "wrapper") ? "data" : "code",
      by: "terragrunt",
      path: expected,
      orAt,
      neededBy: directory,
      lookalike: found[0]?.right,
      isListed: missing.peers !== undefined,
    };

    // `app-a` shows that `app-b` belongs here, but is no stand-in for it.
    const typos = found.filter(({ wrong, right, isKnown }) => isKnown === true || !areDistinct(wrong, right));
    const isBeside =
      of === "parent" && path !== UNIT_FILE && repository.find(posix.join(directory, path)) !== undefined;
    const fault =
      of === "parent"
        ? `No folder above ${code(directory)} has ${code(path)}.${isBeside ? " The search skips the one beside the unit." : ""}`
        : `For ${code(address)} this is ${code(path)}, and ${isInStack ? "the stack generates" : "there is"} no such ${NOUNS[of]}.`;
    yield {
      at: span,
      about: `${of} ${nameOf(path)}`,
      absent,
      title: RUN_FAILS,
      message: fault + didYouMean(typos[0]?.target ?? typos[0]?.right),
      fixes: isBeside ? [besideFix(missing)] : typos.map((correction) => fixFor(span, correction)),
    };
  },

  examples: {
    fails: [
      {
        files: {
          ...project(INCLUDE_ROOT, NAME),
          "live/root.hcl": `locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }`,
          "live/prod/env.hcl": `locals { name = "prod" }`,
        },
      },
      {
        files: { ...project(`dependency "network" { config_path = "../netwrok" }`, NAME), ...network("locals {}") },
        fixed: unit(`dependency "network" { config_path = "../network" }`),
      },
      {
        files: { ...project(`dependencies { paths = ["../netwrok"] }`, NAME), ...network("locals {}") },
        fixed: unit(`dependencies { paths = ["../network"] }`),
      },
      {
        files: { ...project("include { path = find_in_parent_folders() }", NAME), "live/root.hcl": "locals {}" },
        fixed: unit(`include { path = find_in_parent_folders("root.hcl") }`),
      },
      {
        files: { ...project("", NAME), "live/app/terragrunt.hcl": `terraform { source = "../modules/app" }` },
        fixed: { "live/app/terragrunt.hcl": `terraform { source = "../../modules/app" }` },
      },
      {
        files: {
          ...project(`locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }`, NAME),
          "live/app/env.hcl": "locals {}",
        },
        fixed: unit('locals { env = read_terragrunt_config("${get_terragrunt_dir()}/env.hcl") }'),
      },
    ],
    passes: [
      {
        ...project("include { path = find_in_parent_folders() }", NAME),
        "terragrunt.hcl.aws": "locals {}",
        "deploy.sh": "mv terragrunt.hcl.$CLOUD terragrunt.hcl\n",
      },
      { "template/terragrunt.hcl": `terraform { source = "{{ .sourceUrl }}" }` },
      project(`locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl", "none.hcl"), {}) }`, NAME),
      { ...project(`locals { mine = read_terragrunt_config("mine.hcl") }`, NAME), ".gitignore": "mine.hcl\n" },
    ],
  },
});
