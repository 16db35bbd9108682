import { evaluate } from "../../src/hcl/evaluate.ts";
import { attempt, EvaluationError } from "../../src/hcl/evaluation-error.ts";
import { parseExpression } from "../../src/hcl/parser.ts";
import type { HclFunction } from "../../src/hcl/scope.ts";
import { Budget } from "../../src/source/limits.ts";
import { ROOT } from "../../src/source/paths.ts";
import { SourceFile } from "../../src/source/source-file.ts";
import { wholeFile } from "../../src/source/span.ts";
import { memoryWorkspace } from "../../src/source/tree.ts";
import { terraformFunctions } from "../../src/terraform/functions/index.ts";
import { encodeJson } from "../../src/values/json.ts";
import { compareText } from "../../src/values/order.ts";
import { knownText } from "../../src/values/strings.ts";
import type { Type } from "../../src/values/type.ts";
import { typeOf, type Value } from "../../src/values/value.ts";
import { FILES } from "./project.ts";
import type { Answer } from "./terraform.ts";

const sink = { unreadable: () => undefined, skip: () => undefined };
const builtins = terraformFunctions({ workspace: memoryWorkspace(FILES), workingDirectory: ROOT, sink });

export function evaluateText(text: string, extra: Readonly<Record<string, HclFunction>> = {}): Value | EvaluationError {
  const expression = parseExpression(wholeFile(new SourceFile("main.tf", `(${text}\n)`)));
  if ("message" in expression) throw new Error(`${expression.message} in ${text}`);
  const host = {
    variable: () => undefined,
    function: (name: string) => extra[name] ?? builtins(name),
    shortCircuits: true,
    budget: new Budget(),
  };
  return attempt(() => evaluate(expression, { host }));
}

/** As the console's `type` prints it, without white space. */
function consoleType(type: Type): string {
  switch (type.kind) {
    case "any":
      return "dynamic";
    case "tuple":
      return `tuple([${type.elements.map((element) => `${consoleType(element)},`).join("")}])`;
    case "object": {
      const attributes = [...type.attributes].sort(([a], [b]) => compareText(a, b));
      return `object({${attributes.map(([name, inner]) => `${name.replace(/\s/g, "")}:${consoleType(inner)},`).join("")}})`;
    }
    default:
      return "element" in type ? `${type.kind}(${consoleType(type.element)})` : type.kind;
  }
}

export function answerFor(outcome: Value | EvaluationError): Answer | "unknown" {
  if (outcome instanceof EvaluationError) return "error";
  const json = knownText(encodeJson(outcome, outcome.origin));
  if (json === undefined) return "unknown";
  return { json, type: consoleType(typeOf(outcome)), ...(outcome.sensitive === true && { sensitive: true }) };
}

export interface Comparison {
  readonly unknown: string[];
  readonly disagreements: string[];
}

export function compare(answers: Iterable<readonly [expression: string, answer: Answer]>): Comparison {
  const result: Comparison = { unknown: [], disagreements: [] };
  for (const [expression, theirs] of answers) {
    const ours = answerFor(evaluateText(expression));
    if (ours === "unknown") result.unknown.push(expression);
    else if (JSON.stringify(ours) !== JSON.stringify(theirs))
      result.disagreements.push(
        `${expression}\n  terraform: ${JSON.stringify(theirs)}\n  preapply:  ${JSON.stringify(ours)}`,
      );
  }
  return result;
}
