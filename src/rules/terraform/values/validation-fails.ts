import { renameKey, replaceValue } from "../../../edits/index.ts";
import type { Block, Expression } from "../../../hcl/ast.ts";
import { evaluate } from "../../../hcl/evaluate.ts";
import { attempt } from "../../../hcl/evaluation-error.ts";
import { asReference, descendantsOf, literalText, referencesIn, unwrapped } from "../../../hcl/walk.ts";
import { insertBefore } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { holds } from "../../../terraform/conditions.ts";
import type { VariableDeclaration } from "../../../terraform/module.ts";
import { isBlank } from "../../../terraform/placeholders.ts";
import type { Condition } from "../../../terraform/subjects.ts";
import { defaultOf } from "../../../terraform/variables.ts";
import { sourceOf } from "../../../values/origin.ts";
import { knownText } from "../../../values/strings.ts";
import { stringValue } from "../../../values/value.ts";
import { unsafe } from "../../fixes.ts";
import { code, didYouMean, shown } from "../../prose.ts";
import { defineRule, type Fix, type Report } from "../../rule.ts";
import { Samples, withVariables } from "../conditions/analysis/samples.ts";
import { chainOf, isLiteral, spellingOf } from "../conditions/analysis/syntax.ts";
import { faulty, type Variable } from "../conditions/examples/validated.ts";
import { nullGuards } from "../conditions/fixes/null-guards.ts";
import { MANUAL } from "../manual.ts";
import { meant } from "../names.ts";
import { isHcl } from "../rewrite.ts";
import { type Culprit, culpritsOf, wordsIn } from "./culprits.ts";
import { pathText, REJECTED } from "./places.ts";

const MOST_CULPRITS = 20;
const MOST_PLACES = 8;

/** A sentence to append, with its leading space, where the block's message is plain text. */
export function itSays({ body }: Block): string {
  const text = literalText(body.attributes.get("error_message")?.value)?.trim();
  return text ? ` Its message is ${code(text)}` : "";
}

/** The condition and the locals that it reads. A fault that is found in one of them explains why it is false. */
export function placesOf({ expression, instance }: Pick<Condition, "expression" | "instance">): Report["related"] {
  const places = new Map([[expression, "the condition"]]);
  for (const read of places.keys()) {
    for (const { path } of referencesIn(read)) {
      const local = path[0] === "local" ? instance.module.locals.get(path[1] ?? "") : undefined;
      if (local && places.size < MOST_PLACES) places.set(local.value, `local.${local.name}`);
    }
  }
  return Array.from(places, ([span, label]) => ({ span, label }));
}

/** Where a default fails only beside another variable that was given a value, that value is what changed. */
function blamedVariable({ instance, expression }: Condition, own: string): string {
  if (instance.assignment(own)?.by !== "default") return own;
  const others = referencesIn(expression).flatMap(({ path: [root, name] }) => (root === "var" && name ? name : []));
  return others.find((name) => (instance.assignment(name)?.by ?? "default") !== "default") ?? own;
}

function intendedText({ value, passesWith }: Culprit, words: readonly string[], test: Expression): string | undefined {
  const text = value.sensitive ? undefined : knownText(value);
  if (text === undefined || text === "") return undefined;
  const passes = (other: string): boolean => passesWith(stringValue(other, value.origin)) !== false;
  const hyphenated = text.trim().replace(/[_\s]+/g, "-");
  const { span } = sourceOf(value.origin);
  const respelt = [
    // What YAML made of a scalar without quotes may fail where the text as it is written would pass.
    ...(/\.ya?ml$/.test(span.file.path) && /^[\w.:-]+$/.test(textOf(span)) ? [textOf(span)] : []),
    text.trim(),
    text.toLowerCase(),
    // Capitals get past many a rule that was not asking for them.
    ...(/A-Z|upper/.test(textOf(test)) ? [text.toUpperCase()] : []),
    hyphenated,
    hyphenated.toLowerCase(),
    text.replaceAll("-", "_"),
  ];
  // `eu-west-3` is no slip for `eu-west-1`, but another choice.
  const digits = (word: string): string => word.replace(/\D/g, "");
  return (
    meant(
      text,
      words.filter((word) => digits(word) === digits(text) && passes(word)),
    ) ?? respelt.find(passes)
  );
}

function respellFixes({ value, keyOf }: Culprit, intended: string | undefined): Fix[] {
  if (intended === undefined) return [];
  const edits = keyOf ? renameKey(keyOf, knownText(value) ?? "", intended) : replaceValue(value, intended);
  return [unsafe(`Write ${code(intended)}, which the validation accepts.`, edits)];
}

/** Whether a validation says in so many words that the variable, or this part of it, must not be null. */
function isDemanded(read: string, { validations }: VariableDeclaration): boolean {
  return validations.some(({ body }) => {
    const condition = body.attributes.get("condition")?.value;
    return condition && chainOf(condition, "&&").some((test) => spellingOf(test) === `${read}!=null`);
  });
}

/** A root whose defaults are a form to fill in, and that is given nothing here, gets its values from elsewhere. */
function isLeftBlank({ instance, variable }: Condition, { value, path }: Culprit): boolean {
  if (!variable || instance.caller || value.kind !== "null") return false;
  const isUntouched = [...instance.module.variables.keys()].every(
    (name) => (instance.assignment(name)?.by ?? "default") === "default",
  );
  return isUntouched && isDemanded(pathText(variable.name, path), variable);
}

/** A null, or an empty default, says "not set", which the validation has forgotten to allow. */
function exemptionFixes({ expression, scope, variable }: Condition, { value, path }: Culprit): Fix[] {
  if (!variable || !isHcl(expression)) return [];
  if (value.kind === "null") {
    const samples = new Samples(expression, scope);
    const read = descendantsOf(expression).findLast(
      (node) => asReference(node) && samples.of(node).some(({ kind }) => kind === "null"),
    );
    const isOptional = path.length > 0 || literalOf(variable) === "null";
    return read && isOptional && !isDemanded(textOf(read), variable)
      ? nullGuards(expression, read, () => undefined).fixes
      : [];
  }
  if (path.length > 0 || knownText(value) !== "" || literalOf(variable) !== '""') return [];
  const edits = [insertBefore(expression, `var.${variable.name} == "" ? true : `)];
  return [unsafe("Skip the test for the empty default, taking that to be allowed.", edits)];
}

/** An empty default may mean "required", but not where the validation lets a null stand for "not set". */
function* refusedDefault(condition: Condition, variable: VariableDeclaration): Generator<Report> {
  const { expression, block } = condition;
  const choice = unwrapped(expression);
  const [first] =
    choice.kind === "conditional" && isLiteral(choice.whenTrue, true) ? [choice.condition] : chainOf(choice, "||");
  if (!variable.default || !first || spellingOf(first) !== `var.${variable.name}==null`) return;
  const value = defaultOf(variable)?.outcome;
  if (!value || value.kind === "mismatch" || value.kind === "null" || !isBlank(value)) return;
  const scope = withVariables(condition, expression, [variable, value]);
  if (holds(attempt(() => evaluate(expression, scope))) !== false) return;
  yield {
    at: variable.default.value,
    title: "A caller that relies on this default will be rejected.",
    severity: "warning",
    message: `The validation lets a null stand for no value, but the default of ${code(`var.${variable.name}`)} is ${shown(value)}, which it refuses.${itSays(block)}`,
    about: code(pathText(variable.name, [])),
    related: placesOf(condition),
  };
}

function literalOf({ default: fallback }: VariableDeclaration): string | undefined {
  return fallback && textOf(fallback.value);
}

const DECLARATION = {
  "main.tf": `
    variable "environments" {
      type    = list(string)
      default = ["CHANGE_ME"]
      validation {
        condition     = alltrue([for name in var.environments : contains(["dev", "stage", "prod"], name)])
        error_message = "Use dev, stage or prod."
      }
    }
  `,
};
const key = (fallback: string): Variable => ({ name: "key", type: "string", default: fallback });
const IS_ARN = 'can(regex("^arn:", var.key))';
const given = (name: string): Record<string, string> => ({ "terraform.tfvars": `environments = ["dev", "${name}"]` });

export default defineRule({
  id: "terraform/validation-fails",
  on: "terraform.condition",
  severity: "error",
  stage: "plan",
  summary: "A value, or a default that is in force, fails its variable's validation.",
  why: "`terraform validate` does not use the root's defaults or variable files, so a validation first sees those values during the plan. A default that is plainly a placeholder is taken to be replaced.",
  evidence: [MANUAL.validate],

  *check(condition) {
    const { instance, variable, outcome, block } = condition;
    if (variable && instance.isAlone) yield* refusedDefault(condition, variable);
    if (!variable || instance.isAlone || holds(outcome) !== false) return;
    const name = blamedVariable(condition, variable.name);
    const [assignment, value] = [instance.assignment(name), instance.variable(name)];
    if (!assignment || !value || value.kind === "unknown") return;
    const words = wordsIn(condition);
    for (const culprit of culpritsOf(condition, name, value).slice(0, MOST_CULPRITS)) {
      if (isLeftBlank(condition, culprit)) continue;
      const intended = intendedText(culprit, words, condition.expression);
      const place = code(pathText(name, value.sensitive ? [] : culprit.path));
      const what = culprit.keyOf
        ? `${place} has the key`
        : `${assignment.by === "default" ? "The default of " : ""}${place} is`;
      const whose = name === variable.name ? "its validation" : `the validation of ${code(`var.${variable.name}`)}`;
      const isWritten = culprit.keyOf !== undefined || sourceOf(culprit.value.origin).kind === "written";
      yield {
        at: isWritten ? culprit.value : assignment.span,
        ...(instance.circumstances.isTrial
          ? { title: "A caller that relies on this default will be rejected.", severity: "note" }
          : { title: REJECTED }),
        message: `${what} ${shown(culprit.value)}, which ${whose} refuses.${didYouMean(intended)}${itSays(block)}`,
        about: place,
        proof: culprit.value,
        related: placesOf(condition),
        fixes: [...respellFixes(culprit, intended), ...exemptionFixes(condition, culprit)],
      };
    }
  },

  examples: {
    fails: [
      { files: { ...DECLARATION, ...given("production") }, fixed: given("prod") },
      { files: { ...DECLARATION, ...given("sandbox") } },
      faulty(key("null"), IS_ARN, `var.key == null ? true : ${IS_ARN}`),
      faulty(key('""'), IS_ARN, `var.key == "" ? true : ${IS_ARN}`),
      faulty(key('"test-key"'), '!startswith(var.key, "test")'),
    ],
    passes: [{ ...DECLARATION, ...given("prod") }, DECLARATION],
  },
});
