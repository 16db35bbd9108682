import type { Examples } from "../../rule.ts";
import { blockStatement, hclStatement, withFix, yamlGrant, yamlStatements } from "../shared/examples.ts";

export const examples: Examples = {
  fails: [
    withFix(
      blockStatement('actions   = ["s3:GetObject"]\nresources = [aws_s3_bucket.data.arn]'),
      "[aws_s3_bucket.data.arn]",
      '["${aws_s3_bucket.data.arn}/*"]',
    ),
    withFix(
      yamlGrant("[s3:ListBucket, s3:GetObject]", "[arn:aws:s3:::reports/*]"),
      "[arn:aws:s3:::reports/*]",
      "[arn:aws:s3:::reports, arn:aws:s3:::reports/*]",
    ),
    withFix(yamlGrant("ecr:GetAuthorizationToken", "'arn:aws:ecr:*:*:repository/app'"), /'arn.*/, "'*'"),
  ],
  passes: [
    yamlGrant("dynamodb:ListTables", "arn:aws:dynamodb:*:*:table/*"),
    yamlGrant("cloudformation:CreateChangeSet", "'arn:aws:cloudformation:*:aws:transform/LanguageExtensions'"),
    yamlGrant("codestar-connections:UseConnection", "'arn:aws:codeconnections:*:*:connection/*'"),
    yamlGrant("logs:PutLogEvents", "'arn:aws:logs:*:*:destination:audit'"),
    yamlGrant("logs:DescribeLogGroups", "'arn:aws:logs:*:*:log-group:*'"),
    yamlStatements(`- { Effect: Deny, Action: [iam:DeleteUser, iam:DeleteRole], Resource: "arn:aws:iam::*:user/ci" }`),
    yamlGrant("[s3:ListBucket, s3:GetObject]", "arn:aws:s3:::reports-*"),
    yamlGrant("[dynamodb:GetItem, dynamodb:GetRecords]", "arn:aws:dynamodb:*:*:table/jobs"),
    yamlGrant("s3:GetObject", "!Sub arn:aws:s3:::${Name}"),
    yamlStatements(`
      - { Effect: Allow, Action: [s3:ListBucket, s3:GetObject], Resource: "arn:aws:s3:::reports/*" }
      - { Effect: Allow, Action: s3:ListBucket, Resource: "arn:aws:s3:::reports" }`),
    hclStatement('Effect   = "Allow"\nAction   = "s3:*"\nResource = aws_s3_bucket.data.arn'),
  ],
};
