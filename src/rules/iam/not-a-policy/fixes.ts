import { CURRENT_VERSION, type Policy } from "../../../aws/policy.ts";
import { type Edits, replaceValue } from "../../../edits/index.ts";
import { identifierRead } from "../../../resources/references.ts";
import { replace, wrap } from "../../../source/edit.ts";
import { callBehind, spanOf } from "../../../values/origin.ts";
import type { Value } from "../../../values/value.ts";
import { parseExpressionAt, unwrap } from "../shared/fixes/hcl-expressions.ts";

export function documentInstead(reference: Value): Edits {
  const read = identifierRead(reference);
  const expression = read && parseExpressionAt(read.span);
  const isOfPolicy = read?.resource.type === "aws_iam_policy" && expression?.kind === "attribute";
  return isOfPolicy ? [replace(expression.nameSpan, "policy")] : undefined;
}

export function withoutEncoding(text: Value): Edits {
  const call = callBehind(text, "jsonencode");
  const [argument] = call?.arguments ?? [];
  return call && argument && unwrap(call, argument);
}

export function asDocument({ received }: Policy, list: Value): Edits {
  const [argument] = callBehind(received, "jsonencode")?.arguments ?? [];
  if (argument && argument.start !== spanOf(list).start)
    return wrap(argument, `{ Version = "${CURRENT_VERSION}", Statement = `, " }");
  return replaceValue(list, {
    entries: [
      ["Version", CURRENT_VERSION],
      ["Statement", { copy: list }],
    ],
  });
}
