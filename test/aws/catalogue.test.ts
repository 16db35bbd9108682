import { describe, expect, it } from "vitest";
import { closeManagedPolicy, findManagedPolicy } from "../../src/aws/catalogue/managed-policies.ts";
import { findAction, findService } from "../../src/aws/catalogue/services.ts";
import { whyUnlisted } from "../../src/aws/catalogue/unlisted.ts";

it("knows what an action can be limited to", () => {
  expect(findAction("S3:listbucket").resourceTypes).toContainEqual({
    name: "bucket",
    arnFormats: ["arn:${Partition}:s3:::${BucketName}"],
  });
});

it.each(["../iam-services", "constructor", "__proto__", ""])("has no service %j", (prefix) =>
  expect(findService(prefix)).toBeUndefined(),
);

describe("an action that is not listed", () => {
  it.each([
    ["s3:PutObjects", "s3:PutObject"],
    ["ssm:GetParameterByPath", "ssm:GetParametersByPath"],
    ["kms:decrpyt", "kms:Decrypt"],
    ["lambda:Invoke", "lambda:InvokeFunction"],
    ["s3:ListObjects*", "s3:ListBucket"],
    ["sts:PassRole", "iam:PassRole"],
    ["secrets-manager:*", "secretsmanager:*"],
    ["dynamdb:GetItem", "dynamodb:GetItem"],
  ])("%s is a mistake for %s", (action, suggestion) =>
    expect(whyUnlisted(action)).toMatchObject({ isMistake: true, suggestions: [suggestion] }),
  );

  it.each([
    "ds:DisconnectDirectory",
    "s3:GetObjectV9",
    "glue:ListDatabases",
    "ec2:BatchGet*",
    "wafv9:*",
    "quantumledger:Get",
  ])("%s may be new", (action) => expect(whyUnlisted(action).isMistake).toBe(false));
});

describe("managed policies", () => {
  it("have paths", () => expect(findManagedPolicy("billing")).toEqual({ name: "Billing", path: "/job-function/" }));

  it.each([
    ["AmazonS3ReadOnly", "AmazonS3ReadOnlyAccess", true],
    ["AWSS3FullAccess", "AmazonS3FullAccess", true],
    ["AdminstratorAccess", "AdministratorAccess", true],
    ["AmazonEKSClusterPolicyV9", "AmazonEKSClusterPolicy", false],
  ])("%s is close to %s", (name, real, isMistake) =>
    expect(closeManagedPolicy(name)).toMatchObject({ policy: { name: real }, isMistake }),
  );
});

it("suggests no action that has another verb", () => expect(whyUnlisted("iam:PutPolicy").suggestions).toEqual([]));
