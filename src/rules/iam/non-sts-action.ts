import type { StringItem } from "../../aws/element.ts";
import { replaceValue } from "../../edits/index.ts";
import { listed, shown } from "../../values/prose.ts";
import { HOLE } from "../../values/strings.ts";
import { defineRule, type Fix, unsafe } from "../rule.ts";
import { graded } from "../shared/certainty.ts";
import { hclStatement, withFix } from "./shared/examples.ts";
import { atValue, refusal } from "./shared/reports.ts";
import { namesOnlyServices, resourcesOf } from "./shared/trust.ts";

const trusting = (action: string): ReturnType<typeof hclStatement> =>
  hclStatement(`Effect    = "Allow"\nPrincipal = { Service = "events.amazonaws.com" }\nAction    = ${action}`, "trust");

export default defineRule({
  id: "iam/non-sts-action",
  on: "iam.statement",
  severity: "warning",
  stage: "apply",
  summary: "A trust policy lists an action of a service other than STS.",
  why: "A trust policy governs only the calls that assume the role. IAM refuses other actions in it with `AssumeRole policy may only specify STS AssumeRole actions`.",
  evidence: ["https://github.com/getmoto/moto/issues/5750"],
  explains: ["iam/unknown-action"],

  *check(statement) {
    if (statement.policy.kind !== "trust" || resourcesOf(statement).length > 0) return;
    const action = statement.element("Action");
    const foreign = action.strings().filter(({ text }) => /^(?!sts:)[\w-]+:/i.test(text));
    const [first] = foreign;
    if (!first) return;
    const standsAlone = action.isComplete && action.strings().length === 1;
    yield {
      ...atValue(first),
      ...graded("warning", refusal(statement.policy)),
      message: `A trust policy says who may assume the role, and takes only \`sts:\` actions, but this one has ${listed(foreign.map(({ value }) => shown(value)))}. What the role may do belongs in a policy attached to it.`,
      fixes: fixesFor(first, standsAlone && namesOnlyServices(statement) && statement.policy.statements.length === 1),
    };
  },

  examples: {
    fails: [
      { files: trusting('["sts:AssumeRole", "kinesis:PutRecord"]') },
      withFix(trusting('"iam:AssumeRole"'), "iam:AssumeRole", "sts:AssumeRole"),
      withFix(trusting('"events:PutEvents"'), "events:PutEvents", "sts:AssumeRole"),
    ],
    passes: [trusting('["sts:AssumeRole", "sts:TagSession", "STS:SetSourceIdentity"]')],
  },
});

/** There is no fix for a permission beside the real action: the files do not say on which resources it is wanted. */
function fixesFor({ text, value }: StringItem, isTheOnlyAction: boolean): Fix[] {
  const name = /:((?:AssumeRole|TagSession|SetSourceIdentity)\w*)$/i.exec(text)?.[1];
  if (text.includes(HOLE) || (name === undefined && !isTheOnlyAction)) return [];
  const action = `sts:${name ?? "AssumeRole"}`;
  return [unsafe(`Write \`${action}\`, which lets the principal assume the role.`, replaceValue(value, action))];
}
