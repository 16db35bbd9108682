import type { Fact } from "../../../aws/kinds.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";

interface RequiredElement {
  readonly name: "Effect" | "Action" | "Principal" | "Resource";
  readonly fact: Fact<unknown>;
}

const ALWAYS: Fact<"required"> = { is: "required", certainty: "documented" };

/** The elements that a statement needs in its kind of policy. The `Not` form of each will do too. */
export function requiredIn(statement: Statement): RequiredElement[] {
  if (statement.policy.kind === "unplaced") return [];
  const { principal, resource } = statement.policy.facts;
  const required: RequiredElement[] = [
    { name: "Effect", fact: ALWAYS },
    { name: "Action", fact: ALWAYS },
  ];
  if (principal?.is === "required" && !isMisplacedPermission(statement))
    required.push({ name: "Principal", fact: principal });
  if (resource && resource.is !== "forbidden") required.push({ name: "Resource", fact: resource });
  return required;
}

/** A statement that belongs in a permissions policy needs to be moved, not given a principal. */
function isMisplacedPermission(statement: Statement): boolean {
  const isOutsideSts = ({ text }: { text: string }): boolean => !/^sts:/i.test(text);
  return (
    statement.policy.kind === "trust" &&
    (statement.either("Resource").length > 0 || statement.element("Action").knownStrings().some(isOutsideSts))
  );
}

/** A mistyped or misplaced element is the fault, rather than the absence of the right one. */
export function hasStrayElement(statement: Statement): boolean {
  const hasStrayPrincipal =
    statement.policy.facts.principal?.is === "forbidden" && statement.element("Principal").isPresent;
  return hasStrayPrincipal || statement.hasUnknownElement;
}

/** The service accepts a statement without these, to no effect. For SQS, that rests on deployed policies alone. */
const MAY_BE_LEFT_OUT: Partial<Record<Policy["kind"], readonly string[]>> = {
  kms: ["Action", "Resource"],
  sqs: ["Action", "Principal"],
};

export function isIgnoredWithout({ kind }: Policy, element: string): boolean {
  return MAY_BE_LEFT_OUT[kind]?.includes(element) ?? false;
}

export function ignoredTitle({ kind }: Policy): string {
  return `${kind.toUpperCase()} will ignore this statement.`;
}
