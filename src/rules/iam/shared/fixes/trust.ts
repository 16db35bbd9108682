import { CURRENT_VERSION } from "../../../../aws/policy.ts";
import type { RoleUse } from "../../../../aws/sites.ts";
import type { Draft } from "../../../../edits/index.ts";
import { code, listed } from "../../../../values/prose.ts";
import { servicesFor } from "../trust.ts";

export const ASSUME_ROLE = "sts:AssumeRole";

export function oneOrMany(drafts: readonly Draft[]): Draft {
  const [only, other] = drafts;
  return only !== undefined && other === undefined ? only : drafts;
}

export function principalOf(services: readonly string[]): Draft {
  return { entries: [["Service", oneOrMany(services)]] };
}

export function trustStatement(services: readonly string[]): Draft {
  return {
    entries: [
      ["Effect", "Allow"],
      ["Principal", principalOf(services)],
      ["Action", ASSUME_ROLE],
    ],
  };
}

export function documentOf(statements: readonly Draft[]): Draft {
  return {
    entries: [
      ["Version", CURRENT_VERSION],
      ["Statement", statements],
    ],
  };
}

/** Whom the uses of a role show that it must trust, and why, after `lead`. Empty if there are none. */
export function inferredTrust(uses: readonly RoleUse[], lead: string): string {
  const users = [...new Set(uses.map(({ resource }) => code(resource.address.text)))];
  if (users.length === 0) return "";
  return `${lead}${listed(servicesFor(uses).map(code))}, because ${listed(users, "and", 3)} ${users.length === 1 ? "uses" : "use"} this role`;
}
