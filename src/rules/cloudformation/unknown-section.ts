import { keySpanOf } from "../../cloudformation/syntax.ts";
import { intendedSection, isSection } from "../../cloudformation/template.ts";
import { replace } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { code, didYouMean } from "../../values/prose.ts";
import { defineRule, unsafe } from "../rule.ts";
import { template, withFix } from "./shared/examples.ts";
import { guide, WILL_NOT_DEPLOY } from "./shared/reports.ts";

export default defineRule({
  id: "cloudformation/unknown-section",
  on: "cloudformation.stack",
  severity: "error",
  stage: "apply",
  summary: "A top-level key that is not one of CloudFormation's sections.",
  why: "CloudFormation refuses a template with `Invalid template property or properties`. A misspelt section does that, and so does a resource that has lost its indent.",
  evidence: [guide("template-anatomy")],

  *check({ stack: { template } }) {
    const { written } = template;
    for (const name of template.isRewritten ? [] : written.entries.keys()) {
      if (isSection(name)) continue;
      const at = keySpanOf(written, name);
      const intended = intendedSection(name);
      const isFree = intended !== undefined && !written.entries.has(intended);
      yield {
        at,
        title: WILL_NOT_DEPLOY,
        message: `A template has no section ${code(name)}.${didYouMean(intended)}`,
        about: name,
        fixes: isFree
          ? [unsafe(`Rename it to ${code(intended)}.`, [replace(at, textOf(at).replace(name, intended))])]
          : [],
      };
    }
  },

  examples: {
    fails: [
      withFix(
        `
        Resources:
          Jobs:
            Type: AWS::SQS::Queue
        Output:
          Queue:
            Value: !Ref Jobs`,
        "Output:",
        "Outputs:",
      ),
    ],
    passes: [
      template(`
        Transform: AddAlarms
        Alarms: [Jobs]
        Resources:
          Jobs:
            Type: AWS::SQS::Queue`),
    ],
  },
});
