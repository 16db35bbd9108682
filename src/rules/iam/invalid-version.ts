import { CURRENT_VERSION, type Policy } from "../../aws/policy.ts";
import { isPolicyVariable, variablesIn } from "../../aws/variables.ts";
import { addEntry, type Edits, replaceValue } from "../../edits/index.ts";
import { shown } from "../../values/prose.ts";
import { knownText } from "../../values/strings.ts";
import type { Value } from "../../values/value.ts";
import { defineRule, type Fix, type Report, safe, unsafe } from "../rule.ts";
import { graded } from "../shared/certainty.ts";
import { DOCS } from "./shared/evidence.ts";
import { hclDocument, withFix, yamlStatements } from "./shared/examples.ts";
import { atValue, refusal, severityOf, withArticle } from "./shared/reports.ts";

const OLD_VERSION = "2008-10-17";

export default defineRule({
  id: "iam/invalid-version",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "`Version` is not a version of the policy language, or not the one that the policy needs.",
  why:
    "`Version` names the policy language, and is `2012-10-17` or `2008-10-17`, the default. Managed policies and policy " +
    "variables need the former. Terraform waits in vain for a queue policy that states none.",
  evidence: [
    DOCS.version,
    "https://github.com/Bayer-Group/cloudformation-template-generator/pull/90",
    "https://github.com/hashicorp/terraform-provider-aws/issues/29497",
  ],
  explains: ["terraform/yaml-coercion"],

  *check(policy) {
    const { document } = policy;
    if (document?.kind !== "mapping" || policy.statements.length === 0) return;
    const version = policy.element("Version");
    const keys = [...document.entries.keys()];
    const isLeftOut = version.isAbsent && !keys.some((key) => /^versions?$/i.test(key.trim()));
    const need = isLeftOut && needForCurrent(policy, undefined);
    if (need)
      yield {
        ...need,
        at: document,
        about: "Version",
        fixes: [upgrade(policy, addEntry(document, "Version", CURRENT_VERSION, keys[0]))],
      };

    for (const item of version.items()) {
      const text = knownText(item.value);
      if (text === CURRENT_VERSION || (text === undefined && item.value.kind !== "number")) continue;
      const fault = text === OLD_VERSION ? needForCurrent(policy, item.value) : noSuchVersion(policy, item.value);
      if (fault)
        yield { ...fault, ...atValue(item), fixes: [upgrade(policy, replaceValue(item.value, CURRENT_VERSION))] };
    }
  },

  examples: {
    fails: [
      withFix(
        hclDocument(`
          Version   = "2024-01-15"
          Statement = [{ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" }]`),
        "2024-01-15",
        CURRENT_VERSION,
      ),
      withFix(
        hclDocument(`Statement = [{ Effect = "Allow", Principal = "*", Action = "sqs:SendMessage" }]`, "sqs"),
        "Statement",
        `Version   = "${CURRENT_VERSION}"\n    Statement`,
      ),
    ],
    passes: [
      hclDocument(
        `Statement = [{ Effect = "Allow", Principal = { Service = "ec2.amazonaws.com" }, Action = "sts:AssumeRole" }]`,
        "trust",
      ),
      yamlStatements("- { Effect: Allow, Action: s3:ListAllMyBuckets, Resource: '*' }"),
    ],
  },
});

type Fault = Pick<Report, "title" | "message" | "severity" | "stage">;

function noSuchVersion(policy: Policy, version: Value): Fault {
  const lacksQuotes = version.kind === "number" || knownText(version)?.startsWith(`${CURRENT_VERSION}T`);
  const advice = lacksQuotes ? "Without quotes, the date is not read as text." : "It is not the date of this policy.";
  return {
    title: refusal(policy),
    message: `\`Version\` is ${shown(version)}, but it names the policy language and must be \`${CURRENT_VERSION}\`. ${advice}`,
  };
}

/** Why the old language, stated or by default, will not do here. */
function needForCurrent(policy: Policy, stated: Value | undefined): Fault | undefined {
  const { version, name } = policy.facts;
  const has = stated ? `This one says \`${OLD_VERSION}\`.` : "This one has no `Version`.";
  if (version?.is === "current")
    return {
      ...graded(severityOf(version), refusal(policy)),
      message: `${withArticle(name, "A")} must state \`Version\` \`${CURRENT_VERSION}\`. ${has}`,
    };
  if (version && !stated && policy.site.resource.language === "terraform")
    return {
      ...graded(severityOf(version), "`terraform apply` will time out on this policy."),
      message: `${has} AWS adds one, and the provider then waits in vain for the policy to read back as it was sent.`,
    };
  if (!hasVariables(policy)) return undefined;
  return {
    stage: "silent",
    title: "The variables in this policy are plain text.",
    message: `Policy variables need \`Version\` \`${CURRENT_VERSION}\`. ${has} What is compared with them never matches.`,
  };
}

function hasVariables({ statements }: Policy): boolean {
  return statements.some((statement) =>
    statement.bracedStrings().some(({ text }) => variablesIn(text).some(isPolicyVariable)),
  );
}

function upgrade(policy: Policy, edits: Edits): Fix {
  const description = `Set \`Version\` to \`${CURRENT_VERSION}\`.`;
  return hasVariables(policy)
    ? unsafe(`${description} The policy's variables then take effect.`, edits)
    : safe(description, edits);
}
