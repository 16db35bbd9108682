import type { StringItem } from "../../../aws/element.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { RoleUse } from "../../../aws/sites.ts";
import { addItem, allOf, type Edits, replaceValue, replaceWithList } from "../../../edits/index.ts";
import { replace } from "../../../source/edit.ts";
import { code, listed, shown } from "../../../values/prose.ts";
import { type Fix, unsafe } from "../../rule.ts";
import { insertAfterBlock, newTrustPolicy, policyArgumentAt } from "../shared/fixes/hcl-blocks.ts";
import { allowStatements, servicesFor, trustStatement } from "../shared/trust.ts";

export function trustInPlace(
  policy: Policy,
  trusted: readonly StringItem[],
  refused: readonly RoleUse[],
  isInUse: boolean,
): Fix[] {
  const wanted = servicesFor(refused);
  const names = listed(wanted.map(code));
  const [only, other] = trusted;
  const [service, another] = wanted;
  // A condition was written for the service that is there.
  const isPlain = allowStatements(policy).every((statement) => statement.element("Condition").isAbsent);
  const instead: Fix[] =
    only && !other && service !== undefined && another === undefined && !isInUse && isPlain
      ? [
          unsafe(
            `Trust ${names} instead of ${shown(only.value)}, which nothing here gives the role to.`,
            replaceValue(only.value, service),
          ),
        ]
      : [];
  return [...instead, unsafe(`Trust ${names} as well.`, added(policy, trusted, wanted))];
}

/** Lists the services beside the trusted ones, or in a new statement if those have a condition. */
function added(policy: Policy, trusted: readonly StringItem[], services: readonly string[]): Edits {
  const statements = allowStatements(policy);
  const last = trusted.at(-1);
  if (last && statements.every((statement) => statement.element("Condition").isAbsent)) {
    if (last.container.kind === "sequence")
      return allOf(...services.map((service) => addItem(last.container, service)));
    return replaceWithList(last.container, last.value, [{ copy: last.value }, ...services]);
  }
  return statements[0] && addItem(statements[0].container, trustStatement(services));
}

/** A document that other roles have too is right for them, so this role gets one of its own. */
export function ownTrustPolicy(policy: Policy, uses: readonly RoleUse[]): Fix {
  const services = servicesFor(uses);
  const policyArgument = policyArgumentAt(policy.site);
  const trust = policyArgument && newTrustPolicy(policyArgument, services, policy);
  const edits =
    trust &&
    allOf([
      replace(policyArgument.expression, trust.expression),
      insertAfterBlock(policyArgument.owner.block, ...trust.blocks),
    ]);
  return unsafe(`Give the role a trust policy of its own, for ${listed(services.map(code))} only.`, edits);
}
