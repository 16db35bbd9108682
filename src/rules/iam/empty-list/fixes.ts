import type { Policy } from "../../../aws/policy.ts";
import type { Site } from "../../../aws/sites.ts";
import type { Statement } from "../../../aws/statement.ts";
import { asCall, dataPathTo } from "../../../edits/data-tree.ts";
import { addEntry, type Draft, type Edits, replaceItem } from "../../../edits/index.ts";
import { OMITTED } from "../../../edits/lists.ts";
import { asReference } from "../../../hcl/walk.ts";
import { replace } from "../../../source/edit.ts";
import { textOf } from "../../../source/span.ts";
import { membersOf, notationOf, spanOf } from "../../../values/origin.ts";
import type { Guard, Scenario } from "../../../values/scenario.ts";
import type { Value } from "../../../values/value.ts";
import { type Fix, safe, unsafe } from "../../rule.ts";
import { parseExpressionAt } from "../shared/fixes/hcl-expressions.ts";

/** Each condition needs another copy of the statement or policy. */
const MAX_CONDITIONS = 3;

export function withoutStatement(statement: Statement, key: string): Fix[] {
  const { policy, item, scenario, container } = statement;
  // With no exceptions a denial is meant for everything, so it must not go.
  if (statement.effect === "Deny" && key.startsWith("Not")) return [];
  if (policy.site.resource.language === "terraform")
    return [
      unsafe(
        "Leave the statement out when the list is empty, if that is no oversight.",
        asDynamicBlock(statement, key),
      ),
    ];
  const edits = unless(scenario.guards.slice(item.scenario.guards.length), container, item.value);
  return [safe("Leave the statement out when it has nothing to list.", edits), ...withoutPolicy(policy, scenario)];
}

export function withoutPolicy(policy: Policy, emptying: Scenario): Fix[] {
  const { site, scenario, statements } = policy;
  const isAllGone =
    statements.every((statement) => statement.item === statements[0]?.item) ||
    !statements.some((statement) => emptying.assuming(statement.scenario.guards));
  if (site.resource.language !== "cloudformation" || !isAllGone) return [];
  const deciding = emptying.guards.slice(scenario.guards.length);
  const path = dataPathTo(site.span);
  const list = path.findLast(
    ({ kind, origin }, index) => kind === "sequence" && origin.span.start < site.span.start && !asCall(path[index - 1]),
  );
  const entry = list && path[path.indexOf(list) + 1];
  const edits = list && entry ? unless(deciding, list, entry) : withCondition(deciding, site);
  return [unsafe("Leave the policy out when it has nothing to list.", edits)];
}

/** Keeps an item of a list except where all the guards hold. */
function unless(guards: readonly Guard[], list: Value, item: Value): Edits {
  if (guards.length === 0 || guards.length > MAX_CONDITIONS || !guards.every(isNamed)) return undefined;
  const draft = guards.reduceRight((inner: Draft, { condition, holds }): Draft => {
    const branches = holds ? [inner, { copy: item }] : [{ copy: item }, inner];
    return { entries: [["Fn::If", [condition, ...branches]]] };
  }, OMITTED);
  return replaceItem(list, item, [draft]);
}

function isNamed({ condition }: Guard): boolean {
  return /^\w+$/.test(condition);
}

/** Adds a `Condition` to a resource that is only the policy. */
function withCondition([guard, ...others]: readonly Guard[], { resource, span }: Site): Edits {
  const [, , body] = resource.language === "cloudformation" ? dataPathTo(span) : [];
  const isFree = body?.kind === "mapping" && !body.entries.has("Condition") && resource.type.endsWith("Policy");
  return isFree && guard && !guard.holds && others.length === 0 && isNamed(guard)
    ? addEntry(body, "Condition", guard.condition, "Properties")
    : undefined;
}

function asDynamicBlock({ value }: Statement, key: string): Edits {
  const block = spanOf(value);
  const written = membersOf(value).find((member) => member.key === key)?.valueSpan;
  const list = written && parseExpressionAt(written);
  const [, body] = /^statement\s*\{[ \t]*\r?\n([^]*)\}$/.exec(textOf(block)) ?? [];
  if (notationOf(value) !== "policy-block" || !list || !asReference(list) || !body || body.includes("<<"))
    return undefined;
  const indent = block.file.indentAt(block.start);
  const content = body.trimEnd().replace(/^(?=[ \t]*\S)/gm, "  ");
  const lines = [
    'dynamic "statement" {',
    `  for_each = length(${textOf(list)}) > 0 ? [1] : []\n`,
    `  content {\n${content}`,
    "  }",
    "}",
  ];
  return [replace(block, lines.join(`\n${indent}`))];
}
