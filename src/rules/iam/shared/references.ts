import { Element } from "../../../aws/element.ts";
import { policiesOf, type Policy } from "../../../aws/policy.ts";
import type { AwsDeployment, Slot } from "../../../aws/sites.ts";
import type { Statement } from "../../../aws/statement.ts";
import { resourceNamedBy } from "../../../resources/references.ts";
import type { Resource } from "../../../resources/resource.ts";
import { groupBy } from "../../../source/group.ts";
import { memoizeWeakly } from "../../../source/lazy.ts";
import type { Span } from "../../../source/span.ts";
import { spanOf } from "../../../values/origin.ts";
import type { Scenario } from "../../../values/scenario.ts";
import type { Value } from "../../../values/value.ts";

/** Each value that a property may have or list. */
export function valuesIn(value: Value, scenario: Scenario): ReturnType<Element["items"]> {
  return new Element("", value, value, scenario).items();
}

const slotsByResource = memoizeWeakly(({ slots }: AwsDeployment) =>
  groupBy(slots, ({ value }) => [resourceNamedBy(value)]),
);

export function slotsNaming(deployment: AwsDeployment, resource: Resource): readonly Slot[] {
  return slotsByResource(deployment).get(resource) ?? [];
}

export function statementSpan(statement: Statement): Span {
  return spanOf(statement.value);
}

export function spanKey({ file, start }: Span): string {
  return `${start} ${file.path}`;
}

const policiesByStatement = memoizeWeakly((deployment: AwsDeployment) =>
  groupBy(policiesOf(deployment), ({ statements }) => [...new Set(statements.map(statementSpan).map(spanKey))]),
);

/** The policies of other declarations that have a statement of this one, and so would change with it. */
export function sharersOf(policy: Policy): Policy[] {
  const index = policiesByStatement(policy.deployment);
  const sharers = new Set(policy.statements.flatMap((statement) => index.get(spanKey(statementSpan(statement))) ?? []));
  return [...sharers].filter(({ site }) => spanKey(site.span) !== spanKey(policy.site.span));
}
