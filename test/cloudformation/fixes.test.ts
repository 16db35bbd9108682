import { expect, test } from "vitest";
import { analyse } from "../support/check.ts";

const HEAD = `Parameters:
  Tier: { Type: String, AllowedValues: [none, basic, full] }
Conditions:
  Basic: !Equals [!Ref Tier, basic]
  Full: !Equals [!Ref Tier, full]
  Free: !Equals [!Ref Tier, none]
Resources:
  Pager: { Type: AWS::SNS::Topic, Condition: Full }
  Siren: { Type: AWS::SNS::Topic, Condition: Full }
  Subject:
`;

/** For each finding, its severity and the text that its fix writes. */
async function outcomes(type: string, property: string) {
  const text = `${HEAD}    Type: ${type}\n    Properties:\n      ${property}\n`;
  const { findings } = await analyse({ "template.yaml": text });
  return findings.map(({ severity, fix }) => [severity, fix?.edits.map((edit) => edit.text.trim()).join()]);
}

test("guarding a reference keeps the other branch of its If", async () => {
  expect(await outcomes("AWS::Events::Rule", "Description: !If [Basic, mail, !Ref Pager]")).toEqual([
    ["error", "!If [Full, !Ref Pager, !Ref AWS::NoValue]"],
  ]);
});

test("a list is not emptied item by item", async () => {
  expect(await outcomes("Custom::Fan", "Topics: !If [Basic, [mail], [!Ref Pager, !Ref Siren]]")).toEqual([
    ["error", undefined],
    ["error", undefined],
  ]);
});

test("a misspelt name is not escaped to add a Sub", async () => {
  expect(await outcomes("AWS::SQS::Queue", "QueueName: jobs-${AWS::Region}-${Teir}")).toEqual([["error", undefined]]);
});

test("an account id of zeros is a filler", async () => {
  expect(await outcomes("Custom::Link", "Account: 000000000000")).toEqual([["note", '"000000000000"']]);
});

test("a list in a branch of an item is one finding", async () => {
  const statement = `{ Effect: Allow, Action: sns:Publish, Resource: ["*", !If [Free, !Split [",", !ImportValue arns], "*"]] }`;
  const found = await outcomes(
    "AWS::IAM::ManagedPolicy",
    `PolicyDocument: { Version: "2012-10-17", Statement: [${statement}] }`,
  );
  expect(found).toEqual([["error", expect.stringContaining("!If [Free, !ImportValue arns, ")]]);
});
