import type { Policy } from "../../aws/policy.ts";
import { type SourceLine, sourceLineOf } from "../../aws/render.ts";
import { isAboutElements } from "../../hcl/loops.ts";
import type { Scenario } from "../../values/scenario.ts";
import type { MappingValue, Value } from "../../values/value.ts";
import { branchesOf, isChoice, isOmitted, type Variant } from "../../values/variants.ts";
import { comparableJson, comparableText } from "./comparable.ts";
import { type Permission, permissionAt } from "./holding.ts";

/** Past this many ways for one statement to turn out, its other choices count as all that they may be. */
const MAX_VARIANTS = 8;

/** Each statement of a policy in each way that it can turn out, and each part that cannot be read as one. */
export function permissionsIn(policy: Policy): Permission[] {
  const { kind, site, document, received, statements } = policy;
  const permission = ({ value, scenario }: Variant): Permission =>
    permissionAt({ ...site, scenario }, { kind, statement: comparableJson(value), lines: linesIn(value) });
  if (document?.kind !== "mapping" || document.sensitive)
    return [permission({ value: received, scenario: policy.scenario })];

  const listed = policy.element("Statement");
  const unread = listed.items().filter(({ value }) => value.kind !== "mapping" && value.kind !== "null");
  const { value: list } = listed;
  const rest = list?.kind === "unknown" && !listed.isClosed ? [{ value: restOf(list), scenario: policy.scenario }] : [];
  return [...statements.flatMap(({ value, scenario }) => outcomesOf(value, scenario)), ...unread, ...rest].map(
    permission,
  );
}

/** The members of a list beyond those that are known. */
export function restOf(list: Value): Value {
  return list.kind === "unknown"
    ? { ...list, alternatives: undefined, partial: { kind: "sequence", items: [] } }
    : list;
}

/** The rules leave a test of an unknown open. Here each branch is wanted, under its test. */
function outcomesOf(statement: MappingValue, start: Scenario): Variant[] {
  let variants = [{ value: statement, scenario: start }];
  for (const [key, entry] of statement.entries) {
    if (!isChoice(entry)) continue;
    const next = variants.flatMap(({ value, scenario }) =>
      [...branchesOf(entry, scenario)].filter(hasElements).map((branch) => {
        const entries = new Map(value.entries).set(key, branch.value);
        if (isOmitted(branch.value)) entries.delete(key);
        return { value: { ...value, entries }, scenario: branch.scenario };
      }),
    );
    if (next.length > 0 && next.length <= MAX_VARIANTS) variants = next;
  }
  return variants;
}

function hasElements({ scenario }: Variant): boolean {
  return scenario.guards.every((guard) => guard.holds || !isAboutElements(guard));
}

/** Where each string is first written. */
function linesIn(statement: Value): Map<string, SourceLine> {
  const lines = new Map<string, SourceLine>();
  const visit = (value: Value): void => {
    if (value.kind === "sequence") value.items.forEach(visit);
    else if (value.kind === "mapping") value.entries.forEach(visit);
    else if (isChoice(value)) for (const branch of value.alternatives) visit(branch.value);
    else if (value.kind === "unknown" && value.partial?.kind === "sequence") value.partial.items.forEach(visit);
    else {
      const text = comparableText(value);
      if (!lines.has(text)) lines.set(text, sourceLineOf(value));
    }
  };
  visit(statement);
  return lines;
}
