import type { Examples } from "../../rule.ts";
import { blockStatement, hclStatement, withFix, yamlStatements } from "../shared/examples.ts";

const PROFILE = `
  resource "aws_iam_instance_profile" "builder" {
    role = aws_iam_role.builder.name
  }
`;

export const examples: Examples = {
  fails: [
    {
      files: {
        "profile.tf": PROFILE,
        "role.tf": `
          resource "aws_iam_role" "builder" {
            name = "builder"

            assume_role_policy = jsonencode({
              Version = "2012-10-17"
              Statement = [
                {
                  Effect   = "Allow"
                  Action   = "ec2:DescribeInstances"
                  Resource = "*"
                },
              ]
            })
          }
        `,
      },
      fixed: {
        "role.tf": `
          resource "aws_iam_role" "builder" {
            name = "builder"

            assume_role_policy = jsonencode({
              Version = "2012-10-17"
              Statement = [
                {
                  Effect = "Allow"
                  Principal = {
                    Service = "ec2.amazonaws.com"
                  }
                  Action = "sts:AssumeRole"
                },
              ]
            })
          }

          resource "aws_iam_policy" "builder_permissions" {
            name = "builder-permissions"

            policy = jsonencode({
              Version = "2012-10-17"
              Statement = [
                {
                  Effect   = "Allow"
                  Action   = "ec2:DescribeInstances"
                  Resource = "*"
                },
              ]
            })
          }

          resource "aws_iam_role_policy_attachment" "builder_permissions" {
            role       = aws_iam_role.builder.name
            policy_arn = aws_iam_policy.builder_permissions.arn
          }
        `,
      },
    },
    withFix(
      yamlStatements(
        `
          - Effect: Allow
            Principal:
              Service: lambda.amazonaws.com
            Action: sts:AssumeRole
            Resource: "*"
        `,
        "trust",
      ),
      / *Resource: "\*"\n/,
      "",
    ),
    // Nothing uses the role, so whom it should trust cannot be told.
    { files: blockStatement('actions   = ["s3:ListAllMyBuckets"]\nresources = ["*"]', "trust") },
  ],
  passes: [
    hclStatement('Effect   = "Allow"\nAction   = "sts:AssumeRole"\nResource = "arn:aws:iam::111122223333:role/deploy"'),
    blockStatement(
      `
        actions   = ["sts:AssumeRole"]
        resources = []

        principals {
          type        = "Service"
          identifiers = ["ec2.amazonaws.com"]
        }
      `,
      "trust",
    ),
  ],
};
