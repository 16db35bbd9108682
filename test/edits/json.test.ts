import { describe, it } from "vitest";
import { jsonStatement } from "../../src/rules/iam/shared/examples.ts";
import { expectEdit } from "./harness.ts";
import {
  add,
  append,
  both,
  drop,
  object,
  remove,
  rename,
  retype,
  set,
  split,
  toArn,
  withObjects,
} from "./operations.ts";

describe("JSON in a heredoc", () => {
  it.each([
    [
      "adds last",
      '"Effect": "Allow"',
      add("Principal", object({ AWS: "*" })),
      '"Effect": "Allow",\n"Principal": {\n  "AWS": "*"\n}',
    ],
    [
      "removes the last two",
      '"Sid": "A",\n"Effect": "Allow",\n"Action": "a:B"',
      both(remove("Effect"), remove("Action")),
      '"Sid": "A"',
    ],
    [
      "swaps the last",
      '"Sid": "A",\n"Resource": "*"',
      both(remove("Resource"), add("Principal", "*")),
      '"Sid": "A",\n"Principal": "*"',
    ],
    ["renames", '"effect": "Allow"', rename("effect", "Effect"), '"Effect": "Allow"'],
    [
      "escapes for both layers",
      '"Resource": "X"',
      retype("Resource", "X", '${aws:userid}"'),
      '"Resource": "$${aws:userid}\\""',
    ],
    [
      "keeps an interpolation",
      '"Resource": "${aws_s3_bucket.data.arn}"',
      withObjects,
      '"Resource": ["${aws_s3_bucket.data.arn}", "${aws_s3_bucket.data.arn}/*"]',
    ],
    [
      "edits what jsonencode put in",
      '"Action": ${jsonencode(["a:B", "a:C"])}',
      drop("Action", 0),
      '"Action": ${jsonencode(["a:C"])}',
    ],
    ["removes an interpolated member", '"Sid": "A",\n"Action": ${jsonencode(["a:B"])}', remove("Action"), '"Sid": "A"'],
    ["undoes a join", '"Resource": ["${join(",", ["a", "b"])}"]', split, '"Resource": ${jsonencode(["a", "b"])}'],
    ["keeps out of a loop", '"Action": [%{for a in ["B", "C"]}"a:${a}",%{endfor}"a:D"]', drop("Action", 0), undefined],
  ])("%s", (_, before, edit, after) => expectEdit(jsonStatement(before), edit, after && jsonStatement(after)));
});

describe("JSON in other strings", () => {
  const policy = (expression) => ({ "main.tf": `resource "aws_iam_policy" "app" {\n  policy = ${expression}\n}\n` });
  const quoted = (members) => policy(JSON.stringify(`{"Statement": {${members}}}`));
  const file = (call, members) => ({ ...policy(call), "p.json": `{\n\t"Statement": {\n\t\t${members}\n\t}\n}\n` });
  const scalar = (write) => (members) => ({
    "t.yaml": `Resources:\n  P:\n    Type: AWS::IAM::ManagedPolicy\n    Properties:\n      PolicyDocument: ${write(`{"Statement": {${members}}}`)}\n`,
  });
  const sub = scalar((json) => `!Sub |\n        ${json}`);
  const single = scalar((json) => `'${json.replaceAll("'", "''")}'`);

  it.each([quoted, sub, single, scalar(JSON.stringify)])("escapes as the string needs (%#)", (frame) => {
    expectEdit(
      frame('"Action": ["a:B"]'),
      both(append("Action", "a:'C"), add("Sid", "A")),
      frame('"Action": ["a:B", "a:\'C"], "Sid": "A"'),
    );
    expectEdit(frame('"Action": "a:B"'), retype("Action", "B", '"'), frame('"Action": "a:\\""'));
  });

  it("keeps a file's tabs", () =>
    expectEdit(
      file('file("p.json")', '"Sid": "A"'),
      add("Principal", object({ AWS: "${x}" })),
      file('file("p.json")', '"Sid": "A",\n\t\t"Principal": {\n\t\t\t"AWS": "${x}"\n\t\t}'),
    ));

  it("uses a template's own variable", () => {
    const call = 'templatefile("p.json", { arn = "a" })';
    expectEdit(file(call, '"Resource": "${arn}"'), withObjects, file(call, '"Resource": ["${arn}", "${arn}/*"]'));
  });

  it("splits a template's variable", () => {
    const call = 'templatefile("p.json", { arns = "a,b" })';
    expectEdit(file(call, '"Resource": "${arns}"'), split, file(call, '"Resource": ${jsonencode(split(",", arns))}'));
  });

  it("splits within a Sub", () =>
    expectEdit(sub('"Resource": "a${AWS::Region},b${!x}"'), split, sub('"Resource": ["a${AWS::Region}", "b${!x}"]')));
});

describe("a JSON template", () => {
  const template = (resource) => ({
    "t.json": `{
  "Parameters": { "A": { "Type": "String" } },
  "Conditions": { "C": { "Fn::Equals": [{ "Ref": "A" }, "a"] } },
  "Resources": {
    "B": { "Type": "AWS::S3::Bucket" },
    "P": {
      "Type": "AWS::IAM::ManagedPolicy",
      "Properties": { "PolicyDocument": { "Statement": {
        "Resource": ${resource.replaceAll("\n", "\n        ")}
      } } }
    }
  }
}
`,
  });

  it.each([
    ["changes a Ref", '{ "Ref": "B" }', toArn, '{ "Fn::GetAtt": ["B", "Arn"] }'],
    ["replaces a call", '{ "Ref": "B" }', set("Resource", "*"), '"*"'],
    [
      "writes Sub in long form",
      '{ "Fn::Join": ["", ["a", { "Ref": "A" }, ",b"]] }',
      split,
      '[\n  { "Fn::Sub": "a${A}" },\n  "b"\n]',
    ],
    [
      "lifts an If",
      '[{ "Fn::If": ["C", "a,b", "c"] }, "d"]',
      split,
      '{ "Fn::If": ["C", ["a", "b", "d"], ["c", "d"]] }',
    ],
  ])("%s", (_, before, edit, after) => expectEdit(template(before), edit, template(after)));
});
