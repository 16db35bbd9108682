import type { Risk } from "../permissions/risks.ts";

/** The shapes of the files that `catalogues/` distils into `data/`. */

export interface IamIndexFile {
  /** The day on which AWS's reference was read, as `2026-09-26`. */
  readonly date: string;
  /** Each service's prefix, and its name in words. */
  readonly services: Readonly<Record<string, string>>;
  /** The type of each key that is common to all services. */
  readonly globalConditionKeys: Readonly<Record<string, string>>;
  readonly rcpServices: readonly string[];
}

export interface IamServiceFile {
  /** The resource types that each action can be limited to. */
  readonly actions: Readonly<Record<string, readonly string[]>>;
  /** The ARN formats of each resource type. */
  readonly resourceTypes: Readonly<Record<string, readonly string[]>>;
  readonly conditionKeys: Readonly<Record<string, string>>;
}

export interface ManagedPoliciesFile {
  /** The day of the newest change to any policy. */
  readonly date: string;
  readonly paths: Readonly<Record<string, string>>;
  /** For the policies that have one, the gravest risk among their statements. */
  readonly risks: Readonly<Record<string, Risk>>;
}
