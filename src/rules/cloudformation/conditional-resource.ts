import type { Stack } from "../../cloudformation/stack.ts";
import type { NameReference } from "../../cloudformation/subjects.ts";
import { callOf } from "../../cloudformation/syntax.ts";
import { code } from "../../values/prose.ts";
import { defineRule } from "../rule.ts";
import { graded } from "../shared/certainty.ts";
import { template, withFix } from "./shared/examples.ts";
import { guardingFixes } from "./shared/guarding-fixes.ts";
import { about, guide } from "./shared/reports.ts";

const alerts = (uses: string): string => `
  Parameters:
    Tier:
      Type: String
      AllowedValues: [none, basic, full]
  Conditions:
    Paid: !Not [!Equals [!Ref Tier, none]]
    Full: !Equals [!Ref Tier, full]
  Resources:
    Pager:
      Type: AWS::SNS::Topic
      Condition: Full${uses}`;

const alarm = (actions: string): string => `
    Errors:
      Type: AWS::CloudWatch::Alarm
      Properties:
        AlarmActions: ${actions}`;

export default defineRule({
  id: "cloudformation/conditional-resource",
  on: "cloudformation.reference",
  severity: "error",
  stage: "apply",
  summary: "A conditional resource is used under parameters for which it is not created.",
  why: "Referring to a resource whose condition is false fails with `Unresolved resource dependencies`. Only the branch of an `If` that is not taken is exempt. It is only a note where the condition lists the regions that the template supports.",
  evidence: [
    "https://github.com/aws-solutions/media-insights-on-aws/issues/145",
    guide("intrinsic-function-reference-conditions"),
  ],

  *check(reference) {
    const { stack, by, name, path, span, resource } = reference;
    const target = by === "Condition" ? undefined : stack.resources.get(name.text);
    const condition = target?.condition;
    if (!target || condition === undefined || condition === resource?.condition) return;
    // SAM only reads these names, and copies the event into what they name.
    if (path[1] === "Events" && /^(RestApiId|ApiId|Bucket)$/.test(path.at(-1) ?? "")) return;
    const scenario = reference.scenario.assuming([stack.logic.condition(condition, false)]);
    if (!scenario?.isProven || mayGoWithAccount(reference, condition)) return;

    const when = scenario.describe();
    const isUnsupported = listsSupportedRegions(condition, stack);
    const severity = isUnsupported ? "note" : by === "DependsOn" ? "warning" : "error";
    yield {
      at: span,
      ...graded(severity, `This stack will fail to deploy when ${code(condition)} is false.`),
      message: `${code(name.text)} is created only if ${code(condition)} holds, but this ${by === "DependsOn" ? "`DependsOn`" : "reference"} is reached without it${when.length > 0 ? `, such as when ${when.map(code).join(" and ")}` : ""}.`,
      about: about(reference, name.text),
      scenario,
      related: [{ span: target.idSpan, label: `created only if ${condition}` }],
      fixes: isUnsupported ? [] : guardingFixes(reference, condition),
    };
  },

  examples: {
    fails: [
      withFix(alerts(alarm("!If [Paid, [!Ref Pager], []]")), "[Paid,", "[Full,"),
      withFix(alerts("\n  Outputs:\n    Pager:\n      Value: !Ref Pager"), "Value:", "Condition: Full\n      Value:"),
      withFix(alerts(alarm("[!Ref Pager]")), "!Ref Pager", "!If [Full, !Ref Pager, !Ref AWS::NoValue]"),
    ],
    passes: [
      template(alerts(alarm("!If [Full, [!Ref Pager], []]"))),
      template(`${alerts(alarm("!If [Paid, [!Ref Pager], []]"))}
  Rules:
    NoBasicTier:
      Assertions:
        - Assert: !Not [!Equals [!Ref Tier, basic]]`),
    ],
  },
});

/** A list of regions on which much of the stack depends. Nobody expects the stack to work in the others. */
function listsSupportedRegions(condition: string, { logic, template, resources }: Stack): boolean {
  const sources = logic.sourcesOf(condition);
  if (sources.size > 1 || !sources.has("AWS::Region")) return false;
  if (callOf(template.section("Conditions").get(condition))?.name !== "Fn::Or") return false;
  const gated = [...resources.values()].filter((resource) => resource.condition === condition).length;
  return gated >= 3 && 3 * gated >= resources.size;
}

/** Each account is deployed with parameters of its own, so a test of the one may well stand for a test of the other. */
function mayGoWithAccount({ stack: { logic }, scenario }: NameReference, condition: string): boolean {
  const testsAccount = (name: string): boolean => logic.sourcesOf(name).has("AWS::AccountId");
  return scenario.guards.some((guard) => testsAccount(guard.condition) !== testsAccount(condition));
}
