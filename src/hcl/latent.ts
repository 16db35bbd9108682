import { sourceOf } from "../values/origin.ts";
import type { Value } from "../values/value.ts";
import type { Expression, For } from "./ast.ts";
import { ErrorInEveryBranch, type EvaluationError, type Problem } from "./evaluation-error.ts";
import { isBehindKeyTest, probes } from "./guarded-reads.ts";
import { boundValue, type Scope } from "./scope.ts";
import { asReference } from "./walk.ts";

/** An error that is raised as soon as a loop has an element, or a branch is taken, of which neither is known. */
export interface LatentError {
  readonly error: EvaluationError;
  readonly awaits: "element" | "branch";
}

export function noteForAnyElement(error: EvaluationError, loop: For, scope: Scope): void {
  if (loop.filter && isBehindKeyTest(error, loop, loop.filter)) return;
  const root = rootOfMissingMember(error);
  // An outer loop or block may have known elements, and this loop be empty for just those that lack the member.
  const isAlwaysMissing = root !== undefined && (root === loop.valueName || !boundValue(scope, root));
  if (isAlwaysMissing || followsFromTypes(error.problem)) scope.host.latentErrors?.push({ error, awaits: "element" });
}

export function noteForBranch(error: EvaluationError, condition: Expression, { host }: Scope): void {
  if (!host.latentErrors || probes(condition)) return;
  if (rootOfMissingMember(error) === "local" || followsFromTypes(error.problem))
    host.latentErrors.push({ error, awaits: "branch" });
}

/** Takes back the errors since `start` that a branch meets only with a key which its test looks for. */
export function dropBehindKeyTest(start: number, branch: Expression, condition: Expression, { host }: Scope): void {
  const { latentErrors } = host;
  if (latentErrors && latentErrors.length > start)
    latentErrors.push(...latentErrors.splice(start).filter(({ error }) => !isBehindKeyTest(error, branch, condition)));
}

export function withoutLatentErrors(scope: Scope): Scope {
  return { ...scope, host: { ...scope.host, latentErrors: undefined } };
}

/** The name that starts a reference to a member that the code does not give its object. */
function rootOfMissingMember(error: EvaluationError): string | undefined {
  const { problem } = error;
  if (problem.kind !== "attribute" || error instanceof ErrorInEveryBranch || mayBeFilledIn(problem.target))
    return undefined;
  return asReference(problem.expression)?.root.name;
}

/** Whether a value may gain members when a feature is turned on: a null, a `{}`, or a file of settings. */
function mayBeFilledIn(value: Value): boolean {
  if (value.kind !== "mapping") return value.kind === "null";
  const source = sourceOf(value.origin);
  return value.entries.size === 0 || (source.kind === "written" && source.notation !== "hcl");
}

/** An error that comes of a known value may be there on purpose: `tobool("a name is required")` stops a plan, as `error("…")` does. */
function followsFromTypes(problem: Problem): boolean {
  switch (problem.kind) {
    case "unknown-function":
      return !/^(?:error|fail|throw|raise|abort)$/.test(problem.call.name);
    case "argument-count":
    case "branches":
      return true;
    case "attribute":
    case "index":
      return problem.target.kind === "unknown";
    case "operand":
    case "interpolation":
      return problem.value.kind === "unknown";
    case "argument":
      return problem.index !== undefined && problem.values[problem.index]?.kind === "unknown";
    default:
      return false;
  }
}
