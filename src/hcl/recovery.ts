import type { Expression } from "./ast.ts";
import { evaluate } from "./evaluate.ts";
import { attempt, EvaluationError } from "./evaluation-error.ts";
import type { Scope } from "./scope.ts";
import { childrenOf } from "./walk.ts";
import { convert } from "../values/convert.ts";
import { BOOL } from "../values/type.ts";

/** The parts that HCL evaluates whatever becomes of the others. */
function independentParts(expression: Expression, scope: Scope): readonly Expression[] {
  switch (expression.kind) {
    case "tuple":
    case "object":
    case "parentheses":
      return childrenOf(expression);
    case "call":
      return /^(?:core::)?(?:try|can|convert)$/.test(expression.name) ? [] : expression.arguments;
    case "conditional": {
      const test = attempt(() => evaluate(expression.condition, scope));
      const taken = test instanceof EvaluationError ? undefined : convert(test, BOOL);
      return taken?.kind === "bool" ? [taken.value ? expression.whenTrue : expression.whenFalse] : [];
    }
    case "template": {
      const interpolations = expression.parts.filter(({ kind }) => kind === "interpolation");
      if (interpolations.length < 2)
        return interpolations.flatMap((part) => ("expression" in part ? part.expression : []));
      // With some text beside it, an interpolation must still give a string.
      return interpolations.map((part) => ({ ...expression, parts: [{ ...part, kind: "text", pieces: [] }, part] }));
    }
    default:
      return [];
  }
}

/**
 * All the errors in an expression of which `first` is known. Evaluation stops at the first, and one that only showed
 * once that was fixed would look like the fault of the fix.
 */
export function errorsIn(expression: Expression, scope: Scope, first: EvaluationError): EvaluationError[] {
  const inner = independentParts(expression, scope).flatMap((part) => {
    const outcome = attempt(() => evaluate(part, scope));
    return outcome instanceof EvaluationError ? errorsIn(part, scope, outcome) : [];
  });
  return inner.length > 0 ? inner : [first];
}
