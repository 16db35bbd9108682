import { knownItemsOf } from "../../../aws/contents.ts";
import type { Item } from "../../../aws/element.ts";
import { asCall, nodeAt } from "../../../edits/data-tree.ts";
import { type Draft, type Edits, replaceItem, replaceValue } from "../../../edits/index.ts";
import { OMITTED } from "../../../edits/lists.ts";
import { wrap } from "../../../source/edit.ts";
import { membersOf, notationOf, spanOf } from "../../../values/origin.ts";
import { knownText } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";
import { type Fix, safe, unsafe } from "../../rule.ts";
import { copyOf } from "../shared/fixes/elements.ts";
import { asEncodedList, unwrap } from "../shared/fixes/hcl-expressions.ts";
import { allMembers, choiceBehind, memberFor } from "../shared/syntax.ts";

const FLATTEN = "Make it one flat list.";

export function flatteningsInTerraform({ value, container }: Item): Fix[] {
  const list = spanOf(container);
  const [only, ...others] = membersOf(container);
  const notation = notationOf(container);
  const isHcl = notation === "hcl" || (notation === undefined && /\.(?:tf|hcl)$/.test(list.file.path));

  return [
    only && others.length === 0 && notation !== "yaml" ? unwrap(list, only.valueSpan) : undefined,
    spliced(container, value),
    isHcl ? wrap(list, "flatten(", ")") : asEncodedList(container, value),
  ].map((edits) => safe(FLATTEN, edits));
}

export function flatteningsInTemplate({ value, container }: Item): Fix[] {
  const list = nodeAt(spanOf(container));
  const written = memberFor(container, value)?.valueSpan;
  const item = written && nodeAt(written);
  if (list?.kind !== "sequence" || !item) return [safe(FLATTEN, spliced(container, value))];
  return [
    safe(FLATTEN, list.items.length === 1 ? replaceValue(list, { copy: item }) : undefined),
    safe(FLATTEN, replaceItem(list, item, flatItems(item))),
    unsafe(
      "Join the items and split them again. None may have a comma, and the inner list may not be empty.",
      rejoined(container),
    ),
  ];
}

/** An inner list that is written in place gives its items to the outer one. */
function spliced(outer: Value, inner: Value): Edits {
  const items = memberFor(outer, inner)?.valueSpan.start === spanOf(inner).start ? allMembers(inner) : undefined;
  return (
    items &&
    replaceItem(
      outer,
      inner,
      items.map(([, item]) => copyOf(item)),
    )
  );
}

/** What a node of a template adds to a list, item by item, each under the conditions that it was under. */
function flatItems(node: Value): Draft[] {
  if (node.kind === "sequence") return node.items.flatMap(flatItems);
  const [name, argument] = asCall(node) ?? [];
  if (name === "Ref" && knownText(argument) === "AWS::NoValue") return [];
  const [condition, ...branches] = name === "Fn::If" && argument?.kind === "sequence" ? argument.items : [];
  if (!condition) return [{ copy: node }];
  const [whenTrue = [], whenFalse = []] = branches.map(flatItems);
  return Array.from({ length: Math.max(whenTrue.length, whenFalse.length) }, (_, index) => ({
    entries: [["Fn::If", [{ copy: condition }, whenTrue[index] ?? OMITTED, whenFalse[index] ?? OMITTED]]],
  }));
}

/** The only way that CloudFormation has to put two lists together. */
function rejoined(container: Value): Edits {
  const call = (name: string, list: Draft): Draft => ({ entries: [[name, [",", list]]] });
  const items = allMembers(container)?.map(([, item]) => item);
  if (!items || items.some((item) => item.kind === "mapping" || choiceBehind(item))) return undefined;
  const pieces = items.map((copy) => (knownItemsOf(copy) ? call("Fn::Join", { copy }) : { copy }));
  return replaceValue(container, call("Fn::Split", call("Fn::Join", pieces)));
}
