import { replace } from "../../source/edit.ts";
import { textOf } from "../../source/span.ts";
import { code } from "../../values/prose.ts";
import { defineRule } from "../rule.ts";
import { allowing, host, template, withFix } from "./shared/examples.ts";
import { intendedReader, isMissing } from "./shared/names.ts";
import { about, guide, WILL_NOT_DEPLOY } from "./shared/reports.ts";

const READERS = {
  policy: "a policy variable",
  service: "a variable of the service",
  script: "the script's own variable",
};

const policy = (arn: string): string => allowing("iam:ChangePassword", arn);

export default defineRule({
  id: "cloudformation/unescaped-variable",
  on: "cloudformation.reference",
  severity: "error",
  stage: "apply",
  summary: "A policy, stage or shell variable inside `Sub` that is not written `${!...}`.",
  why: "`Sub` resolves every `${...}` itself, and fails on a name that the template does not define. `${!name}` passes `${name}` on; `$${name}` is no escape.",
  evidence: [
    guide("intrinsic-function-reference-sub"),
    "https://github.com/aws-samples/sample-OpenClaw-on-AWS-with-Bedrock/issues/88",
  ],

  *check(reference) {
    const reader = reference.substitution && isMissing(reference) ? intendedReader(reference) : undefined;
    if (!reader) return;
    const { span } = reference;
    const name = reference.substitution?.variable.text ?? "";
    // Other template languages escape by doubling the dollar sign, and here that would leave one too many.
    const isDoubled = span.file.text[span.start - 1] === "$";
    const opening = { ...span, start: span.start - Number(isDoubled), end: span.start + 2 };
    const isCertain = reader === "service" || (reader === "policy" && /Polic|Statement/.test(reference.path.join()));
    yield {
      at: span,
      absent: { of: "name", name: reference.name.text, hasLookalike: true },
      title: WILL_NOT_DEPLOY,
      message: `${code(`\${${name}}`)} looks like ${READERS[reader]}, but \`Sub\` tries to resolve it and finds no such parameter or resource. Write ${code(`\${!${name}}`)} to pass it on.`,
      about: about(reference, name),
      fixes: [
        {
          safety: isCertain ? "safe" : "unsafe",
          description: `Escape it, so that it is passed on as ${READERS[reader]}.`,
          edits: textOf(span).startsWith("${") ? [replace(opening, "${!")] : undefined,
        },
      ],
    };
  },

  examples: {
    fails: [
      withFix(policy("!Sub arn:aws:iam::${AWS::AccountId}:user/${aws:username}"), "${aws:", "${!aws:"),
      withFix(policy("!Sub arn:aws:iam::${AWS::AccountId}:user/$${aws:username}"), "$${aws:", "${!aws:"),
      withFix(
        host(`UserData:
          Fn::Base64: !Sub |
            region=\${AWS::Region}
            echo "\${region}"`),
        "${region}",
        "${!region}",
      ),
    ],
    passes: [
      template(policy("!Sub arn:aws:iam::${AWS::AccountId}:user/${!aws:username}")),
      template(policy("arn:aws:iam::*:user/${aws:username}")),
    ],
  },
});
