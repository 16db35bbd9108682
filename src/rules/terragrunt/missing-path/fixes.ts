import { posix } from "node:path";
import { replace } from "../../../source/edit.ts";
import { ancestorsOf, childPath, directoryOf, nameOf, ROOT } from "../../../source/paths.ts";
import { type Span, textOf } from "../../../source/span.ts";
import { UNIT_FILE } from "../../../terragrunt/files.ts";
import type { MissingPath } from "../../../terragrunt/subjects.ts";
import { code } from "../../../values/prose.ts";
import { suggestName } from "../../../values/spelling/suggest-name.ts";
import { inCode } from "../../hcl/rewrite.ts";
import type { Project } from "../../project.ts";
import { type Fix, unsafe } from "../../rule.ts";

/** What Terragrunt advises to rename a parent `terragrunt.hcl` to. */
const ROOT_FILE = "root.hcl";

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
export function correctionsSince(missing: MissingPath, repository: Project): Correction[] {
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

export function fixFor(span: Span, { wrong, right, target = right }: Correction): Fix {
  const [from, to] = wrong === UNIT_FILE && textOf(span).endsWith("()") ? ["()", `("${right}")`] : [wrong, right];
  const at = textOf(span).lastIndexOf(from);
  const start = span.start + at;
  return unsafe(
    `Use ${code(target)}.`,
    at < 0 ? undefined : [replace({ file: span.file, start, end: start + from.length }, to)],
  );
}

/** Reads the file beside the unit. Only in the unit's own file, since an included one searches for other units too. */
export function besideFix({ span, path, configuration }: MissingPath): Fix {
  const isOwn = configuration === configuration.unit.own;
  return unsafe(
    "Read the file beside the unit.",
    isOwn ? inCode([replace(span, `"\${get_terragrunt_dir()}/${path}"`)]) : undefined,
  );
}
