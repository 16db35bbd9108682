import { elementsOf } from "../values/iteration.ts";
import { computedAt } from "../values/origin.ts";
import { withinLimits } from "../values/size.ts";
import { knownText } from "../values/strings.ts";
import { ANY, BOOL, STRING } from "../values/type.ts";
import { hasTypicalMembers, typicalMemberOf } from "../values/typical.ts";
import { unknownFrom } from "../values/unknowns.ts";
import {
  type Alternative,
  mappingValue,
  type PartialMembers,
  sequenceValue,
  type UnknownValue,
  type Value,
} from "../values/value.ts";
import type { For } from "./ast.ts";
import { acrossAlternatives, marked } from "./choices.ts";
import { evaluate } from "./evaluate.ts";
import { attempt, EvaluationError } from "./evaluation-error.ts";
import { noteForAnyElement, withoutLatentErrors } from "./latent.ts";
import {
  afterIterating,
  certainElements,
  type LoopElement,
  ifAnyIn,
  requireIterable,
  scopeFor,
  typicalElement,
  typicalInstance,
  unknownElement,
} from "./loops.ts";
import { asOperand } from "./operands.ts";
import type { Scope } from "./scope.ts";

/** The key and the value that one element of a loop gives. */
interface Yield {
  readonly element: Value;
  readonly key?: Value;
  readonly value: Value;
}

export function loop(collection: Value, expression: For, scope: Scope): Value {
  requireIterable(collection, expression.collection);
  if (collection.kind === "unknown") return loopOverUnknown(collection, expression, scope);

  const elements = elementsOf(collection, expression.collection) ?? [];
  if (elements.length === 0 && expression.filter) {
    // Terraform tries the filter on unknowns first, which is the only time that it sees it here.
    const anything = unknownElement(collection, ANY, expression.collection);
    filter(expression, scopeFor(expression, [anything, anything], scope));
  }
  const yields: Yield[] = [];
  const deciders: Value[] = [];
  let sensitive = collection.sensitive === true;
  for (const element of elements) {
    const inner = scopeFor(expression, element, scope);
    const test = filter(expression, inner);
    if (test?.kind === "unknown") deciders.push(test);
    sensitive ||= test?.sensitive === true;
    if (test && (test.kind !== "bool" || !test.value)) continue;
    const produced = produce(expression, element, inner);
    if (produced.key && knownText(produced.key) === undefined) deciders.push(produced.key);
    sensitive ||= produced.key?.sensitive === true;
    // The collection's mark was lent to its members so that no message shows them. It belongs on the result as a whole.
    yields.push(collection.sensitive ? { ...produced, value: { ...produced.value, sensitive: false } } : produced);
  }

  const origin = computedAt(expression, collection.origin);
  const values = yields.map(({ value }) => value);
  const known = expression.key ? mappingValue(entriesOf(yields, expression), origin) : sequenceValue(values, origin);
  const result =
    deciders.length === 0
      ? known
      : { ...unknownFrom(deciders, ANY, origin), notNull: true, partial: partialOf(yields, expression) };
  return marked(withinLimits(result), sensitive);
}

function filter(expression: For, scope: Scope): Value | undefined {
  return expression.filter && asOperand(evaluate(expression.filter, scope), BOOL, expression.filter, "An `if` clause");
}

function produce(expression: For, [, element]: LoopElement, scope: Scope): Yield {
  const key = expression.key && asOperand(evaluate(expression.key, scope), STRING, expression.key, "A key");
  return { element, key, value: evaluate(expression.value, scope) };
}

function entriesOf(yields: readonly Yield[], expression: For): Map<string, Value> {
  const groups = new Map<string, [Yield, ...Yield[]]>();
  for (const produced of yields) {
    const { key } = produced;
    const name = knownText(key);
    if (!key || name === undefined) continue;
    const group = groups.get(name);
    if (!group) groups.set(name, [produced]);
    else if (expression.groups) group.push(produced);
    else {
      const elements = [group[0].element, produced.element] as const;
      const problem = { kind: "duplicate-key", expression, key, elements } as const;
      throw new EvaluationError("Two elements give the same key.", expression.key ?? expression, problem);
    }
  }
  const entries = new Map<string, Value>();
  for (const [name, group] of groups) {
    const values = group.map(({ value }) => value);
    entries.set(name, expression.groups ? sequenceValue(values, computedAt(expression.value)) : group[0].value);
  }
  return entries;
}

function partialOf(yields: readonly Yield[], expression: For, isTypical = false): PartialMembers {
  if (!expression.key) return { kind: "sequence", items: yields.map(({ value }) => value), isTypical };
  // A group may have more members than those that are known.
  if (expression.groups) return { kind: "mapping", entries: [] };
  return {
    kind: "mapping",
    entries: yields.flatMap(({ key, value }) => (key ? [[key, value] as const] : [])),
    isTypical,
  };
}

/** The collection may be empty, so no error in the body is certain. */
function loopOverUnknown(collection: UnknownValue, expression: For, scope: Scope): Value {
  const unknown = unknownFrom([afterIterating(collection)], ANY, computedAt(expression, collection.origin));
  const having = (yields: readonly Yield[], isTypical = false): UnknownValue => ({
    ...unknown,
    notNull: true,
    partial: partialOf(yields, expression, isTypical),
  });
  const anyOrNone = (typical: Yield): Alternative[] =>
    ifAnyIn(expression.filter ? unknown : collection, having([typical], true), having([], true));
  const elements = certainElements(collection, expression.collection).map((element) => lent(collection, element));

  if (hasTypicalMembers(collection)) {
    const typical = elements[0] && typicalYield(elements[0], expression, scope);
    if (!typical) return having([], elements.length === 0);
    return withinLimits(
      expression.filter ? { ...having([]), alternatives: anyOrNone(typical) } : having([typical], true),
    );
  }

  const yields = elements.flatMap((element) => certainYield(element, expression, scope) ?? []);
  // Where branches differ in their elements, a test may keep each from the code that is meant for another.
  const inBranch = (value: Value): Value =>
    loop(value, expression, areElementsAlike(collection) ? scope : withoutLatentErrors(scope));
  const alternatives = acrossAlternatives(collection, inBranch);
  if (alternatives) return withinLimits({ ...having(yields), alternatives });

  const [key, value] = typicalElement(collection, expression.collection);
  if (yields.length > 0) {
    // A trace of only the elements that are known would pass for all that the loop can see.
    if (scope.host.trace) certainYield(lent(collection, [key, value]), expression, scope);
    return withinLimits(having(yields));
  }
  const element = lent(collection, [key, typicalInstance(collection, expression.collection) ?? value]);
  const typical = typicalYield(element, expression, scope);
  if (typical) return withinLimits({ ...having([]), alternatives: anyOrNone(typical) });
  if (!isFilteredOut([key, value], expression, scope)) return having([]);
  // `if var.enabled` lets nothing through when it is off, whatever the collection holds.
  const nothing = expression.key ? mappingValue(new Map(), unknown.origin) : sequenceValue([], unknown.origin);
  return { ...having([]), alternatives: [{ when: [], value: nothing }] };
}

/** The element with its collection's mark, so that no message shows it. */
function lent({ sensitive }: Value, [key, value]: LoopElement): LoopElement {
  return [marked(key, sensitive), marked(value, sensitive)];
}

function areElementsAlike(collection: UnknownValue): boolean {
  const { type } = collection;
  return ("element" in type && type.element.kind !== "any") || typicalMemberOf(collection) !== undefined;
}

/** The result of the loop's body for an element that is sure to pass the filter. */
function certainYield(element: LoopElement, expression: For, scope: Scope): Yield | undefined {
  const inner = scopeFor(expression, element, withoutLatentErrors(scope));
  const produced = attempt(() => {
    const test = filter(expression, inner);
    return !test || (test.kind === "bool" && test.value) ? produce(expression, element, inner) : undefined;
  });
  return produced instanceof EvaluationError ? undefined : produced;
}

/** The result of the loop's body for the typical element, if that passes the filter. */
function typicalYield(element: LoopElement, expression: For, scope: Scope): Yield | undefined {
  const inner = scopeFor(expression, element, scope);
  const produced = attempt(() => {
    const test = filter(expression, inner);
    return test?.kind === "bool" && !test.value ? undefined : produce(expression, element, inner);
  });
  if (!(produced instanceof EvaluationError)) return produced;
  noteForAnyElement(produced, expression, scope);
  return undefined;
}

function isFilteredOut(element: LoopElement, expression: For, scope: Scope): boolean {
  const test = attempt(() => filter(expression, scopeFor(expression, element, withoutLatentErrors(scope))));
  return !(test instanceof EvaluationError) && test?.kind === "bool" && !test.value;
}
