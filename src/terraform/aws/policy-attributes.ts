import type { PolicyKind, PolicyService } from "../../aws/deployment.ts";

/** An attribute that holds a policy in the IAM language. */
export interface PolicyAttribute {
  /** Nested blocks and then the attribute, joined by dots. */
  readonly path: string;
  readonly kind: PolicyKind;
  readonly service?: PolicyService;
  /** The attribute that names what the policy governs, unless that is the resource itself. */
  readonly attachedTo?: string;
  readonly identity?: "role" | "user" | "group";
}

const general = (path: string, service?: PolicyService): PolicyAttribute[] => [{ path, kind: "resource", service }];
const KEY_POLICY: PolicyAttribute[] = [{ path: "policy", kind: "kms" }];

export const POLICY_ATTRIBUTES: Readonly<Record<string, readonly PolicyAttribute[]>> = {
  aws_iam_role: [
    { path: "assume_role_policy", kind: "trust" },
    { path: "inline_policy.policy", kind: "inline", identity: "role" },
  ],
  aws_iam_policy: [{ path: "policy", kind: "managed" }],
  aws_iam_role_policy: [{ path: "policy", kind: "inline", identity: "role", attachedTo: "role" }],
  aws_iam_user_policy: [{ path: "policy", kind: "inline", identity: "user", attachedTo: "user" }],
  aws_iam_group_policy: [{ path: "policy", kind: "inline", identity: "group", attachedTo: "group" }],
  aws_ssoadmin_permission_set_inline_policy: [
    { path: "inline_policy", kind: "permission-set", attachedTo: "permission_set_arn" },
  ],
  aws_s3_bucket: [{ path: "policy", kind: "s3" }],
  aws_s3_bucket_policy: [{ path: "policy", kind: "s3", attachedTo: "bucket" }],
  aws_kms_key: KEY_POLICY,
  aws_kms_external_key: KEY_POLICY,
  aws_kms_replica_key: KEY_POLICY,
  aws_kms_replica_external_key: KEY_POLICY,
  aws_kms_key_policy: [{ path: "policy", kind: "kms", attachedTo: "key_id" }],
  aws_sqs_queue: [{ path: "policy", kind: "sqs" }],
  aws_sqs_queue_policy: [{ path: "policy", kind: "sqs", attachedTo: "queue_url" }],
  aws_sns_topic: [{ path: "policy", kind: "sns" }],
  aws_sns_topic_policy: [{ path: "policy", kind: "sns", attachedTo: "arn" }],
  aws_ecr_repository_policy: [{ path: "policy", kind: "ecr", attachedTo: "repository" }],
  aws_secretsmanager_secret: [{ path: "policy", kind: "secrets-manager" }],
  aws_secretsmanager_secret_policy: [{ path: "policy", kind: "secrets-manager", attachedTo: "secret_arn" }],
  aws_vpc_endpoint: [{ path: "policy", kind: "vpc-endpoint" }],
  aws_vpc_endpoint_policy: [{ path: "policy", kind: "vpc-endpoint", attachedTo: "vpc_endpoint_id" }],
  // Its `type` can make it another kind: see ORGANIZATION_POLICY_KINDS.
  aws_organizations_policy: [{ path: "content", kind: "scp" }],

  aws_acmpca_policy: general("policy"),
  aws_api_gateway_domain_name: general("policy"),
  aws_api_gateway_rest_api: general("policy"),
  aws_api_gateway_rest_api_policy: general("policy"),
  aws_backup_vault_policy: general("policy"),
  aws_cloudsearch_domain_service_access_policy: general("access_policy"),
  aws_cloudwatch_event_bus_policy: general("policy"),
  aws_cloudwatch_log_destination_policy: general("access_policy"),
  aws_cloudwatch_log_resource_policy: general("policy_document", "logs"),
  aws_codeartifact_domain_permissions_policy: general("policy_document"),
  aws_codeartifact_repository_permissions_policy: general("policy_document"),
  aws_codebuild_resource_policy: general("policy"),
  aws_dynamodb_resource_policy: general("policy", "dynamodb"),
  aws_ecr_registry_policy: general("policy"),
  aws_ecrpublic_repository_policy: general("policy"),
  aws_efs_file_system_policy: general("policy", "efs"),
  aws_elasticsearch_domain: general("access_policies"),
  aws_elasticsearch_domain_policy: general("access_policies"),
  aws_glacier_vault: general("access_policy"),
  aws_glacier_vault_lock: general("policy"),
  aws_glue_resource_policy: general("policy"),
  aws_kinesis_resource_policy: general("policy"),
  aws_media_store_container_policy: general("policy"),
  aws_msk_cluster_policy: general("policy"),
  aws_networkfirewall_resource_policy: general("policy"),
  aws_oam_sink_policy: general("policy"),
  aws_opensearch_domain: general("access_policies"),
  aws_opensearch_domain_policy: general("access_policies"),
  aws_organizations_resource_policy: general("content"),
  aws_s3_access_point: general("policy"),
  aws_s3control_access_point_policy: general("policy"),
  aws_s3control_bucket_policy: general("policy"),
  aws_s3control_multi_region_access_point_policy: general("details.policy"),
  aws_s3control_object_lambda_access_point_policy: general("policy"),
  aws_s3tables_table_bucket_policy: general("resource_policy"),
  aws_s3tables_table_policy: general("resource_policy"),
  aws_sagemaker_model_package_group_policy: general("resource_policy"),
  aws_schemas_registry_policy: general("policy"),
  aws_ses_identity_policy: general("policy"),
  aws_sesv2_email_identity_policy: general("policy"),
  aws_vpclattice_auth_policy: general("policy"),
  aws_vpclattice_resource_policy: general("policy"),
  aws_xray_resource_policy: general("policy_document"),
};

/** By the `type` of an `aws_organizations_policy`. Tag, backup and other policies are in languages of their own. */
export const ORGANIZATION_POLICY_KINDS: ReadonlyMap<string, PolicyKind> = new Map([
  ["SERVICE_CONTROL_POLICY", "scp"],
  ["RESOURCE_CONTROL_POLICY", "rcp"],
]);
