import type { Examples, Files } from "../../rule.ts";
import { blockStatement, hclStatement, withFix, yamlStatements } from "../shared/examples.ts";

const trusting = (principal: string): Files =>
  yamlStatements(`- { Effect: Allow, Action: sts:AssumeRole, Principal: ${principal} }`, "trust");

export const examples: Examples = {
  fails: [
    withFix(
      blockStatement(
        `
        actions = ["sts:AssumeRole"]

        principals {
          type        = "Service"
          identifiers = ["arn:aws:iam::111122223333:role/deploy"]
        }`,
        "trust",
      ),
      '"Service"',
      '"AWS"',
    ),
    withFix(trusting("{ service: ec2.amazonaws.com }"), "service", "Service"),
    withFix(trusting("{ Service: ecs-task.amazonaws.com }"), "ecs-task", "ecs-tasks"),
    withFix(trusting("{ AWS: 'arn:aws:iam::111122223333' }"), "3333", "3333:root"),
    { files: trusting("{ AWS: 'arn:aws:iam::111122223333:group/admins' }") },
    withFix(
      hclStatement(
        `
        Effect    = "Allow"
        Action    = "sts:AssumeRole"
        Principal = { AWS = "arn:aws:iam::111122223333:role/deploy-*" }`,
        "trust",
      ),
      'role/deploy-*" }',
      'root" }\n      Condition = {\n        ArnLike = {\n          "aws:PrincipalArn" = "arn:aws:iam::111122223333:role/deploy-*"\n        }\n      }',
    ),
    { files: trusting("'*'") },
  ],
  passes: [
    trusting(
      "{ AWS: [111122223333, AROAEXAMPLEID123456AB, !Ref Name, 'arn:aws:sts::111122223333:assumed-role/ci/run'] }",
    ),
    trusting("{ Service: [!Sub 'ec2.${AWS::URLSuffix}', logs.eu-west-1.amazonaws.com, alexa-appkit.amazon.com] }"),
    yamlStatements(
      "- { Effect: Allow, Action: sts:AssumeRoleWithWebIdentity, Principal: { Federated: cognito-identity.us-gov-east-1.amazonaws.com } }",
      "trust",
    ),
  ],
};
