import type { Element } from "../../aws/element.ts";
import type { Policy } from "../../aws/policy.ts";
import type { Statement } from "../../aws/statement.ts";
import { removeEntry } from "../../edits/index.ts";
import { defineRule, type Fix, type Report, safe, unsafe } from "../rule.ts";
import { graded } from "../shared/certainty.ts";
import { DOCS } from "./shared/evidence.ts";
import { hclStatement, withFix, yamlStatements } from "./shared/examples.ts";
import { atKey, refusal, severityOf, withArticle } from "./shared/reports.ts";

export default defineRule({
  id: "iam/element-not-allowed",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "A statement has an element that its kind of policy forbids, or an element with its negation.",
  why:
    "An identity's policy and a service control policy apply to whoever they are attached to, and take no `Principal`. " +
    "A trust policy takes no `NotPrincipal`, and an ECR repository policy no `Resource`.",
  evidence: [DOCS.grammar, DOCS.checks, "https://github.com/aws/aws-cdk/issues/24314"],

  *check(policy) {
    yield* strayId(policy);
    for (const statement of policy.statements) {
      yield* forbiddenIn(statement);
      for (const name of ["Action", "Resource", "Principal"] as const) {
        const both = statement.either(name);
        const negation = both[1];
        if (negation && both.every(({ isPresent }) => isPresent) && statement.scenario.isProven)
          yield {
            ...atKey(negation),
            title: refusal(policy),
            message: `A statement takes \`${name}\` or \`Not${name}\`, never both.`,
          };
      }
    }
  },

  examples: {
    fails: [
      withFix(
        yamlStatements(`
          - Effect: Allow
            Principal:
              Service: lambda.amazonaws.com
            Action: s3:ListBucket
            Resource: !GetAtt Bucket.Arn`),
        / *Principal:\n.*\n/,
        "",
      ),
      withFix(
        hclStatement(
          `
          Effect    = "Allow"
          Principal = { AWS = "111122223333" }
          Action    = "ecr:BatchGetImage"
          Resource  = "*"`,
          "ecr",
        ),
        / *Resource.*\n/,
        "",
      ),
      { files: yamlStatements("- { Effect: Allow, Action: 's3:*', NotAction: s3:DeleteBucket, Resource: '*' }") },
    ],
    passes: [yamlStatements("- { Effect: Allow, Action: sts:AssumeRole, Resource: 'arn:aws:iam::*:role/deploy' }")],
  },
});

/** The grammar forbids it, but IAM is not known to refuse it, and such policies are in wide use. */
function* strayId(policy: Policy): Generator<Report> {
  const id = policy.element("Id");
  if (policy.facts.id && id.isPresent)
    yield {
      ...atKey(id),
      severity: "note",
      stage: "silent",
      title: "This policy needs no `Id`.",
      message: `The policy grammar allows \`Id\` only in resource policies, not in ${withArticle(policy.facts.name)}.`,
      fixes: [safe("Remove `Id`.", removeEntry(id.writtenOwner, "Id"))],
    };
}

function* forbiddenIn(statement: Statement): Generator<Report> {
  const { policy } = statement;
  const { principal, resource, name } = policy.facts;
  const present = (elements: readonly Element[]): Element[] => elements.filter(({ isPresent }) => isPresent);
  if (principal?.is === "forbidden")
    for (const element of present(statement.either("Principal")))
      yield {
        ...atKey(element),
        ...graded(severityOf(principal), refusal(policy)),
        message: `${withArticle(name, "A")} applies to whoever it is attached to, so it may not have a \`${element.name}\`.`,
        fixes: [removal(element, "The statement then applies to all that the policy is attached to.")],
      };
  if (policy.kind === "trust")
    for (const element of present([statement.element("NotPrincipal")]))
      yield {
        ...atKey(element),
        title: refusal(policy),
        message: "A trust policy must name whom it trusts, and takes no `NotPrincipal`.",
      };
  else if (resource?.is === "forbidden")
    for (const element of present(statement.either("Resource")))
      yield {
        ...atKey(element),
        ...graded(severityOf(resource), refusal(policy)),
        message: `${withArticle(name, "A")} applies to the repository that it is set on, and takes no \`${element.name}\`.`,
        fixes: [removal(element, "The statement then applies to this repository.")],
      };
}

function removal({ writtenOwner: owner, name }: Element, consequence: string): Fix {
  return unsafe(`Remove \`${name}\`. ${consequence}`, name.startsWith("Not") ? undefined : removeEntry(owner, name));
}
