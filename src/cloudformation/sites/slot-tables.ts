import type { Slot } from "../../aws/deployment.ts";
import { propertyTable } from "./table.ts";

export type SlotProperty = Pick<Slot, "wants" | "of" | "isList" | "isSilent">;

const MANAGED_POLICY = { wants: "arn", of: "AWS::IAM::ManagedPolicy" } as const;
const MANAGED_POLICIES = { ...MANAGED_POLICY, isList: true };
const ROLE_ARN = { wants: "arn", of: "AWS::IAM::Role" } as const;
const ROLE_NAME = { wants: "name", of: "AWS::IAM::Role" } as const;
const USER_NAME = { wants: "name", of: "AWS::IAM::User" } as const;
const GROUP_NAME = { wants: "name", of: "AWS::IAM::Group" } as const;
const BUCKET_NAME = { wants: "name", of: "AWS::S3::Bucket" } as const;
const LOG_GROUP_NAME = { wants: "name", of: "AWS::Logs::LogGroup" } as const;
const QUEUE_URL = { wants: "url", of: "AWS::SQS::Queue" } as const;
const ARN = { wants: "arn" } as const;
const ARNS = { wants: "arn", isList: true } as const;

/** Besides these, the schemas mark the properties that are named and documented as ARNs. */
export const SLOTS = propertyTable<SlotProperty>({
  "ApiGateway::Method Integration.Credentials": ARN,
  "AppSync::DataSource DynamoDBConfig.TableName": { wants: "name", of: "AWS::DynamoDB::Table" },
  "CloudTrail::Trail S3BucketName": BUCKET_NAME,
  "CloudWatch::Alarm AlarmActions": ARNS,
  "CloudWatch::Alarm InsufficientDataActions": ARNS,
  "CloudWatch::Alarm OKActions": ARNS,
  "CodeBuild::Project Artifacts.Location": BUCKET_NAME,
  "CodeBuild::Project LogsConfig.CloudWatchLogs.GroupName": LOG_GROUP_NAME,
  "CodePipeline::Pipeline ArtifactStore.Location": BUCKET_NAME,
  "CodePipeline::Pipeline RoleArn": ROLE_ARN,
  "Cognito::IdentityPoolRoleAttachment Roles.authenticated": ROLE_ARN,
  "Cognito::IdentityPoolRoleAttachment Roles.unauthenticated": ROLE_ARN,
  "Config::DeliveryChannel S3BucketName": BUCKET_NAME,
  "EC2::FlowLog LogGroupName": LOG_GROUP_NAME,
  "EC2::Instance IamInstanceProfile": { wants: "name", of: "AWS::IAM::InstanceProfile" },
  "EC2::LaunchTemplate LaunchTemplateData.IamInstanceProfile.Arn": { wants: "arn", of: "AWS::IAM::InstanceProfile" },
  "EC2::LaunchTemplate LaunchTemplateData.IamInstanceProfile.Name": { wants: "name", of: "AWS::IAM::InstanceProfile" },
  "ECS::TaskDefinition ContainerDefinitions[].LogConfiguration.Options.awslogs-group": LOG_GROUP_NAME,
  "EKS::Cluster RoleArn": ROLE_ARN,
  "EKS::Nodegroup NodeRole": ROLE_ARN,
  "Events::Rule Targets[].Arn": ARN,
  "Events::Rule Targets[].DeadLetterConfig.Arn": ARN,
  "Events::Rule Targets[].RoleArn": ROLE_ARN,
  "IAM::AccessKey UserName": USER_NAME,
  "IAM::Group ManagedPolicyArns": MANAGED_POLICIES,
  "IAM::GroupPolicy GroupName": GROUP_NAME,
  "IAM::InstanceProfile Roles": { ...ROLE_NAME, isList: true },
  "IAM::ManagedPolicy Groups": { ...GROUP_NAME, isList: true },
  "IAM::ManagedPolicy Roles": { ...ROLE_NAME, isList: true },
  "IAM::ManagedPolicy Users": { ...USER_NAME, isList: true },
  "IAM::Policy Groups": { ...GROUP_NAME, isList: true },
  "IAM::Policy Roles": { ...ROLE_NAME, isList: true },
  "IAM::Policy Users": { ...USER_NAME, isList: true },
  "IAM::Role ManagedPolicyArns": MANAGED_POLICIES,
  "IAM::Role PermissionsBoundary": MANAGED_POLICY,
  "IAM::RolePolicy RoleName": ROLE_NAME,
  "IAM::User Groups": { ...GROUP_NAME, isList: true },
  "IAM::User ManagedPolicyArns": MANAGED_POLICIES,
  "IAM::User PermissionsBoundary": MANAGED_POLICY,
  "IAM::UserPolicy UserName": USER_NAME,
  "IAM::UserToGroupAddition GroupName": GROUP_NAME,
  "IAM::UserToGroupAddition Users": { ...USER_NAME, isList: true },
  "Lambda::EventInvokeConfig DestinationConfig.OnFailure.Destination": ARN,
  "Lambda::EventInvokeConfig DestinationConfig.OnSuccess.Destination": ARN,
  "Lambda::EventSourceMapping DestinationConfig.OnFailure.Destination": ARN,
  "Lambda::EventSourceMapping EventSourceArn": ARN,
  "Lambda::Function Code.S3Bucket": BUCKET_NAME,
  "Lambda::Function DeadLetterConfig.TargetArn": ARN,
  "Lambda::Function KmsKeyArn": ARN,
  "Lambda::Function Layers": ARNS,
  "Lambda::Function LoggingConfig.LogGroup": LOG_GROUP_NAME,
  "Lambda::Function Role": ROLE_ARN,
  "Lambda::LayerVersion Content.S3Bucket": BUCKET_NAME,
  "Lambda::Permission SourceArn": ARN,
  "Logs::LogGroup KmsKeyId": { wants: "arn", of: "AWS::KMS::Key" },
  "Logs::LogStream LogGroupName": LOG_GROUP_NAME,
  "Logs::MetricFilter LogGroupName": LOG_GROUP_NAME,
  "Logs::SubscriptionFilter DestinationArn": ARN,
  "Logs::SubscriptionFilter LogGroupName": LOG_GROUP_NAME,
  "Pipes::Pipe Target": ARN,
  "S3::Bucket LoggingConfiguration.DestinationBucketName": BUCKET_NAME,
  "S3::Bucket NotificationConfiguration.LambdaConfigurations[].Function": ARN,
  "S3::Bucket NotificationConfiguration.QueueConfigurations[].Queue": ARN,
  "S3::Bucket NotificationConfiguration.TopicConfigurations[].Topic": ARN,
  "S3::Bucket ReplicationConfiguration.Role": ROLE_ARN,
  "S3::Bucket ReplicationConfiguration.Rules[].Destination.Bucket": ARN,
  "S3::BucketPolicy Bucket": BUCKET_NAME,
  "Scheduler::Schedule Target.Arn": ARN,
  "Scheduler::Schedule Target.RoleArn": ROLE_ARN,
  "Serverless::Function DeadLetterQueue.TargetArn": ARN,
  "Serverless::Function EventInvokeConfig.DestinationConfig.OnFailure.Destination": ARN,
  "Serverless::Function EventInvokeConfig.DestinationConfig.OnSuccess.Destination": ARN,
  "Serverless::Function KmsKeyArn": ARN,
  "Serverless::Function Layers": ARNS,
  "Serverless::Function PermissionsBoundary": MANAGED_POLICY,
  "Serverless::Function Role": ROLE_ARN,
  "Serverless::StateMachine Role": ROLE_ARN,
  "SNS::Subscription RedrivePolicy.deadLetterTargetArn": { wants: "arn", of: "AWS::SQS::Queue" },
  "SNS::Subscription TopicArn": ARN,
  "SNS::TopicPolicy Topics": { ...ARNS, of: "AWS::SNS::Topic" },
  "SQS::Queue RedrivePolicy.deadLetterTargetArn": { wants: "arn", of: "AWS::SQS::Queue" },
  "SQS::QueueInlinePolicy Queue": QUEUE_URL,
  "SQS::QueuePolicy Queues": { ...QUEUE_URL, isList: true },
  "SSO::PermissionSet ManagedPolicies": MANAGED_POLICIES,
  "StepFunctions::StateMachine RoleArn": ROLE_ARN,
});

/** The dimensions of AWS's own metrics that name a resource, by namespace and dimension. */
export const DIMENSIONS: Readonly<Record<string, string>> = {
  "AWS/DynamoDB TableName": "AWS::DynamoDB::Table",
  "AWS/Kinesis StreamName": "AWS::Kinesis::Stream",
  "AWS/Lambda FunctionName": "AWS::Lambda::Function",
  "AWS/S3 BucketName": "AWS::S3::Bucket",
  "AWS/SNS TopicName": "AWS::SNS::Topic",
  "AWS/SQS QueueName": "AWS::SQS::Queue",
};
