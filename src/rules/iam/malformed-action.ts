import { findService } from "../../aws/catalogue/services.ts";
import type { StringItem } from "../../aws/element.ts";
import { findJoined } from "../../aws/joined.ts";
import { replaceText } from "../../edits/index.ts";
import { didYouMean, shown } from "../../values/prose.ts";
import { defineRule, unsafe } from "../rule.ts";
import { graded } from "../shared/certainty.ts";
import { ACTION, describeWriting } from "./shared/actions.ts";
import { DOCS } from "./shared/evidence.ts";
import { granting, withFix } from "./shared/examples.ts";
import { sparingOtherReaders } from "./shared/fixes/other-readers.ts";
import { atValue, refusal } from "./shared/reports.ts";

export default defineRule({
  id: "iam/malformed-action",
  on: "iam.statement",
  severity: "error",
  stage: "apply",
  summary: "An action does not have the form `service:Name`.",
  why: "An action is `*`, or a service's prefix, one colon and a name. Wildcards are allowed only in the name.",
  evidence: [DOCS.grammar, "https://github.com/aws-cloudformation/cfn-lint/issues/935"],

  *check(statement, project) {
    for (const element of statement.either("Action")) {
      for (const item of element.strings()) {
        const { text, value, scenario, isKnown } = item;
        if (ACTION.test(text) || !(isKnown || text.startsWith("arn:"))) continue;
        if (value.kind !== "string" || /^\*(?::\*)?$/.test(text) || findJoined(item, ["actions"])) continue;
        // Another condition may keep an empty string out, and EFS takes one for granting nothing.
        if (text === "" && (!scenario.isProven || statement.policy.site.service === "efs")) continue;
        // The action is some tool's placeholder.
        if (/\$\{|\{\{/.test(text)) continue;

        const flaw = refusedFor(text);
        const suggestion = value.sensitive ? undefined : intended(text, element.knownStrings());
        const isRefused = flaw !== undefined || statement.policy.kind === "s3";
        const fixes =
          suggestion === undefined
            ? []
            : [unsafe(describeWriting([suggestion], element), replaceText(value, 0, text.length, suggestion))];
        yield {
          ...atValue(item),
          ...graded(
            flaw !== undefined && statement.policy.facts.isParsedByIam ? "error" : "warning",
            isRefused ? refusal(statement.policy) : "This action matches no request.",
          ),
          stage: isRefused ? "apply" : "silent",
          message: `The action ${shown(value)} ${flaw ?? "has a character that no action has"}.${didYouMean(suggestion)}`,
          fixes: sparingOtherReaders(fixes, item.parts, project),
        };
      }
    }
  },

  examples: {
    fails: [
      withFix(granting('"s3::GetObject"'), "::", ":"),
      withFix(granting('"s3:GetObject", "PutObject"'), '"Put', '"s3:Put'),
      withFix(granting('"s3.GetObject"'), "s3.", "s3:"),
      withFix(granting('"s3: GetObject"'), ": ", ":"),
      withFix(granting('"s3:s3:GetObject"'), "s3:s3:", "s3:"),
      withFix(granting('"dynamodb*:TagResource"'), "*:", ":"),
      withFix(granting('"s3*"'), "s3*", "s3:*"),
      { files: granting('"s3"') },
    ],
    passes: [granting('"*", "s3:*", "s3:Get?bject", "execute-api:Invoke"')],
  },
});

function refusedFor(text: string): string | undefined {
  const [prefix = "", name, more] = text.split(":");
  if (text === "") return "is empty";
  if (name === undefined || prefix === "") return "needs a service's prefix and a colon before its name";
  if (more !== undefined) return "has more than one colon";
  return /^[\w.-]+$/.test(prefix) ? undefined : "has a prefix that is not the plain name of a service";
}

/** The real action that has the same words, with the prefix of the action's neighbours if it has none. */
function intended(text: string, neighbours: readonly StringItem[]): string | undefined {
  const words =
    text
      .replace(/\*(?=:)/, "")
      .replace(/^([\w-]+)\*$/, (all, stem: string) => (findService(stem) ? `${stem}:*` : all))
      .match(/[\w*?-]+/g) ?? [];
  const [first = "", name, more] = new Set(words);
  const prefixes = name === undefined ? neighbours.flatMap((item) => ACTION.exec(item.text)?.[1] ?? []) : [first];
  const [only, another] = [...new Set(prefixes)].filter((prefix) => findService(prefix)?.has(name ?? first));
  return only === undefined || another !== undefined || more !== undefined ? undefined : `${only}:${name ?? first}`;
}
