import type { PolicyKind, PolicyService, PolicySite } from "../../aws/deployment.ts";
import { own } from "../../source/table.ts";
import { computedAt } from "../../values/origin.ts";
import { knownText } from "../../values/strings.ts";
import { mappingValue, stringValue, type Value } from "../../values/value.ts";
import { branchesOf } from "../../values/variants.ts";
import { describe, type PropertyValue } from "../properties.ts";
import type { StackResource } from "../resource.ts";
import { isPoliciesEntry } from "../sam/slots.ts";
import { entryOf, itemsOf, scalarText } from "../syntax.ts";
import { propertyTable } from "./table.ts";

interface PolicyProperty {
  readonly kind: PolicyKind;
  readonly service?: PolicyService;
  readonly identity?: "role" | "user" | "group";
  /** The property that names what the policy governs. */
  readonly attachedTo?: string;
}

const POLICIES = propertyTable<PolicyProperty>({
  "IAM::Role AssumeRolePolicyDocument": { kind: "trust" },
  "Serverless::Function AssumeRolePolicyDocument": { kind: "trust" },
  "IAM::ManagedPolicy PolicyDocument": { kind: "managed" },
  "IAM::Policy PolicyDocument": { kind: "inline" },
  "IAM::Role Policies[].PolicyDocument": { kind: "inline", identity: "role" },
  "IAM::User Policies[].PolicyDocument": { kind: "inline", identity: "user" },
  "IAM::Group Policies[].PolicyDocument": { kind: "inline", identity: "group" },
  "IAM::RolePolicy PolicyDocument": { kind: "inline", identity: "role", attachedTo: "RoleName" },
  "IAM::UserPolicy PolicyDocument": { kind: "inline", identity: "user", attachedTo: "UserName" },
  "IAM::GroupPolicy PolicyDocument": { kind: "inline", identity: "group", attachedTo: "GroupName" },
  "SSO::PermissionSet InlinePolicy": { kind: "permission-set" },
  "S3::BucketPolicy PolicyDocument": { kind: "s3", attachedTo: "Bucket" },
  "SQS::QueuePolicy PolicyDocument": { kind: "sqs", attachedTo: "Queues" },
  "SQS::QueueInlinePolicy PolicyDocument": { kind: "sqs", attachedTo: "Queue" },
  "SNS::TopicPolicy PolicyDocument": { kind: "sns", attachedTo: "Topics" },
  "SNS::TopicInlinePolicy PolicyDocument": { kind: "sns", attachedTo: "TopicArn" },
  "KMS::Key KeyPolicy": { kind: "kms" },
  "KMS::ReplicaKey KeyPolicy": { kind: "kms" },
  "ECR::Repository RepositoryPolicyText": { kind: "ecr" },
  "ECR::PublicRepository RepositoryPolicyText": { kind: "ecr" },
  "SecretsManager::ResourcePolicy ResourcePolicy": { kind: "secrets-manager", attachedTo: "SecretId" },
  "EC2::VPCEndpoint PolicyDocument": { kind: "vpc-endpoint" },
  "ApiGateway::RestApi Policy": { kind: "resource" },
  "Backup::BackupVault AccessPolicy": { kind: "resource" },
  "CodeArtifact::Domain PermissionsPolicyDocument": { kind: "resource" },
  "CodeArtifact::Repository PermissionsPolicyDocument": { kind: "resource" },
  "DynamoDB::Table ResourcePolicy.PolicyDocument": { kind: "resource", service: "dynamodb" },
  "DynamoDB::Table StreamSpecification.ResourcePolicy.PolicyDocument": { kind: "resource", service: "dynamodb" },
  "DynamoDB::GlobalTable Replicas[].ResourcePolicy.PolicyDocument": { kind: "resource", service: "dynamodb" },
  "ECR::RegistryPolicy PolicyText": { kind: "resource" },
  "EFS::FileSystem FileSystemPolicy": { kind: "resource", service: "efs" },
  "Elasticsearch::Domain AccessPolicies": { kind: "resource" },
  "Events::EventBus Policy": { kind: "resource" },
  "Kinesis::ResourcePolicy ResourcePolicy": { kind: "resource", attachedTo: "ResourceArn" },
  "Logs::Destination DestinationPolicy": { kind: "resource" },
  "Logs::ResourcePolicy PolicyDocument": { kind: "resource", service: "logs" },
  "OpenSearchService::Domain AccessPolicies": { kind: "resource" },
  "S3::AccessPoint Policy": { kind: "resource" },
});

/** `AWS::Organizations::Policy` holds an IAM policy only for these values of its `Type`. */
const ORGANIZATION_POLICIES: Readonly<Record<string, PolicyKind>> = {
  SERVICE_CONTROL_POLICY: "scp",
  RESOURCE_CONTROL_POLICY: "rcp",
};

export function policiesAt(holder: StackResource, property: PropertyValue): PolicySite[] {
  const { type } = holder;
  const { value: document, path, parent } = property;
  const known = POLICIES(type, path);
  if (known) {
    const bypass = entryOf(parent?.value, "BypassPolicyLockoutSafetyCheck");
    const checksLockout = known.kind === "kms" ? !bypass || scalarText(bypass) === "false" : undefined;
    const attachedTo =
      known.attachedTo === undefined ? undefined : soleTarget(entryOf(parent?.value, known.attachedTo));
    return [{ ...describe(holder, property), ...known, attachedTo, checksLockout, document }];
  }
  if (type === "AWS::Organizations::Policy" && path === "Content") {
    const kind = own(ORGANIZATION_POLICIES, knownText(entryOf(parent?.value, "Type")) ?? "");
    return kind ? [{ ...describe(holder, property), kind, document }] : [];
  }
  if (type === "AWS::Events::EventBusPolicy" && path === "Statement")
    return [{ ...describe(holder, property), kind: "resource", document: documentAround(document) }];
  const makesRole = type === "AWS::Serverless::Function" || type === "AWS::Serverless::StateMachine";
  return makesRole && isPoliciesEntry(property) ? inlineDocuments(holder, property) : [];
}

/** A policy for a list of one queue or topic governs just that one. */
function soleTarget(target: Value | undefined): Value | undefined {
  const items = itemsOf(target);
  return items.length === 1 ? items[0] : target;
}

/** The service keeps the rest of the document, so the template has no say in its version. */
function documentAround(statement: Value): Value {
  const origin = computedAt(statement.origin.span);
  const entries = new Map<string, Value>()
    .set("Version", stringValue("2012-10-17", origin))
    .set("Statement", statement);
  return mappingValue(entries, origin);
}

function inlineDocuments(holder: StackResource, entry: PropertyValue): PolicySite[] {
  return [...branchesOf(entry.value, entry.scenario)]
    .filter(({ value }) => entryOf(value, "Statement") ?? entryOf(value, "Effect"))
    .map((branch) => ({
      ...describe(holder, { ...entry, ...branch }),
      kind: "inline",
      identity: "role",
      document: branch.value,
    }));
}
