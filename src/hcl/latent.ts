import type { Expression } from "./ast.ts";
import type { EvaluationError, Problem } from "./evaluation-error.ts";
import type { Scope } from "./scope.ts";
import { asReference, descendantsOf } from "./walk.ts";

/** An error that is raised as soon as a loop has an element, or a branch is taken, of which neither is known. */
export interface LatentError {
  readonly error: EvaluationError;
  readonly awaits: "element" | "branch";
}

export function noteForAnyElement(error: EvaluationError, { host }: Scope): void {
  const { problem } = error;
  const isMissingMember = problem.kind === "attribute" && problem.target.kind !== "null";
  if (isMissingMember || followsFromTypes(problem)) host.latentErrors?.push({ error, awaits: "element" });
}

export function noteForBranch(error: EvaluationError, condition: Expression, { host }: Scope): void {
  if (!host.latentErrors || probes(condition)) return;
  const { problem } = error;
  const isMissingInLocal =
    problem.kind === "attribute" &&
    problem.target.kind === "mapping" &&
    asReference(problem.expression)?.root.name === "local";
  if (isMissingInLocal || followsFromTypes(problem)) host.latentErrors.push({ error, awaits: "branch" });
}

/** An error that comes of a known value may be there on purpose: `tobool("a name is required")` stops a plan with a message. */
function followsFromTypes(problem: Problem): boolean {
  switch (problem.kind) {
    case "argument-count":
    case "unknown-function":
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

/** A test that asks what type a value has keeps it from the branch for other types. */
function probes(condition: Expression): boolean {
  return [condition, ...descendantsOf(condition)].some(
    (node) => node.kind === "call" && /^(?:can|try)$/.test(node.name),
  );
}
