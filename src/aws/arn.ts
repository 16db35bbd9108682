import { memoizeText } from "../source/lazy.ts";
import type { Meaning } from "../values/meaning.ts";
import { HOLE } from "../values/strings.ts";
import type { Part } from "../values/value.ts";
import { WORD } from "./wildcard.ts";

/** Each field may hold wildcards, and a `HOLE` or `WORD` for what is not known. */
export interface Arn {
  readonly partition: string;
  readonly service: string;
  readonly region: string;
  readonly account: string;
  readonly resource: string;
}

const regional = (service: string, resource: string): string => `arn:${WORD}:${service}:${WORD}:${WORD}:${resource}`;
const inIam = (type: string): string => `arn:${WORD}:iam::${WORD}:${type}/${HOLE}`;

/** What the ARN of each kind of resource looks like. */
const ARN_SHAPES = new Map([
  ["AWS::S3::Bucket", `arn:${WORD}:s3:::${WORD}`],
  ["AWS::IAM::Role", inIam("role")],
  ["AWS::IAM::User", inIam("user")],
  ["AWS::IAM::Group", inIam("group")],
  ["AWS::IAM::ManagedPolicy", inIam("policy")],
  ["AWS::IAM::InstanceProfile", inIam("instance-profile")],
  ["AWS::IAM::OIDCProvider", inIam("oidc-provider")],
  ["AWS::IAM::SAMLProvider", inIam("saml-provider")],
  ["AWS::SQS::Queue", regional("sqs", WORD)],
  ["AWS::SNS::Topic", regional("sns", WORD)],
  ["AWS::KMS::Key", regional("kms", `key/${WORD}`)],
  ["AWS::KMS::Alias", regional("kms", `alias/${HOLE}`)],
  ["AWS::DynamoDB::Table", regional("dynamodb", `table/${WORD}`)],
  ["AWS::Kinesis::Stream", regional("kinesis", `stream/${WORD}`)],
  ["AWS::KinesisFirehose::DeliveryStream", regional("firehose", `deliverystream/${WORD}`)],
  ["AWS::Lambda::Function", regional("lambda", `function:${HOLE}`)],
  ["AWS::Logs::LogGroup", regional("logs", `log-group:${HOLE}`)],
  ["AWS::ECR::Repository", regional("ecr", `repository/${HOLE}`)],
  ["AWS::ECS::Cluster", regional("ecs", `cluster/${WORD}`)],
  ["AWS::SecretsManager::Secret", regional("secretsmanager", `secret:${HOLE}`)],
  ["AWS::SSM::Parameter", regional("ssm", `parameter/${HOLE}`)],
  ["AWS::StepFunctions::StateMachine", regional("states", `stateMachine:${HOLE}`)],
  ["AWS::CodeBuild::Project", regional("codebuild", `project/${WORD}`)],
  ["AWS::Events::EventBus", regional("events", `event-bus/${HOLE}`)],
]);

/** The text of a string with all that the meanings of its holes tell: a bucket's ARN is `arn:WORD:s3:::WORD`. */
export function shapeOf(parts: readonly Part[]): string {
  let shape = "";
  for (const part of parts) shape += "hole" in part ? shapeOfHole(part.hole.meaning) : part.text;
  return shape;
}

function shapeOfHole(meaning: Meaning | undefined): string {
  switch (meaning?.is) {
    case undefined:
    case "url":
      return HOLE;
    case "arn":
      return ARN_SHAPES.get(meaning.kind ?? "") ?? `arn:${HOLE}`;
    case "name":
    case "id":
      return meaning.kind === "AWS::S3::Bucket" ? WORD : HOLE;
    default:
      return WORD;
  }
}

/** The fields of an ARN. Nothing if the text is not one, or if a hole may hide some of its colons. */
export const splitArn = memoizeText((text): Arn | undefined => {
  const [prefix, partition = "", service = "", region = "", account = "", ...rest] = text.split(":");
  if (prefix !== "arn" || rest.length === 0) return undefined;
  return { partition, service, region, account, resource: rest.join(":") };
});
