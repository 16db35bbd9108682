import type { Expression } from "../../../../hcl/ast.ts";
import { EvaluationError } from "../../../../hcl/evaluation-error.ts";
import type { Span } from "../../../../source/span.ts";
import type { Value } from "../../../../values/value.ts";

export interface NullUse {
  readonly node: Expression;
  readonly value: Value;
  /** Why that is an error. It follows "x is null, and". */
  readonly use: string;
}

/** The null that made an evaluation fail, if one did. */
export function nullBehind(outcome: Value | EvaluationError): (NullUse & { readonly at: Span }) | undefined {
  if (!(outcome instanceof EvaluationError)) return undefined;
  const found = culpritOf(outcome);
  return found?.value.kind === "null" ? { ...found, at: outcome.span } : undefined;
}

function culpritOf({ problem, message }: EvaluationError): NullUse | undefined {
  switch (problem.kind) {
    case "attribute":
      return { node: problem.expression.target, value: problem.target, use: "a null has no attributes" };
    case "index":
      return problem.target.kind === "null"
        ? { node: problem.expression.target, value: problem.target, use: "a null cannot be indexed" }
        : { node: problem.expression.key, value: problem.key, use: "a null cannot be an index" };
    case "operand":
      return { node: problem.expression, value: problem.value, use: "Terraform raises an error on a null here" };
    case "interpolation":
      return { node: problem.interpolation.expression, value: problem.value, use: "a string cannot hold a null" };
    case "argument": {
      const { call, values } = problem;
      // A call may fail for the types of its arguments, of which one happens to be null.
      const index = problem.index ?? values.findIndex(({ kind }) => kind === "null" && message.includes("null"));
      const [node, value] = [call.arguments[index], values[index]];
      return node && value && { node, value, use: `\`${call.name}\` does not accept a null` };
    }
    default:
      return undefined;
  }
}
