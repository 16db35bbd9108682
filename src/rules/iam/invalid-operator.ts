import type { Element } from "../../aws/element.ts";
import { intendedOperator, isLegacyOperator, parseOperator } from "../../aws/operators.ts";
import { addEntry, allOf, type Edits, removeEntry } from "../../edits/index.ts";
import { didYouMean } from "../../values/prose.ts";
import { HOLE, knownText } from "../../values/strings.ts";
import { defineRule, safe, unsafe } from "../rule.ts";
import { DOCS } from "./shared/evidence.ts";
import { withFix, yamlCondition } from "./shared/examples.ts";
import { copyOf, indentUnderEmptyKey, renameElement } from "./shared/fixes/elements.ts";
import { atKey, refusal, shownName } from "./shared/reports.ts";

export default defineRule({
  id: "iam/invalid-operator",
  on: "iam.statement",
  severity: "error",
  stage: "apply",
  summary: "A condition has an operator that does not exist.",
  why: "Operators are case sensitive. Any but `Null` may end in `IfExists`, and start with `ForAllValues:` or `ForAnyValue:`.",
  evidence: [DOCS.operators, "https://github.com/ministryofjustice/modernisation-platform-environments/pull/8893"],

  *check(statement) {
    for (const operator of statement.operators()) {
      const { name } = operator;
      if (name.includes(HOLE) || parseOperator(name) || isLegacyOperator(name)) continue;

      if (isConditionKey(name)) {
        yield {
          ...atKey(operator),
          title: refusal(statement.policy),
          message: `${shownName(operator)} is a condition key, and belongs under an operator such as \`StringEquals\`.`,
          fixes: [unsafe("Put it under the operator, where it takes effect.", underOperator(operator))],
        };
        continue;
      }
      const intended = intendedOperator(name);
      const fix = intended?.toLowerCase() === name.toLowerCase() ? safe : unsafe;
      yield {
        ...atKey(operator),
        title: refusal(statement.policy),
        message: `There is no condition operator ${shownName(operator)}.${didYouMean(intended)}`,
        fixes: intended ? [fix(`Test with \`${intended}\`.`, renameElement(operator, intended))] : [],
      };
    }
  },

  examples: {
    fails: [
      withFix(yamlCondition("Boolean: { aws:SecureTransport: true }"), "Boolean", "Bool"),
      withFix(
        yamlCondition("ForAnyValues:stringlike: { aws:TagKeys: team-* }"),
        "ForAnyValues:stringlike",
        "ForAnyValue:StringLike",
      ),
      { files: yamlCondition("StringContains: { aws:username: admin }") },
    ],
    passes: [yamlCondition("ForAllValues:StringNotLikeIfExists: { aws:TagKeys: team-* }")],
  },
});

function isConditionKey(name: string): boolean {
  return name.includes(":") && !/^for/i.test(name);
}

/** The operator is the one above it that has no keys, or else `Bool` if the value is one. */
function underOperator(key: Element): Edits {
  const { owner, name, value } = key;
  const isBoolean = value?.kind === "bool" || /^(?:true|false)$/.test(knownText(value) ?? "");
  const isFree = owner.kind === "mapping" && !owner.entries.has("Bool");
  const tested =
    value && isBoolean && isFree ? addEntry(owner, "Bool", { entries: [[name, copyOf(value)]] }) : undefined;
  return indentUnderEmptyKey(key, isConditionKey) ?? allOf(removeEntry(owner, name), tested);
}
