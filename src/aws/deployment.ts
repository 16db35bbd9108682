import type { Span } from "../source/span.ts";
import type { Resource } from "../values/meaning.ts";
import type { Subject } from "../values/sink.ts";
import type { Scenario } from "../values/scenario.ts";
import type { Value } from "../values/value.ts";

export type PolicyKind =
  | "trust"
  | "managed"
  | "inline"
  | "permission-set"
  | "s3"
  | "kms"
  | "sqs"
  | "sns"
  | "ecr"
  | "secrets-manager"
  | "vpc-endpoint"
  | "scp"
  | "rcp"
  | "resource"
  /** It goes out of sight, as into a remote module, which may put it anywhere and may add to it first. */
  | "unplaced";

/** Services whose policies are of the kind `resource`, and have limits of their own. */
export type PolicyService = "dynamodb" | "efs" | "logs";

export type Language = "terraform" | "cloudformation";

/** What one root module or template asks of AWS, in terms that are the same for every language. */
export interface Deployment extends Subject {
  readonly language: Language;
  readonly policies: readonly PolicySite[];
  readonly roleUses: readonly RoleUse[];
  readonly slots: readonly Slot[];
}

/** A property of a resource, in the scenario in which that resource exists. */
export interface Property extends Subject {
  readonly language: Language;
  readonly holder: Resource;
  /** The expression that gives the property its value. */
  readonly span: Span;
  readonly scenario: Scenario;
}

/** A place where a policy reaches AWS. */
export interface PolicySite extends Property {
  readonly kind: PolicyKind;
  readonly service?: PolicyService;
  /** As the property receives it: JSON text, or in CloudFormation also the structure itself. It may hold choices. */
  readonly document: Value;
  /** What it governs, as the files name it: the bucket, queue or role. Absent if that is the holder itself. */
  readonly attachedTo?: Value;
  /** For an inline policy, what kind of identity has it. */
  readonly identity?: "role" | "user" | "group";
  /** For a key policy: true unless the lockout check is surely bypassed or cannot be told. */
  readonly checksLockout?: boolean;
}

/** A resource that makes an AWS service assume a role. */
export interface RoleUse extends Property {
  readonly role: Value;
  /** The service principals of which the role must trust one, the usual one first. */
  readonly services: readonly [string, ...string[]];
  /** An instance profile that nothing takes, of a role that has another use. */
  readonly isLeftOver?: boolean;
}

/** A property outside a policy that takes one particular kind of identifier. */
export interface Slot extends Property {
  readonly value: Value;
  readonly wants: "arn" | "name" | "url";
  /** The CloudFormation type of the thing that it must identify, where it is just one. */
  readonly of?: string;
  /** It takes a list of them. */
  readonly isList?: boolean;
  /** AWS accepts any text here, and the wrong one matches nothing. */
  readonly isSilent?: boolean;
}
