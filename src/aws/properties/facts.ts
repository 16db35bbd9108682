import type { PolicyKind, PolicyService } from "../kinds.ts";

export type IdentityKind = "role" | "user" | "group";

/** It holds a policy in the IAM language. */
export interface HoldsPolicy {
  readonly kind: PolicyKind;
  readonly service?: PolicyService;
  /** For an inline policy, what kind of identity has it. */
  readonly identity?: IdentityKind;
}

/** It takes one particular kind of identifier. */
export interface TakesIdentifier {
  readonly wants: "arn" | "name" | "url";
  /** The kind of resource that it must identify, where that is just one. */
  readonly of?: string;
  readonly isList?: boolean;
  /** AWS accepts any text here, and the wrong one matches nothing. */
  readonly isSilent?: boolean;
}

/**
 * The part that a property plays in giving permissions. A resource gives its policies, attachments, boundary and groups to
 * its `target`s, or has them itself if its type has none. With a `grantee`, it is one statement of its target's policy.
 */
export type Relation =
  | "target"
  | "attachment"
  | "boundary"
  | "group"
  | "grantee"
  | "action"
  /** It lets anybody invoke the function's URL, or list the bucket. */
  | "open-url"
  | "open-bucket"
  /** The value of this key in that statement's condition. */
  | `${string}:${string}`;

/** What a property is. One that takes a name and an ARN alike, as a function's name does, has no `identifier`. */
export interface PropertyFacts {
  readonly policy?: HoldsPolicy;
  readonly identifier?: TakesIdentifier;
  /** It hands a role to a service. The role must trust one of these, the usual one first, each without `.amazonaws.com`. */
  readonly assumedBy?: readonly [string, ...string[]];
  readonly relation?: Relation;
  /** The kind of resource that a link names, where it takes several kinds of identifier. */
  readonly names?: string;
  /** All that holds only where the property beside it has one of these values. An empty one stands for none. */
  readonly where?: readonly [sibling: string, ...values: string[]];
}

/** A property's path in Terraform and in CloudFormation. A path goes through lists and nested blocks without naming them. */
export type Row = readonly [terraform: string, cloudformation: string, ...facts: PropertyFacts[]];

/** Terraform's types without `aws_` and CloudFormation's without `AWS::`, each separated by spaces, and their rows. */
export type TypeRows = readonly [terraform: string, cloudformation: string, ...rows: Row[]];

/** The language has no such type or property, or takes more there than the row says. */
export const NONE = "";

export const arn = (of?: string): PropertyFacts => ({ identifier: { wants: "arn", of: of && `AWS::${of}` } });
export const name = (of: string): PropertyFacts => ({ identifier: { wants: "name", of: `AWS::${of}` } });
export const url = (of: string): PropertyFacts => ({ identifier: { wants: "url", of: `AWS::${of}` } });
export const list = ({ identifier }: PropertyFacts): PropertyFacts => ({
  identifier: identifier && { ...identifier, isList: true },
});

export const policy = (kind: PolicyKind, service?: PolicyService): PropertyFacts => ({ policy: { kind, service } });
export const inlinePolicy = (identity?: IdentityKind): PropertyFacts => ({ policy: { kind: "inline", identity } });

export const assumedBy = (...services: [string, ...string[]]): PropertyFacts => ({ assumedBy: services });
/** The ARN of a role that a service assumes. */
export const role = (...services: [string, ...string[]]): PropertyFacts => ({
  ...arn("IAM::Role"),
  ...assumedBy(...services),
});

export const plays = (relation: Relation): PropertyFacts => ({ relation });
export const targetIs = (kind: string): PropertyFacts => ({ relation: "target", names: `AWS::${kind}` });
export const where = (sibling: string, ...values: string[]): PropertyFacts => ({ where: [sibling, ...values] });
