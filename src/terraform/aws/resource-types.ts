import type { IdentifierKind } from "../../values/meaning.ts";

/** How the provider names the things that it manages. A data source of the same type has the same attributes. */
export interface ProviderType {
  /** Its CloudFormation type. */
  readonly kind: string;
  /** The attribute that holds its name in AWS. */
  readonly name?: string;
  /** What its `id` is. Absent where that has changed between versions of the provider, or is a mixture. */
  readonly id?: IdentifierKind;
  /** Other attributes that identify it, besides `arn`. */
  readonly others?: Readonly<Record<string, IdentifierKind>>;
}

const LOAD_BALANCER: ProviderType = { kind: "AWS::ElasticLoadBalancingV2::LoadBalancer", name: "name", id: "arn" };
const LISTENER: ProviderType = { kind: "AWS::ElasticLoadBalancingV2::Listener", id: "arn" };
const TARGET_GROUP: ProviderType = { kind: "AWS::ElasticLoadBalancingV2::TargetGroup", name: "name", id: "arn" };
const KEY: ProviderType = { kind: "AWS::KMS::Key", id: "id" };

export const RESOURCE_TYPES: Readonly<Record<string, ProviderType>> = {
  aws_acm_certificate: { kind: "AWS::CertificateManager::Certificate", id: "arn" },
  aws_alb: LOAD_BALANCER,
  aws_alb_listener: LISTENER,
  aws_alb_target_group: TARGET_GROUP,
  aws_api_gateway_rest_api: { kind: "AWS::ApiGateway::RestApi", name: "name", id: "id" },
  aws_apigatewayv2_api: { kind: "AWS::ApiGatewayV2::Api", name: "name", id: "id" },
  aws_athena_workgroup: { kind: "AWS::Athena::WorkGroup", name: "name", id: "name" },
  aws_autoscaling_group: { kind: "AWS::AutoScaling::AutoScalingGroup", name: "name", id: "name" },
  aws_backup_vault: { kind: "AWS::Backup::BackupVault", name: "name", id: "name" },
  aws_cloudfront_distribution: { kind: "AWS::CloudFront::Distribution", id: "id" },
  aws_cloudfront_origin_access_identity: { kind: "AWS::CloudFront::CloudFrontOriginAccessIdentity", id: "id" },
  aws_cloudtrail: { kind: "AWS::CloudTrail::Trail", name: "name" },
  aws_cloudwatch_event_bus: { kind: "AWS::Events::EventBus", name: "name", id: "name" },
  aws_cloudwatch_event_rule: { kind: "AWS::Events::Rule", name: "name", id: "name" },
  aws_cloudwatch_log_group: { kind: "AWS::Logs::LogGroup", name: "name", id: "name" },
  aws_cloudwatch_metric_alarm: { kind: "AWS::CloudWatch::Alarm", name: "alarm_name", id: "name" },
  aws_codebuild_project: { kind: "AWS::CodeBuild::Project", name: "name", id: "arn" },
  aws_codecommit_repository: { kind: "AWS::CodeCommit::Repository", name: "repository_name", id: "name" },
  aws_codepipeline: { kind: "AWS::CodePipeline::Pipeline", name: "name", id: "name" },
  aws_cognito_user_pool: { kind: "AWS::Cognito::UserPool", name: "name", id: "id" },
  aws_db_instance: { kind: "AWS::RDS::DBInstance", name: "identifier" },
  aws_dynamodb_table: { kind: "AWS::DynamoDB::Table", name: "name", id: "name" },
  aws_ebs_volume: { kind: "AWS::EC2::Volume", id: "id" },
  aws_ecr_repository: { kind: "AWS::ECR::Repository", name: "name", id: "name", others: { repository_url: "url" } },
  aws_ecs_cluster: { kind: "AWS::ECS::Cluster", name: "name", id: "arn" },
  aws_ecs_service: { kind: "AWS::ECS::Service", name: "name", id: "arn" },
  aws_ecs_task_definition: { kind: "AWS::ECS::TaskDefinition", name: "family" },
  aws_efs_access_point: { kind: "AWS::EFS::AccessPoint", id: "id" },
  aws_efs_file_system: { kind: "AWS::EFS::FileSystem", id: "id" },
  aws_eks_cluster: { kind: "AWS::EKS::Cluster", name: "name", id: "name" },
  aws_glue_job: { kind: "AWS::Glue::Job", name: "name", id: "name" },
  aws_iam_group: { kind: "AWS::IAM::Group", name: "name", id: "name" },
  aws_iam_group_membership: { kind: "AWS::IAM::UserToGroupAddition" },
  aws_iam_group_policy: { kind: "AWS::IAM::GroupPolicy" },
  aws_iam_instance_profile: { kind: "AWS::IAM::InstanceProfile", name: "name", id: "name" },
  aws_iam_openid_connect_provider: { kind: "AWS::IAM::OIDCProvider", id: "arn", others: { url: "url" } },
  aws_iam_policy: { kind: "AWS::IAM::ManagedPolicy", name: "name", id: "arn", others: { policy_id: "id" } },
  aws_iam_role: { kind: "AWS::IAM::Role", name: "name", id: "name" },
  aws_iam_role_policy: { kind: "AWS::IAM::RolePolicy" },
  aws_iam_saml_provider: { kind: "AWS::IAM::SAMLProvider", name: "name", id: "arn" },
  aws_iam_user: { kind: "AWS::IAM::User", name: "name", id: "name" },
  aws_iam_user_policy: { kind: "AWS::IAM::UserPolicy" },
  aws_identitystore_group: { kind: "AWS::IdentityStore::Group", others: { group_id: "id" } },
  aws_instance: { kind: "AWS::EC2::Instance", id: "id" },
  aws_kinesis_firehose_delivery_stream: { kind: "AWS::KinesisFirehose::DeliveryStream", name: "name", id: "arn" },
  aws_kinesis_stream: { kind: "AWS::Kinesis::Stream", name: "name", id: "arn" },
  aws_kms_alias: { kind: "AWS::KMS::Alias", name: "name", id: "name" },
  aws_kms_external_key: KEY,
  aws_kms_key: { ...KEY, others: { key_id: "id" } },
  aws_kms_replica_key: { ...KEY, others: { key_id: "id" } },
  aws_lambda_function: { kind: "AWS::Lambda::Function", name: "function_name", id: "name" },
  aws_lambda_layer_version: { kind: "AWS::Lambda::LayerVersion", name: "layer_name", id: "arn" },
  aws_lambda_permission: { kind: "AWS::Lambda::Permission" },
  aws_launch_template: { kind: "AWS::EC2::LaunchTemplate", name: "name", id: "id" },
  aws_lb: LOAD_BALANCER,
  aws_lb_listener: LISTENER,
  aws_lb_target_group: TARGET_GROUP,
  aws_opensearch_domain: { kind: "AWS::OpenSearchService::Domain", name: "domain_name", id: "arn" },
  aws_organizations_policy: { kind: "AWS::Organizations::Policy", name: "name", id: "id" },
  aws_rds_cluster: { kind: "AWS::RDS::DBCluster", name: "cluster_identifier", id: "name" },
  aws_route53_zone: { kind: "AWS::Route53::HostedZone", name: "name", id: "id", others: { zone_id: "id" } },
  aws_s3_access_point: { kind: "AWS::S3::AccessPoint", name: "name" },
  aws_s3_bucket: { kind: "AWS::S3::Bucket", name: "bucket", id: "name" },
  aws_s3_bucket_policy: { kind: "AWS::S3::BucketPolicy" },
  aws_secretsmanager_secret: { kind: "AWS::SecretsManager::Secret", name: "name", id: "arn" },
  aws_security_group: { kind: "AWS::EC2::SecurityGroup", name: "name", id: "id" },
  aws_sfn_state_machine: { kind: "AWS::StepFunctions::StateMachine", name: "name", id: "arn" },
  aws_sns_topic: { kind: "AWS::SNS::Topic", name: "name", id: "arn" },
  aws_sqs_queue: { kind: "AWS::SQS::Queue", name: "name", id: "url", others: { url: "url" } },
  aws_ssm_document: { kind: "AWS::SSM::Document", name: "name", id: "name" },
  aws_ssm_parameter: { kind: "AWS::SSM::Parameter", name: "name", id: "name" },
  aws_ssoadmin_permission_set: { kind: "AWS::SSO::PermissionSet", name: "name" },
  aws_subnet: { kind: "AWS::EC2::Subnet", id: "id" },
  aws_vpc: { kind: "AWS::EC2::VPC", id: "id" },
  aws_vpc_endpoint: { kind: "AWS::EC2::VPCEndpoint", id: "id" },
  aws_wafv2_web_acl: { kind: "AWS::WAFv2::WebACL", name: "name", id: "id" },
};

/** The data sources whose `id` is what the resource's is. That of the others may be a name, an ARN or an internal id. */
export const DATA_SOURCES_WITH_THE_SAME_ID: ReadonlySet<string> = new Set([
  "aws_dynamodb_table",
  "aws_iam_policy",
  "aws_iam_role",
  "aws_kms_key",
  "aws_s3_bucket",
  "aws_secretsmanager_secret",
  "aws_sns_topic",
  "aws_sqs_queue",
]);
