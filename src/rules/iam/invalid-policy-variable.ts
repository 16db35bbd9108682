import type { Element, StringItem } from "../../aws/element.ts";
import type { Statement } from "../../aws/statement.ts";
import { isPolicyVariable, type PolicyVariable, variablesIn, withoutVariables } from "../../aws/variables.ts";
import { replaceText } from "../../edits/index.ts";
import { shown } from "../../values/prose.ts";
import { HOLE } from "../../values/strings.ts";
import { defineRule, unsafe } from "../rule.ts";
import { DOCS } from "./shared/evidence.ts";
import { withFix, yamlStatements } from "./shared/examples.ts";
import { atValue } from "./shared/reports.ts";

const home = (resource: string): string => `
  - Effect: Allow
    Action: s3:GetObject
    Resource: "${resource}"`;

export default defineRule({
  id: "iam/invalid-policy-variable",
  on: "iam.statement",
  severity: "warning",
  stage: "silent",
  summary: "A policy variable is malformed, or stands where AWS does not fill it in.",
  why:
    "AWS fills in `${key}` and `${key, 'default'}` in the last part of a resource's ARN and in the values of string and " +
    "ARN conditions. Anywhere else, or written in any other way, a variable is refused or never matches.",
  evidence: [DOCS.variables, DOCS.checks],

  *check(statement) {
    if (statement.bracedStrings().length === 0) return;
    for (const list of statement.lists())
      for (const item of list.strings())
        for (const variable of variablesIn(item.text)) {
          const fault = malformation(variable, item) ?? misplacement(variable, item, list, statement);
          if (!fault) continue;
          const edits =
            fault.written === undefined || item.value.kind !== "string"
              ? undefined
              : replaceText(item.value, variable.start, fault.end ?? variable.end, fault.written);
          yield {
            ...atValue(item),
            title: "AWS will not fill in this policy variable.",
            message: `In ${shown(item.value)}, the variable ${fault.flaw}.`,
            fixes: [unsafe("Mend the variable. The statement then applies to what it stands for.", edits)],
          };
        }
  },

  examples: {
    fails: [
      withFix(yamlStatements(home("arn:aws:s3:::homes/${aws:username/*")), "username/", "username}/"),
      withFix(yamlStatements(home("arn:aws:s3:::homes/${aws:PrincipalTag/team, shared}/*")), "shared", "'shared'"),
      { files: yamlStatements(home("arn:aws:s3:${aws:RequestedRegion}:123456789012:accesspoint/homes/object/*")) },
    ],
    passes: [yamlStatements(home("arn:aws:s3:::homes/${aws:PrincipalTag/team, 'all teams'}/${*}"))],
  },
});

interface Fault {
  readonly flaw: string;
  /** What to write instead of the variable, or of as much of it as lies before `end`. */
  readonly written?: string;
  readonly end?: number;
}

function malformation(variable: PolicyVariable, { text }: StringItem): Fault | undefined {
  const { body, isClosed, start } = variable;
  if (body.includes(HOLE) || (!isClosed && text.includes(HOLE, start))) return undefined;
  if (isClosed && body.trim() === "") return { flaw: "is empty" };
  if (!isPolicyVariable(variable)) return undefined;
  if (!isClosed) {
    const [key = ""] = /^[\w.-]+:\w+(?:(?<=Tag)\/[\w-]+)?/.exec(body) ?? [];
    return { flaw: "has no closing brace", written: key ? `\${${key}}` : undefined, end: start + 2 + key.length };
  }
  const [, key = "", fallback] = /^([^,]*)(?:,(.*))?$/s.exec(body) ?? [];
  if (/\s/.test(key.trim().replace(/\/.*/s, "")))
    return {
      flaw: "has a space in its name",
      written: `\${${body.replace(/^[^/,]*/, (name) => name.replace(/\s/g, ""))}}`,
    };
  if (fallback === undefined || /^'.*'$/s.test(fallback.trim())) return undefined;
  const written = `\${${key}, '${fallback.trim().replace(/^['"]|['"]$/g, "")}'}`;
  return { flaw: "has a default that is not in single quotes", written };
}

function misplacement(
  variable: PolicyVariable,
  { text }: StringItem,
  list: Element,
  statement: Statement,
): Fault | undefined {
  if (!isPolicyVariable(variable)) return undefined;
  if (statement.either("Resource").includes(list)) {
    const before = withoutVariables(text.slice(0, variable.start));
    // The guide bans the account's field too, but AWS's own policies have `${aws:PrincipalAccount}` there.
    const isEarly = before.startsWith("arn:") && !before.includes(HOLE) && before.split(":").length < 5;
    return isEarly ? { flaw: "stands for the partition, the service or the region of an ARN" } : undefined;
  }
  const condition = statement.conditions().find(({ key }) => key.value === list.value);
  if (!condition) return { flaw: "is outside `Resource` and `Condition`" };
  const family = condition.parsed?.family ?? "String";
  return ["String", "Arn", "Bool"].includes(family) ? undefined : { flaw: "is under an operator that takes none" };
}
