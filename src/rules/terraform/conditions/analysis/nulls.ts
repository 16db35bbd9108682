import type { Expression } from "../../../../hcl/ast.ts";
import { EvaluationError } from "../../../../hcl/evaluation-error.ts";
import type { Span } from "../../../../source/span.ts";
import type { Value } from "../../../../values/value.ts";

export interface NullUse {
  readonly node: Expression;
  readonly value: Value;
  /** Why that is an error. It follows "x is null, and". */
  readonly use: string;
  /** The call fails for the types of its arguments, so a guard against the null would not help. */
  readonly isIncidental?: boolean;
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
      const { call, values, index = values.findIndex(({ kind }) => kind === "null") } = problem;
      const [node, value] = [call.arguments[index], values[index]];
      const isIncidental = problem.index === undefined && !message.includes("null");
      const use = `\`${call.name}\` ${isIncidental ? `fails: ${message}` : "does not accept a null"}`;
      return node && value && { node, value, use, isIncidental };
    }
    default:
      return undefined;
  }
}
