import type { Examples } from "../../rule.ts";
import { hclDocument, hclStatement, withFix, yamlStatements } from "../shared/examples.ts";

export const examples: Examples = {
  fails: [
    withFix(
      yamlStatements(`
        - Effect: Allow
          Action:
            - s3: ListAllMyBuckets
          Resource: "*"`),
      "s3: ",
      "s3:",
    ),
    withFix(
      hclStatement(`
        Effect    = "Allow"
        Action    = "s3:ListAllMyBuckets"
        Resource  = "*"
        Condition = [{ Bool = { "aws:SecureTransport" = "true" } }]`),
      /\[\{ Bool.*/,
      '{ Bool = { "aws:SecureTransport" = "true" } }',
    ),
    withFix(
      hclDocument(`
        Version   = "2012-10-17"
        Statement = [jsonencode({ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" })]`),
      /\[jsonencode.*/,
      '[{ Effect = "Allow", Action = "s3:ListAllMyBuckets", Resource = "*" }]',
    ),
  ],
  passes: [
    yamlStatements(`
      - Effect: Allow
        Action: s3:ListBucket
        Resource: "*"
        Condition:
          Bool: { aws:SecureTransport: true }
          NumericLessThan: { s3:max-keys: [10] }`),
  ],
};
