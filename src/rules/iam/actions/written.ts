import type { Element, StringItem } from "../../../aws/element.ts";
import type { Statement } from "../../../aws/statement.ts";
import { sliceParts } from "../../../values/strings.ts";
import { code, listed } from "../../../values/prose.ts";
import type { Report } from "../../rule.ts";
import { atValue } from "../reports.ts";

/** An action, or a pattern of actions, that has the right form. */
export interface WrittenAction {
  readonly element: Element;
  readonly item: StringItem;
  readonly prefix: string;
  readonly name: string;
}

export const ACTION = /^([a-z\d-]+):([\w*?-]+)$/i;

/** Describes a fix that puts these actions into `Action` or `NotAction`. */
export function writing(actions: readonly string[], { name }: Element): string {
  return `Write ${listed(actions.map(code))}, which the statement then ${name === "Action" ? "applies to" : "leaves out"}.`;
}

/** Those that `isWanted`. Sensitive ones are left out, since a suggestion would give them away. */
export function actionsOf(statement: Statement, isWanted: (text: string) => unknown = () => true): WrittenAction[] {
  const actions: WrittenAction[] = [];
  for (const element of statement.either("Action"))
    for (const item of element.strings()) {
      if (item.value.sensitive || !ACTION.test(item.text) || !isWanted(item.text)) continue;
      const [prefix = "", name = ""] = item.text.split(":");
      actions.push({ element, item, prefix, name });
    }
  return actions;
}

/** Places a report where the string's character at `offset` is written, which may be far from the rest of it. */
export function atCharacter(item: StringItem, offset: number): Pick<Report, "at" | "about" | "scenario" | "proof"> {
  const character = sliceParts(item.parts, offset)[0];
  const span = character?.site && "text" in character ? character.span : undefined;
  return span ? { ...atValue(item), at: span, proof: item.value } : atValue(item);
}
