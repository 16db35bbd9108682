import { parentOf } from "../../../edits/hcl-tree.ts";
import type { Call, Expression } from "../../../hcl/ast.ts";
import { literalText } from "../../../hcl/walk.ts";
import { type Edit, insertAfter, replace, wrap } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { flatText, partsOf } from "../../../values/strings.ts";
import { familyOf } from "../../../values/unify.ts";
import { typeOf, type Value } from "../../../values/value.ts";
import { safe, unsafe } from "../../shared/fixes.ts";
import type { Fix } from "../../rule.ts";

/** An escape or a verb, or else the sign alone. The space flag is left out, since `80% disk` has no verb in it. */
const PERCENT = /%(?:%|[#0+-]*\d*(?:\.\d*)?(?:\[\d+\])?[vtbdoxXeEfgGsq])?/g;

/** For a call of `format` or `formatlist` that fails at the argument `index`. */
export function formatFixes(call: Call, values: readonly Value[], index: number): Fix[] {
  const [spec, operand, another] = call.arguments;
  const [format, argument, value] = [values[0], call.arguments[index], values[index]];
  if (!spec || !operand || !format || !argument || !value) return [];
  const isList = (each: Value | undefined): boolean => each !== undefined && familyOf(typeOf(each)) === "sequence";
  if (isList(format))
    return another || !literalText(operand)?.includes("%")
      ? []
      : [safe("Put the format first.", [replace(spec, textOf(operand)), replace(operand, textOf(spec))])];

  const fixes = [
    unsafe("Write `%%` for a percent sign that starts no verb.", rewritten(spec, PERCENT, "%", "%%")),
    unsafe("Write `%s` where a value goes.", rewritten(spec, /\{\}/g, "{}", "%s")),
  ];
  if (call.name !== "format") return fixes;
  if (index === 0 && !another && isList(values[1]))
    fixes.push(unsafe("Pass the items of the list as the arguments.", [insertAfter(operand, "...")]));
  if (index === 0 || value.kind === "null") return fixes;
  if (familyOf(typeOf(value)) === "mapping")
    fixes.push(unsafe("Write it as JSON, taking that for the form that is wanted.", wrap(argument, "jsonencode(")));
  if (!isList(value)) return fixes;
  const parent = parentOf(call);
  const brackets = parent?.kind === "tuple" && parent.items.length === 1 ? parent : undefined;
  // An ARN or a URL that is built around a list is one for each item, which joining would not give.
  const isForEach = brackets !== undefined || /^arn:|^\w+:\/\/[^?]*$|^%s[/:]/.test(flatText(partsOf(format) ?? []));
  return [
    ...fixes,
    isForEach
      ? unsafe("Make a string for each item, with `formatlist`.", [
          replace(brackets ?? call, `formatlist${textOf(call).slice(call.name.length)}`),
        ])
      : unsafe("Join the items, taking a comma for the separator.", wrap(argument, 'join(",", ')),
  ];
}

/** Changes those matches of the pattern in a literal string that read `from`. */
function rewritten(spec: Expression, pattern: RegExp, from: string, to: string): Edit[] | undefined {
  const matches = literalText(spec) === undefined ? [] : Array.from(textOf(spec).matchAll(pattern));
  const edits = matches
    .filter(([text]) => text === from)
    .map(({ index }) => replace({ ...spec, start: spec.start + index, end: spec.start + index + from.length }, to));
  return edits.length > 0 ? edits : undefined;
}
