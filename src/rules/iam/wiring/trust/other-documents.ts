import { policiesOf, Policy } from "../../../../aws/policy.ts";
import { sameSpan } from "../../../../source/span.ts";
import { POLICY_DOCUMENT } from "../../../../terraform/aws/policy-document.ts";
import type { ModuleInstance } from "../../../../terraform/instance.ts";
import { flatText } from "../../../../values/strings.ts";
import type { Value } from "../../../../values/value.ts";
import { writtenAt } from "../identity.ts";
import { type PolicyArgument, policyArgumentAt, indexOf } from "../terraform/declare.ts";
import { isTrustStatement } from "./sorting.ts";

/** Trust policies that the files have already, and that the role was probably meant to get. */

function isTrustPolicy({ hasAllStatements, statements }: Policy): boolean {
  return hasAllStatements && statements.length > 0 && statements.every(isTrustStatement);
}

/** The one argument in the same module that gives a trust policy where permissions belong. */
export function swappedArgument({ deployment }: Policy, { owner }: PolicyArgument): PolicyArgument | undefined {
  const [first, ...others] = policiesOf(deployment)
    .filter((other) => (other.kind === "managed" || other.kind === "inline") && isTrustPolicy(other))
    .flatMap(({ site }) => policyArgumentAt(site.resource, site.span) ?? [])
    .filter((other) => other.owner.module === owner.module);
  return first && others.every(({ expression }) => sameSpan(expression, first.expression)) ? first : undefined;
}

/** A reference to the one trust policy in a module that nothing uses. */
export function unusedTrustPolicy(
  { deployment, site, scenario }: Policy,
  instance: ModuleInstance,
): string | undefined {
  const documents = instance
    .resources()
    .filter((resource) => resource.type === POLICY_DOCUMENT && indexOf(resource) === "")
    .map((document): [string, Value] => [
      `${document.declaration.address}.json`,
      document.attribute("json", document.block),
    ]);
  const locals = [...instance.module.locals.keys()].flatMap((name): [string, Value][] => {
    const value = instance.local(name);
    return value?.kind === "string" && flatText(value.parts).includes("sts:") ? [[`local.${name}`, value]] : [];
  });
  const used = policiesOf(deployment).flatMap(({ statements }) => statements.map(writtenAt));
  const [only, other] = [...documents, ...locals].filter(([, value]) => {
    const candidate = new Policy(deployment, site, { value, scenario });
    const isUsed = candidate.statements.some((statement) => used.some((span) => sameSpan(span, writtenAt(statement))));
    return isTrustPolicy(candidate) && !isUsed;
  });
  return other ? undefined : only?.[0];
}
