import type { Examples } from "../../rule.ts";
import { hclStatement, withFix, yamlStatements } from "../shared/examples.ts";

export const examples: Examples = {
  fails: [
    withFix(
      hclStatement(`
        Effect   = "Allow"
        Action   = "s3:ListAllMyBuckets"
        Resource = "*"
        Condition = {
          StringEquals = {
            "aws:PrincipalTag/team" = "data"
          }
          StringEquals = {
            "aws:PrincipalTag/site" = "cork"
          }
        }`),
      / *\}\n *StringEquals = \{\n/,
      "",
    ),
    withFix(
      yamlStatements(`
        - Effect: Allow
          Action: s3:ListBucket
          Resource: !GetAtt Bucket.Arn
          Sid: Read
          Effect: Allow
          Action: s3:GetObject
          Resource: !Sub \${Bucket.Arn}/*`),
      "  Sid",
      "- Sid",
    ),
  ],
  passes: [
    hclStatement(`
      Effect    = "Allow"
      Action    = "s3:ListAllMyBuckets"
      Resource  = "*"
      Condition = merge({ Bool = { "aws:SecureTransport" = false } }, { Bool = { "aws:SecureTransport" = true } })`),
  ],
};
