import type { PolicyKind } from "../../aws/kinds.ts";
import type { PropertyFacts } from "../../aws/properties/facts.ts";
import { ATTACHMENT, ATTACHMENTS, BOUNDARY } from "../../aws/properties/table.ts";

/** A policy of a module, by the input that gives it: a document that reaches AWS as it is, a list of such, or its parts. */
export type PolicyInput = ({ readonly document: string } | { readonly list: string } | MergedInputs) & {
  readonly kind: PolicyKind;
  /** The inputs that must be true for it to be used. */
  readonly needs?: readonly string[];
  /** It governs something other than the main thing that the module makes. */
  readonly isOfAnother?: boolean;
};

/** The inputs that a module hands to one `aws_iam_policy_document`. */
export interface MergedInputs {
  readonly sources?: string;
  /** Objects with the attributes of `statement` blocks. */
  readonly statements?: string;
  readonly overrides?: string;
  /** The module puts in no statements of its own. */
  readonly addsNone?: boolean;
  /** Given no statement, the module makes no policy. */
  readonly mayBeEmpty?: boolean;
}

export interface RegistryModule {
  /** The CloudFormation type of the main thing that it makes. */
  readonly kind: string;
  /** The input that names that thing. */
  readonly name?: string;
  readonly policies: readonly PolicyInput[];
  /** An input that is a map has one of these in each entry. */
  readonly slots?: Readonly<Record<string, PropertyFacts>>;
  /** The inputs that hand it a role in place of one of its own, each with the service that assumes it. */
  readonly roles?: Readonly<Record<string, string>>;
}

const ATTACHED = { permissions_boundary: BOUNDARY, policies: ATTACHMENT };
const INLINE: PolicyInput = {
  kind: "inline",
  sources: "source_inline_policy_documents",
  statements: "inline_policy_permissions",
  overrides: "override_inline_policy_documents",
  addsNone: true,
  needs: ["create_inline_policy"],
};

/** Most modules name the inputs of a policy after one pattern. */
function merging(kind: PolicyKind, policy: string, statements: string, ...needs: string[]): PolicyInput {
  return { kind, sources: `source_${policy}_documents`, statements, overrides: `override_${policy}_documents`, needs };
}

/** The most used of `terraform-aws-modules`, with the inputs that mean the same in every version that has them. */
const REGISTRY_MODULES: ReadonlyMap<string, RegistryModule> = new Map<string, RegistryModule>([
  ["iam/iam-policy", { kind: "AWS::IAM::ManagedPolicy", policies: [{ kind: "managed", document: "policy" }] }],
  [
    "iam/iam-assumable-role",
    {
      kind: "AWS::IAM::Role",
      name: "role_name",
      policies: [
        { kind: "trust", document: "custom_role_trust_policy", needs: ["create_role"] },
        {
          kind: "inline",
          statements: "inline_policy_statements",
          addsNone: true,
          mayBeEmpty: true,
          needs: ["create_role"],
        },
      ],
      slots: { custom_role_policy_arns: ATTACHMENTS, role_permissions_boundary_arn: BOUNDARY },
    },
  ],
  [
    "iam/iam-role",
    {
      kind: "AWS::IAM::Role",
      policies: [INLINE, { kind: "trust", statements: "trust_policy_permissions" }],
      slots: ATTACHED,
    },
  ],
  [
    "iam/iam-role-for-service-accounts",
    {
      kind: "AWS::IAM::Role",
      policies: [INLINE, merging("managed", "policy", "permissions")],
      slots: ATTACHED,
    },
  ],
  [
    "s3-bucket",
    {
      kind: "AWS::S3::Bucket",
      name: "bucket",
      policies: [{ kind: "s3", sources: "policy", needs: ["attach_policy"] }],
    },
  ],
  [
    "lambda",
    {
      kind: "AWS::Lambda::Function",
      name: "function_name",
      // Older versions make managed policies of these, which may be smaller than inline ones but not larger.
      policies: [
        { kind: "inline", document: "policy_json", needs: ["attach_policy_json"] },
        { kind: "inline", list: "policy_jsons", needs: ["attach_policy_jsons"] },
        { kind: "inline", statements: "policy_statements", addsNone: true, needs: ["attach_policy_statements"] },
        { kind: "trust", statements: "assume_role_policy_statements" },
      ],
      slots: { policy: ATTACHMENT, policies: ATTACHMENTS },
      roles: { lambda_role: "lambda" },
    },
  ],
  [
    "kms",
    {
      kind: "AWS::KMS::Key",
      policies: [{ kind: "kms", document: "policy" }, merging("kms", "policy", "key_statements")],
    },
  ],
  ["sns", { kind: "AWS::SNS::Topic", policies: [merging("sns", "topic_policy", "topic_policy_statements")] }],
  [
    "sqs",
    {
      kind: "AWS::SQS::Queue",
      policies: [
        { ...merging("sqs", "queue_policy", "queue_policy_statements", "create_queue_policy"), addsNone: true },
        {
          ...merging("sqs", "dlq_queue_policy", "dlq_queue_policy_statements", "create_dlq", "create_dlq_queue_policy"),
          addsNone: true,
          isOfAnother: true,
        },
      ],
    },
  ],
]);

/** The inputs that, set to false, keep one of these modules from making its policies. */
export const SWITCHES = ["create_bucket", "create_policy", "create_role", "create_topic_policy"];

/** Text that the bucket module replaces before the policy reaches AWS. */
export const PLACEHOLDERS = /_S3_BUCKET_(ARN|ID)_|_AWS_ACCOUNT_ID_/;

const FROM_REGISTRY =
  /^(?:registry\.(?:terraform\.io|opentofu\.org)\/)?terraform-aws-modules\/([\w-]+)\/aws(?:\/\/modules\/([\w-]+))?$/;
const FROM_GITHUB =
  /github\.com[/:]terraform-aws-modules\/terraform-aws-([\w-]+)(?:\.git)?(?:\/\/modules\/([\w-]+))?(?:\?|$)/;

export function registryModule(source = ""): RegistryModule | undefined {
  const [, name, submodule] = FROM_REGISTRY.exec(source) ?? FROM_GITHUB.exec(source) ?? [];
  return name === undefined ? undefined : REGISTRY_MODULES.get(submodule === undefined ? name : `${name}/${submodule}`);
}
