import type { Attribute, Expression } from "../../../hcl/ast.ts";
import { referencesIn, unwrapped } from "../../../hcl/walk.ts";
import { textOf } from "../../../source/span.ts";
import { constantValue } from "../../../terraform/constants.ts";
import type { ModuleCall, VariableDeclaration } from "../../../terraform/module.ts";
import { repeaterOf } from "../../../terraform/repeated.ts";
import { convert } from "../../../values/convert.ts";
import { unsafe } from "../../fixes.ts";
import { code, listed } from "../../prose.ts";
import type { Report } from "../../rule.ts";
import { rewrite } from "../rewrite.ts";
import { declaredAt } from "./places.ts";

/** A `count`, or a `for_each` that is filtered or shares a reference with the test, may leave only one branch. */
function mayBeRuledOut(test: Expression, { block }: ModuleCall): boolean {
  const repeater = repeaterOf(block);
  if (!repeater) return false;
  const isOfItem = referencesIn(test).every(({ root }) => root.name === "each");
  return !isOfItem || !/^var\.[\w-]+$/.test(textOf(repeater.value));
}

/** `enabled ? settings : {}` for an object with required attributes, where nothing here need take that branch. */
export function emptyBranch(call: ModuleCall, argument: Attribute, variable: VariableDeclaration): Report | undefined {
  const choice = unwrapped(argument.value);
  if (choice.kind !== "conditional" || variable.type.kind !== "object") return undefined;
  const empty = [choice.whenTrue, choice.whenFalse].find(
    (branch) => branch.kind === "object" && branch.entries.length === 0,
  );
  const outcome = empty && convert(constantValue(empty), variable.type);
  if (!empty || outcome?.kind !== "mismatch" || !outcome.missing || mayBeRuledOut(choice.condition, call))
    return undefined;
  return {
    at: empty,
    title: "The plan will fail when this branch is taken.",
    severity: "warning",
    message: `${code(`var.${variable.name}`)} must have ${listed(outcome.missing.map(code))}, so \`{}\` cannot stand for none.`,
    about: argument.name,
    related: declaredAt({ variable }),
    fixes: [unsafe("Pass `null` for none.", rewrite(empty, "null"))],
  };
}
