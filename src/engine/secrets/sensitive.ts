import { entriesOf, entryOf } from "../../cloudformation/syntax.ts";
import type { Body, Expression } from "../../hcl/ast.ts";
import { asReference, childrenOf, descendantsOf } from "../../hcl/walk.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import type { Subjects } from "../../rules/subjects.ts";
import { isOwn } from "../../rules/terragrunt/shared/strays.ts";
import { memoizeWeakly } from "../../source/lazy.ts";
import { type Span, textOf } from "../../source/span.ts";
import { constantValue } from "../../terraform/constants.ts";
import { flagOf } from "../../terraform/declarations.ts";
import type { Module } from "../../terraform/module.ts";
import { type Origin, sourceOf } from "../../values/origin.ts";
import type { Value } from "../../values/value.ts";

/** A piece of a sensitive value, where it is written. */
export interface SensitiveText {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** What one evaluation found to be sensitive. Plain data. */
export interface Sensitive {
  readonly texts: readonly SensitiveText[];
  /** Those of the sensitive variables, which are all there is to go by in a file that does not parse. */
  readonly names: readonly string[];
}

type Readers = { readonly [Kind in keyof Subjects]?: (subject: Subjects[Kind]) => Iterable<Value> };

/** The sensitive values in each kind of subject. One that is overridden, or given under a misspelt name, is as secret. */
const READERS: Readers = {
  "terraform.source": ({ instance }) => declaredIn(instance.module),
  "terraform.assignment": ({ variable, assignment }) => (variable.isSensitive ? [assignment.value] : []),
  "terraform.var-file": ({ module, file }) => sensitiveAmong(file.assignments, module).map(({ value }) => value),
  "terraform.call": ({ instance, call, callee }) =>
    sensitiveAmong(call.arguments.values(), callee).flatMap(({ value }) => literalsIn(value, instance.module)),
  "terragrunt.unit": ({ run }) =>
    sensitiveAmong(
      [...run.unit.inputs().byName.values()].filter(
        (input) => run.module.variables.has(input.name) || isOwn(input, run),
      ),
      run.module,
    ).flatMap(({ value, replaces }) => (replaces ? [value, replaces.value] : [value])),
  "cloudformation.stack": ({ stack }) =>
    [...stack.template.parameters.values()].flatMap((parameter) => (parameter.isSecret && parameter.default) || []),
  "cloudformation.nested-stack": ({ holder, child }) =>
    [...entriesOf(entryOf(holder.rendered?.properties, "Parameters"))].flatMap(([name, value]) =>
      child.parameters.get(name)?.isSecret ? [value] : [],
    ),
};

/** Terraform's mark hides a value only from where it is applied. This leads back to where the value is written. */
export class SensitiveCollector {
  readonly #texts = new Map<string, SensitiveText>();
  readonly #names = new Set<string>();

  emit<Kind extends keyof Subjects>(kind: Kind, subject: Subjects[Kind]): void {
    const read = READERS[kind];
    if (!read) return;
    if (kind === "terraform.source")
      for (const name of sensitiveNamesIn((subject as Subjects["terraform.source"]).instance.module))
        this.#names.add(name);
    const values = new Set(read(subject));
    for (const value of values) {
      for (const member of membersOf(value)) values.add(member);
      for (const [{ file, start, end }, text] of writtenTextsOf(value))
        this.#texts.set(`${start} ${end} ${file.path}`, { file: file.path, start, end, text });
    }
  }

  get found(): Sensitive {
    return { texts: [...this.#texts.values()], names: [...this.#names] };
  }
}

const sensitiveNamesIn = memoizeWeakly(({ variables }: Module) =>
  [...variables.values()].flatMap(({ name, isSensitive, block }) =>
    isSensitive || flagOf(block, "ephemeral") ? [name] : [],
  ),
);

/** A value that no variable takes may be for a sensitive one that was renamed, or that cannot be seen. */
function sensitiveAmong<T extends { readonly name: string }>(given: Iterable<T>, module: Module | undefined): T[] {
  const names = module ? sensitiveNamesIn(module) : [];
  if (!module || (module.isComplete && names.length === 0)) return [];
  const all = [...given];
  const isAnyOpen = !module.isComplete || names.some((wanted) => !all.some(({ name }) => name === wanted));
  return all.filter(({ name }) =>
    module.variables.has(name) ? names.includes(name) : isAnyOpen || suggestName(name, names) !== undefined,
  );
}

/** The defaults and outputs that a module declares sensitive, and what it gives to `sensitive()`. */
const declaredIn = memoizeWeakly((module: Module): Value[] => {
  const expressions = module.blocks.flatMap((block) => {
    const { attributes } = block.body;
    const own = flagOf(block, "sensitive") ? (attributes.get("default") ?? attributes.get("value")) : undefined;
    const marked = textOf(block).includes("sensitive(") ? markedIn(block.body) : [];
    return own ? [own.value, ...marked] : marked;
  });
  return expressions.flatMap((expression) => literalsIn(expression, module));
});

function markedIn({ attributes, blocks }: Body): Expression[] {
  return [...attributes.values()]
    .flatMap(({ value }) => descendantsOf(value))
    .flatMap((expression) =>
      expression.kind === "call" && expression.name === "sensitive" ? expression.arguments : [],
    )
    .concat(blocks.flatMap(({ body }) => markedIn(body)));
}

/** The literals that an expression passes on as they are, also by way of locals. */
function literalsIn(root: Expression, { locals }: Module): Value[] {
  const literals: Value[] = [];
  const expressions = new Set([root]);
  for (const expression of expressions) {
    const path = asReference(expression)?.path;
    const local = path?.length === 2 && path[0] === "local" ? locals.get(path[1] ?? "") : undefined;
    if (expression.kind === "literal" || expression.kind === "template") literals.push(constantValue(expression));
    for (const inner of local ? [local.value] : passedOnBy(expression)) expressions.add(inner);
  }
  return literals;
}

function passedOnBy(expression: Expression): readonly Expression[] {
  if (expression.kind === "object") return expression.entries.map(({ value }) => value);
  if (expression.kind === "conditional") return [expression.whenTrue, expression.whenFalse];
  return expression.kind === "tuple" || expression.kind === "parentheses" ? childrenOf(expression) : [];
}

function membersOf(value: Value): readonly Value[] {
  if (value.kind === "sequence") return value.items;
  if (value.kind === "mapping") return [...value.entries.values(), ...(value.shadowed ?? []).map(([, entry]) => entry)];
  if (value.kind === "string") return value.encodes ? [value.encodes] : [];
  if (value.kind !== "unknown") return [];
  const { alternatives = [], partial } = value;
  const known = partial?.kind === "mapping" ? partial.entries.map(([, entry]) => entry) : (partial?.items ?? []);
  return [...known, ...alternatives.map((alternative) => alternative.value)];
}

function writtenTextsOf(value: Value): (readonly [Span, string])[] {
  if (value.kind !== "number" && (value.kind !== "string" || value.encodes)) return [];
  const parts = value.kind === "string" ? value.parts.filter((part) => "text" in part) : [];
  const placed = parts.flatMap(({ span, text }) => (span && text.trim() ? [[span, text] as const] : []));
  const isComputed = value.kind === "number" || parts.some(({ span, text }) => !span && text.trim());
  const literal = isComputed ? literalBehind(value.origin) : undefined;
  return literal ? [...placed, [literal, textOf(literal)]] : placed;
}

/** The scalar that a value is mostly made of, such as the argument of `base64encode`. */
function literalBehind(origin: Origin): Span | undefined {
  const source = sourceOf(origin);
  if (source.kind === "computed") return source.input && literalBehind(source.input);
  return source.members || textOf(source.span).includes("${") ? undefined : source.span;
}
