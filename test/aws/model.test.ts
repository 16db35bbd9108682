import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { arnFault } from "../../src/aws/arn-faults.ts";
import { intendedOperator, parseOperator } from "../../src/aws/operators.ts";
import { matchesWildcard, mayOverlap, WORD } from "../../src/aws/wildcard.ts";
import { hclStatement, yamlStatements } from "../../src/rules/iam/shared/examples.ts";
import { HOLE } from "../../src/values/strings.ts";
import { alarms, analyse } from "../support/check.ts";

describe("wildcards", () => {
  test.each([
    ["a*", `a${HOLE}`, true],
    ["a?", `a${HOLE}`, undefined],
    [`${HOLE}b`, "ab", undefined],
    [`${HOLE}b`, "ac", false],
    ["a/*", WORD, false],
    ["a*", "b*", false],
  ])("%j against %j is %s", (pattern, text, expected) => expect(matchesWildcard(pattern, text)).toBe(expected));

  test("a sure answer holds whatever fills the holes", () => {
    const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
    fc.assert(
      fc.property(text("a", "b", "*", "?", HOLE), text("a", "b", HOLE), text("a", "b"), (pattern, subject, filling) => {
        const source = pattern.replaceAll(HOLE, filling).replaceAll("*", ".*").replaceAll("?", ".");
        const matches = new RegExp(`^${source}$`).test(subject.replaceAll(HOLE, filling));
        expect([matches, undefined]).toContain(matchesWildcard(pattern, subject));
        if (matches) expect(mayOverlap(pattern, subject)).toBe(true);
      }),
      { numRuns: 2000 },
    );
  });
});

describe("ARNs", () => {
  test.each([
    "arn:aws:sqs:*",
    "arn:aws:s3:*:*:*",
    "arn:aws:iam::aws:policy/*",
    "arn:aws:ec2:*::image/*",
    "arn:*:kms:*:${aws:PrincipalAccount}:key/*",
    "arn:aws:logs:*:*:/aws-glue/*",
    "arn:aws:s3::111122223333:accesspoint/alias",
    "arn:aws-cn:s3:::reports/a:b, c",
    "arn:aws:apigateway:eu-west-1:lambda:path/functions",
  ])("%s is sound", (text) => expect(arnFault([{ text }])).toBeUndefined());

  test.each([
    ["arn:s3:::reports", "arn:aws:s3:::reports"],
    ["arn:aws:S3:::reports", "arn:aws:s3:::reports"],
    ["arn:aws:s3:reports/*", "arn:aws:s3:::reports/*"],
    ["arn:aws:s3::::reports", "arn:aws:s3:::reports"],
    ["arn:aws:s3:::reports/*\n", "arn:aws:s3:::reports/*"],
    ["arn:aws:iam:111122223333:root", "arn:aws:iam::111122223333:root"],
    ["arn:aws:iam::111122223333:roles/app", "arn:aws:iam::111122223333:role/app"],
    ["arn:aws:sqs:111122223333:eu-west-1:jobs", "arn:aws:sqs:eu-west-1:111122223333:jobs"],
    ["arn:aws:dynamodb:*:*:table:orders", "arn:aws:dynamodb:*:*:table/orders"],
  ])("%j is corrected to %s", (written, expected) => {
    const { start, end, text } = arnFault([{ text: written }]).repair;
    expect(written.slice(0, start) + text + written.slice(end)).toBe(expected);
  });
});

test.each([
  ["NullIfExists", "Null"],
  ["NumberLessThanOrEqual", "NumericLessThanEquals"],
  ["ForAllValue:StringEquals", "ForAllValues:StringEquals"],
  ["IPAddress", "IpAddress"],
  ["NotBool", undefined],
])("the operator %s is none, and suggests %s", (written, intended) => {
  expect(parseOperator(written)).toBeUndefined();
  expect(intendedOperator(written)).toBe(intended);
});

const document = (statements) => ({
  "main.tf": `
    variable "audit" {
      type = bool
    }
    data "aws_iam_policy_document" "app" {
      ${statements}
    }
    resource "aws_iam_policy" "app" {
      policy = data.aws_iam_policy_document.app.json
    }`,
});

test("repeats that the provider drops do not count towards the size", async () => {
  const repeated = 'statement {\n actions = [for n in range(600) : "s3:GetObject"]\n resources = ["*"]\n}';
  expect(await alarms(document(repeated))).toEqual([]);
});

test("the inline policies of one user are added up, unless they exclude each other", async () => {
  const resources = JSON.stringify(Array.from({ length: 50 }, (_, n) => `arn:aws:s3:::reports-${n}/*`));
  const policy = (name, condition) => `
  ${name}:
    Type: AWS::IAM::Policy
    Condition: ${condition}
    Properties:
      PolicyName: ${name}
      Users: [courier]
      PolicyDocument: { Statement: [{ Effect: Allow, Action: "s3:GetObject", Resource: ${resources} }] }`;
  const conditions = "Conditions:\n  Home: !Equals [!Ref AWS::Region, eu-west-1]\n  Away: !Not [!Condition Home]\n";
  const stack = (second) => ({ "stack.yaml": `${conditions}Resources:${policy("A", "Home")}${policy("B", second)}\n` });
  expect(await alarms(stack("Home"))).toEqual([expect.stringContaining("iam/policy-too-large")]);
  expect(await alarms(stack("Away"))).toEqual([]);
});

describe("rendering", () => {
  const documents = async (files) =>
    (await analyse(files)).evaluations.flatMap(({ snapshot }) => snapshot.policies).map((policy) => policy.document);

  test("gives one document for each scenario, with holes named", async () => {
    const files = yamlStatements(
      '- { Effect: Allow, Action: "s3:*", Resource: !If [IsProd, !GetAtt Bucket.Arn, "*"] }',
    );
    expect((await documents(files)).map(({ Statement }) => Statement[0].Resource)).toEqual(["<Bucket.Arn>", "*"]);
  });

  test("shows a statement that may be left out", async () => {
    const block =
      'dynamic "statement" {\n for_each = var.audit ? [1] : []\n content {\n actions = ["s3:*"]\n resources = ["*"]\n}\n}';
    const [{ Statement }] = await documents(document(block));
    expect(Statement).toMatchObject([{ "<optional>": expect.any(String), Action: ["s3:*"] }]);
  });

  test("hides what is sensitive, in findings too", async () => {
    const { policies, findings } = await analyse(
      hclStatement('Effect = "Allow"\nAction = "s3:*"\nResource = sensitive("arn:aws:s3:::hush,arn:aws:s3:::hush/*")'),
    );
    expect(findings).toHaveLength(1);
    expect(JSON.stringify([policies, findings.map(({ title, message }) => title + message)])).not.toContain("hush");
  });
});
