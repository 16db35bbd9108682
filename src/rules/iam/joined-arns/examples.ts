import type { Examples } from "../../rule.ts";
import { blockStatement, hclStatement, withFix, yamlStatements } from "../shared/examples.ts";

export const examples: Examples = {
  fails: [
    {
      files: yamlStatements(`
        - Effect: Allow
          Action: iam:PassRole
          Resource:
            - !If
              - IsProd
              - !Join ['', ['arn:aws:iam::*:role/', !Ref Name, ',', 'arn:aws:iam::*:role/batch']]
              - 'arn:aws:iam::*:role/*'`),
      fixed: yamlStatements(`
        - Effect: Allow
          Action: iam:PassRole
          Resource: !If
            - IsProd
            - - !Sub 'arn:aws:iam::*:role/\${Name}'
              - arn:aws:iam::*:role/batch
            - ['arn:aws:iam::*:role/*']`),
    },
    withFix(
      yamlStatements(`
        - Effect: Allow
          Action:
            - s3:GetObject
              s3:PutObject
          Resource: arn:aws:s3:::reports/*`),
      "  s3:PutObject",
      "- s3:PutObject",
    ),
    withFix(
      hclStatement(`
        Effect   = "Allow"
        Action   = "s3:*"
        Resource = join(",", [aws_s3_bucket.data.arn, "\${aws_s3_bucket.data.arn}/*"])`),
      /join.*/,
      '[aws_s3_bucket.data.arn, "${aws_s3_bucket.data.arn}/*"]',
    ),
    withFix(
      blockStatement(`
        actions   = ["s3:*"]
        resources = ["\${aws_s3_bucket.data.arn},\${aws_s3_bucket.data.arn}/*"]`),
      '"${aws_s3_bucket.data.arn},',
      'aws_s3_bucket.data.arn, "',
    ),
  ],
  passes: [
    yamlStatements(`
      - Effect: Allow
        Action: iam:GetRole
        Resource: arn:aws:iam::123456789012:role/reports,finance`),
    yamlStatements(`
      - Effect: Allow
        Action: s3:*
        Resource: !Split [",", !Sub "\${Bucket.Arn},\${Bucket.Arn}/*"]`),
  ],
};
