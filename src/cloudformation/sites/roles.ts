import type { RoleUse } from "../../aws/deployment.ts";
import { servicePrincipal } from "../../aws/principals.ts";
import type { PropertyValue } from "../properties.ts";
import type { StackResource } from "../resource.ts";
import type { Stack } from "../stack.ts";
import { propertyTable } from "./table.ts";

const ROLE_USES = propertyTable<readonly [string, ...string[]]>({
  "ApiGateway::Account CloudWatchRoleArn": ["apigateway"],
  "AppSync::DataSource ServiceRoleArn": ["appsync"],
  "Backup::BackupSelection BackupSelection.IamRoleArn": ["backup"],
  "CloudTrail::Trail CloudWatchLogsRoleArn": ["cloudtrail"],
  "CodeBuild::Project ServiceRole": ["codebuild"],
  "CodeDeploy::DeploymentGroup ServiceRoleArn": ["codedeploy"],
  "CodePipeline::Pipeline RoleArn": ["codepipeline"],
  "Config::ConfigurationRecorder RoleARN": ["config"],
  "EC2::FlowLog DeliverLogsPermissionArn": ["vpc-flow-logs", "delivery.logs"],
  "ECS::TaskDefinition ExecutionRoleArn": ["ecs-tasks"],
  "ECS::TaskDefinition TaskRoleArn": ["ecs-tasks"],
  "EKS::Cluster RoleArn": ["eks"],
  "EKS::FargateProfile PodExecutionRoleArn": ["eks-fargate-pods"],
  "EKS::Nodegroup NodeRole": ["ec2"],
  "Events::Rule Targets[].RoleArn": ["events"],
  "Glue::Crawler Role": ["glue"],
  "Glue::Job Role": ["glue"],
  "IAM::InstanceProfile Roles[]": ["ec2"],
  "KinesisFirehose::DeliveryStream ExtendedS3DestinationConfiguration.RoleARN": ["firehose"],
  "KinesisFirehose::DeliveryStream S3DestinationConfiguration.RoleARN": ["firehose"],
  "Lambda::Function Role": ["lambda"],
  "Pipes::Pipe RoleArn": ["pipes"],
  "RDS::DBCluster MonitoringRoleArn": ["monitoring.rds"],
  "RDS::DBInstance MonitoringRoleArn": ["monitoring.rds"],
  "RDS::DBProxy RoleArn": ["rds"],
  "S3::Bucket ReplicationConfiguration.Role": ["s3"],
  "Scheduler::Schedule Target.RoleArn": ["scheduler"],
  "Serverless::Function Role": ["lambda"],
  "Serverless::StateMachine Role": ["states"],
  "StepFunctions::StateMachine RoleArn": ["states"],
});

/** For a property that takes a role, the services of which one will assume it. */
export function servicesAssuming({ type }: StackResource, { path }: PropertyValue): RoleUse["services"] | undefined {
  const names = ROLE_USES(type, path);
  return names && [servicePrincipal(names[0]), ...names.slice(1).map(servicePrincipal)];
}

/** People copy an instance profile along with a role. It is left over if nothing takes it, and the role has another use. */
export function isLeftOverProfile(holder: StackResource, { value }: PropertyValue, { references }: Stack): boolean {
  if (holder.type !== "AWS::IAM::InstanceProfile" || holder.physicalName() || value.kind !== "unknown") return false;
  return (
    !references.some(({ name }) => name.text === holder.address) &&
    references.some(({ by, name }) => by === "GetAtt" && name.text === value.name)
  );
}
