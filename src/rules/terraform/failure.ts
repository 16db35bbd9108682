import { setArgument } from "../../edits/index.ts";
import type { Expression } from "../../hcl/ast.ts";
import type { EvaluationError, Problem } from "../../hcl/evaluation-error.ts";
import { literalText } from "../../hcl/walk.ts";
import { parseTemplate } from "../../hcl/parser.ts";
import { type Span, textOf } from "../../source/span.ts";
import type { ModuleInstance } from "../../terraform/instance.ts";
import { isPlaceholder } from "../../terraform/placeholders.ts";
import type { Failure } from "../../terraform/subjects.ts";
import type { Use } from "../../terraform/uses.ts";
import { stepsOf } from "../../values/origin.ts";
import { familyOf } from "../../values/unify.ts";
import type { Value } from "../../values/value.ts";
import { unsafe } from "../fixes.ts";
import { code } from "../prose.ts";
import type { Fix, Report } from "../rule.ts";
import { accessor, asTerm, expressionAt, isHcl, rewrite, wrap } from "./rewrite.ts";

export const PLAN_FAILS = "The plan will fail here.";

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

/** An error of one kind, with what every report of it shares. */
export interface Fault<Kind extends Problem["kind"]> {
  readonly problem: Extract<Problem, { kind: Kind }>;
  readonly error: EvaluationError;
  /** The argument's expression, or the template, in which it lies. */
  readonly whole: Expression;
  readonly report: Pick<Report, "at" | "title" | "severity" | "about" | "related">;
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

/** `"REPLACE_ME"` fails until the reader does as it says, which needs no telling. */
function awaitsRealValue(problem: Problem): boolean {
  return operandsOf(problem).some(
    (value) => value.kind === "string" && value.origin.kind === "passed" && isPlaceholder(value),
  );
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
  if (!(kinds as string[]).includes(error.problem.kind) || awaitsRealValue(error.problem)) return undefined;
  const about = `${failure.attribute.name} ${textOf(error.span)}`;
  const report = { at: error.span, ...consequence(failure.scenario.isProven), about, related };
  return { problem: error.problem as Fault<Kind>["problem"], error, whole, report };
}

/** A `lookup` or a `try` that was to give a fallback, and gave the null of an attribute that is there but not set. */
function fallbackBehind(value: Value): { call: Expression; read: string; fallback: Expression } | undefined {
  if (value.kind !== "null") return undefined;
  for (const { span } of stepsOf(value.origin)) {
    const call = expressionAt(span);
    if (call?.kind !== "call") continue;
    const [first, second, third] = call.arguments;
    const fallback = call.name === "lookup" ? third : call.name === "try" && !third ? second : undefined;
    if (!first || !second || !fallback || (fallback.kind === "literal" && fallback.value === null)) continue;
    const key = literalText(second);
    const step = key === undefined ? `[${textOf(second)}]` : accessor(key);
    return { call, fallback, read: call.name === "try" ? textOf(first) : asTerm(first) + step };
  }
  return undefined;
}

/** A sentence to append where a null came through a fallback that looks as if it would stop it. */
export function whyNull(value: Value | undefined): string {
  const behind = value && fallbackBehind(value);
  return behind
    ? ` An optional attribute that is left out is there, and null, so ${code(textOf(behind.call))} never uses its fallback.`
    : "";
}

/** A caller passed a null to say "the default", which a variable takes that way only if it is not nullable. */
export function defaultFixes(value: Value | undefined, instance: ModuleInstance): Fix[] {
  const steps = value?.kind === "null" ? stepsOf(value.origin) : [];
  const label = steps
    .flatMap((step) => (step.kind === "passed" ? (step.label ?? []) : []))
    .find((name) => name.startsWith("var."));
  const variable = label === undefined ? undefined : instance.module.variables.get(label.slice("var.".length));
  if (!variable?.default || !isHcl(variable.block) || textOf(variable.default.value) === "null") return [];
  const edits = setArgument(variable.block.body, "nullable", false);
  return [unsafe(`Let a null stand for the default of ${code(`var.${variable.name}`)}.`, edits)];
}

/** For a null where a collection is needed. */
export function emptyFixes(read: Expression, value: Value): Fix[] {
  const family = value.kind === "null" && value.type.kind !== "object" ? familyOf(value.type) : undefined;
  if (family !== "sequence" && family !== "mapping") return [];
  return [unsafe("Take a null as empty.", wrap(read, "coalesce(", family === "sequence" ? ", [])" : ", {})"))];
}

export function nullFixes(value: Value | undefined): Fix[] {
  const behind = value && fallbackBehind(value);
  if (!behind) return [];
  const { call, read, fallback } = behind;
  // `coalesce` skips an empty string as it does a null.
  const text =
    literalText(fallback) === "" ? `(${read} == null ? "" : ${read})` : `coalesce(${read}, ${textOf(fallback)})`;
  return [unsafe("Use the fallback when the attribute is null.", rewrite(call, text))];
}
