import type { Expression } from "../../hcl/ast.ts";
import type { EvaluationError, Problem } from "../../hcl/evaluation-error.ts";
import { parseTemplate } from "../../hcl/parser.ts";
import { type Span, textOf } from "../../source/span.ts";
import { runsAtApply } from "../../terraform/provisioners.ts";
import type { Failure } from "../../terraform/subjects.ts";
import type { Use } from "../../terraform/uses.ts";
import type { Value } from "../../values/value.ts";
import { graded } from "../shared/certainty.ts";
import type { Report } from "../rule.ts";
import { branchesAround } from "./syntax.ts";

export const PLAN_FAILS = "The plan will fail here.";
export const BRANCH_FAILS = "The plan will fail when this branch is taken.";
const LOOP_FAILS = "The plan will fail here once this loop has an element.";

/** A fault in a block that nothing in the repository is known to turn on has not broken a plan yet. */
export function consequence(isReached: boolean): Pick<Report, "title" | "severity"> {
  return isReached
    ? { title: PLAN_FAILS }
    : { title: "The plan will fail here once this block is used.", severity: "warning" };
}

/** Terraform looks into the content of a dynamic block only if it makes a block. */
export function consequenceOf({ blocks }: Use): Pick<Report, "title" | "severity"> {
  return consequence(!blocks.some(({ type }) => type === "content"));
}

/** For a fault that Terraform finds only by evaluating it. It drops the errors of a branch that is not taken. */
export function consequenceOfEvaluating(span: Span, use: Use): Pick<Report, "title" | "severity"> {
  const isInBranch = branchesAround(span, use.attribute.value).length > 0;
  return isInBranch ? { title: BRANCH_FAILS, severity: "warning" } : consequenceOf(use);
}

function consequenceAt({ block, scenario, awaits }: Failure): Pick<Report, "title" | "severity" | "stage"> {
  const outcome = {
    ...consequence(scenario.isProven),
    ...(awaits && { title: awaits === "branch" ? BRANCH_FAILS : LOOP_FAILS }),
  };
  if (!runsAtApply(block)) return outcome;
  return { ...graded(outcome.severity ?? "error", "Creating this resource will fail here."), stage: "apply" };
}

/** An error of one kind, with what every report of it shares. */
export interface Fault<Kind extends Problem["kind"]> {
  readonly problem: Extract<Problem, { kind: Kind }>;
  readonly error: EvaluationError;
  /** The argument's expression, or the template, in which it lies. */
  readonly whole: Expression;
  readonly report: Pick<Report, "at" | "title" | "severity" | "stage" | "about" | "related" | "operands">;
}

function operandsOf(problem: Problem): readonly Value[] {
  switch (problem.kind) {
    case "argument":
      return problem.index === undefined ? problem.values : problem.values.slice(problem.index, problem.index + 1);
    case "index":
      return [problem.target, problem.key];
    case "attribute":
      return [problem.target];
    case "operand":
      return [problem.value];
    default:
      return [];
  }
}

/** The error behind a failure if it is of one of the kinds, also where it happens inside a template. */
export function faultIn<Kind extends Problem["kind"]>(failure: Failure, ...kinds: Kind[]): Fault<Kind> | undefined {
  let { error } = failure;
  let whole = failure.attribute.value;
  const related: { span: Span; label: string }[] = [];
  while (
    error.problem.kind === "template" &&
    error.problem.inner &&
    error.problem.inner.problem.kind !== "undeclared"
  ) {
    const template = parseTemplate(error.problem.at.file);
    related.push({ span: error.problem.call, label: "the template is rendered here" });
    if (!("message" in template)) whole = template;
    error = error.problem.inner;
  }
  if (!(kinds as string[]).includes(error.problem.kind)) return undefined;
  const about = `${failure.attribute.name} ${textOf(error.span)}`;
  const report = { at: error.span, ...consequenceAt(failure), about, related, operands: operandsOf(error.problem) };
  return { problem: error.problem as Fault<Kind>["problem"], error, whole, report };
}
