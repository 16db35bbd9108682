import { replaceValue } from "../../edits/index.ts";
import { code } from "../../values/prose.ts";
import { knownText } from "../../values/strings.ts";
import { branchesOf } from "../../values/variants.ts";
import { defineRule } from "../rule.ts";
import { graded } from "../shared/certainty.ts";
import { safe, unsafe } from "../shared/fixes.ts";
import { mended, template } from "./shared/examples.ts";
import { useOf, writtenUse } from "./shared/lists.ts";
import { about, guide, NO_VALUE, WILL_NOT_DEPLOY } from "./shared/reports.ts";

const group = (otherwise: string): string => `
  Conditions:
    IsVirginia: !Equals [!Ref AWS::Region, us-east-1]
  Resources:
    Auditors:
      Type: AWS::IAM::Group
      Properties:
        ManagedPolicyArns:
          - !If [IsVirginia, "arn:aws:iam::aws:policy/SecurityAudit", ${otherwise}]`;

export default defineRule({
  id: "cloudformation/empty-string",
  on: "cloudformation.none-or-many",
  severity: "warning",
  stage: "apply",
  summary: "An empty string stands for nothing in a list of ARNs or names.",
  why: "Only `AWS::NoValue` removes an item. An empty string stays in the list, and the service refuses it as an identifier.",
  evidence: [guide("pseudo-parameter-reference")],
  explains: ["iam/wrong-identifier"],

  *check(input) {
    if (!input.isSlot || input.container?.kind !== "sequence") return;
    for (const { value, scenario } of branchesOf(input.value, input.scenario)) {
      if (knownText(value) !== "" || !scenario.isProven) continue;
      const use = writtenUse(value, input);
      const edits = use?.kind === "string" ? replaceValue(use, NO_VALUE) : undefined;
      const isBranch = scenario.guards.length > input.scenario.guards.length;
      yield {
        at: useOf(value, input),
        ...graded("warning", WILL_NOT_DEPLOY),
        message: `An item of ${code(input.consumer)} is an empty string, which is passed on and identifies nothing.`,
        about: about(input, input.consumer),
        scenario,
        fixes: [
          isBranch
            ? safe("Leave the item out, with `AWS::NoValue`.", edits)
            : unsafe("Leave the item out, taking it not to be a blank that should be filled in.", edits),
        ],
      };
    }
  },

  examples: {
    fails: [mended(group('""'), '""', "!Ref AWS::NoValue")],
    passes: [template(group("!Ref AWS::NoValue"))],
  },
});
