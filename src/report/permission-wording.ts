import { KINDS } from "../aws/kinds.ts";
import type { GrantDifference } from "../aws/permissions/compare.ts";
import type { Attachment } from "../aws/permissions/grant.ts";
import { escalatingActions, type Risk } from "../aws/permissions/risks.ts";
import type { PermissionChange } from "../changes/permissions/compare.ts";
import { code, listed } from "../values/prose.ts";

export type Direction = "gain" | "loss" | "unknown";

export const RISK_LABELS: Readonly<Record<Risk, string>> = {
  administrator: "that is an administrator's access",
  public: "that lets anybody in",
  escalation: "with that it can raise its own rights",
  "guard-removed": "that lifts a restriction",
  foreign: "that account is not known to be its own",
  wide: "that is all of a service",
};

/** To lose a `Deny` or a boundary is to gain. */
export function directionOf(change: PermissionChange): Direction {
  if (change.change === "unknown") return "unknown";
  return (change.change === "added") === (change.effect === "Allow") ? "gain" : "loss";
}

/** What follows a principal's name: "may now `s3:GetObject` on `*`". */
export function clauseFor(change: PermissionChange, most: number): string {
  const phrase = (lead: string, items: readonly string[]): string =>
    items.length > 0 ? ` ${lead}${listed(items.map(code), "and", most)}` : "";
  const through = phrase(
    "through ",
    change.via.filter((name) => change.change === "unknown" || name !== change.attachment?.name),
  );
  if (change.change === "unknown") {
    const what = change.kind === "boundary" ? "boundary" : KINDS[change.kind].name;
    return `has a change in a part of its ${what} that cannot be evaluated${through}`;
  }
  const { attachment, principals, apartFrom, resources, conditions, isOptional } = change;
  const first = [
    ...new Set([...escalatingActions(change), ...change.actions.filter((action) => action.endsWith(":*"))]),
  ];
  const actions = [...first, ...change.actions.filter((action) => !first.includes(action))];
  const what = attachment
    ? attachmentPhrase(change, attachment)
    : verbFor(change) +
      phrase("", actions) +
      phrase("apart from ", apartFrom) +
      phrase("to ", principals) +
      phrase("on ", resources);
  const caveats = [
    attachment?.is.startsWith("unseen") && "what that allows cannot be seen",
    isOptional && "only where it is switched on",
  ].filter(Boolean);
  return what + phrase("if ", conditions) + through + (caveats.length > 0 ? ` (${caveats.join("; ")})` : "");
}

function attachmentPhrase({ change }: GrantDifference, { is, name }: Attachment): string {
  const isAdded = change === "added";
  if (is === "unseen group") return `${isAdded ? "joins" : "leaves"} ${code(name)}`;
  return `${isAdded ? "gains" : "loses"} the ${is === "unseen policy" ? "policy" : is} ${code(name)}`;
}

function verbFor({ change, effect, kind, principal }: GrantDifference & PermissionChange): string {
  const when = change === "added" ? "now" : "no longer";
  const isOwnAbility = ["inline", "managed", "permission-set"].includes(kind) && !principal.noun.endsWith("policy");
  if (isOwnAbility) return `is ${when} ${effect === "Allow" ? "allowed" : "denied"}`;
  const verb = `${when} ${effect === "Allow" ? "allows" : "denies"}`;
  if (kind === "boundary") return `has a boundary that ${verb}`;
  return kind === "unplaced" && principal.noun === "module" ? `is given a policy that ${verb}` : verb;
}
