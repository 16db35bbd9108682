import { findAction } from "../../../aws/catalogue/services.ts";
import type { Condition, Statement } from "../../../aws/statement.ts";
import { addEntry } from "../../../edits/index.ts";
import { display } from "../../../values/display.ts";
import type { Value } from "../../../values/value.ts";
import { type Fix, unsafe } from "../../rule.ts";
import { ownBucketArns } from "../shared/fixes/own-bucket.ts";
import { inferredTrust, principalDraft, servicesFor, usesOfRole } from "../shared/trust.ts";

export function elementAdditions(statement: Statement, name: string, value: Value): Fix[] {
  const add = (description: string, text: string): Fix[] => [unsafe(description, addEntry(value, name, text))];
  if (name === "Effect" && statement.conditions().some(isInsecure))
    return add("Add `Effect: Deny`, taking the statement for a guard.", "Deny");
  if (name === "Effect" && !mayBeDenial(statement))
    return add("Add `Effect: Allow`, which grants what the statement lists.", "Allow");
  if (
    name === "Action" &&
    statement.policy.kind === "trust" &&
    statement.principals().every((type) => type.name !== "Federated")
  )
    return add("Add `sts:AssumeRole`, which lets these principals assume the role.", "sts:AssumeRole");
  const uses = name === "Principal" && statement.effect === "Allow" ? usesOfRole(statement.policy) : [];
  if (uses.length > 0 && statement.policy.statements.length === 1)
    return [unsafe(`${inferredTrust(uses, "Trust ")}.`, addEntry(value, name, principalDraft(servicesFor(uses))))];
  if (name !== "Resource") return [];
  if (statement.policy.kind === "kms")
    return add("Add `*`, which in a key policy means this key. The statement then takes effect.", "*");
  const arns = ownBucketArns(statement);
  if (arns) return [unsafe("Name the whole bucket, which the statement then applies to.", addEntry(value, name, arns))];
  const actions = statement.element("Action");
  const takeNone =
    actions.isComplete && actions.strings().every(({ text }) => findAction(text)?.resourceTypes.length === 0);
  return takeNone && actions.isPresent ? add("Add `*`, the only resource that these actions take.", "*") : [];
}

/** Whether the condition picks requests without TLS or MFA, which nobody singles out for a grant. */
function isInsecure({ parsed, key }: Condition): boolean {
  return (
    parsed?.family === "Bool" &&
    /SecureTransport|MultiFactor/i.test(key.name) &&
    key.items().every(({ value }) => display(value).includes("false"))
  );
}

/** A statement for everyone, or for all but a few, may be a denial. As a grant it could open far too much. */
function mayBeDenial(statement: Statement): boolean {
  const conditions = statement.conditions();
  const excludes = ({ parsed, key }: Condition): boolean =>
    !parsed || parsed.isNegated || parsed.family === "Null" || /TlsVersion/i.test(key.name);
  const isForAll = [statement.element("Principal"), ...statement.principals()].some((element) =>
    element.knownStrings().some(({ text }) => text === "*"),
  );
  return (
    /deny|block|prevent|refuse/i.test(statement.sid ?? "") ||
    /^[sr]cp$/.test(statement.policy.kind) ||
    ["NotPrincipal", "NotAction", "NotResource"].some((name) => statement.value.entries.has(name)) ||
    (conditions.length > 0 ? conditions.every(excludes) : isForAll)
  );
}
