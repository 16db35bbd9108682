import { findService } from "../../../aws/catalogue/services.ts";
import type { Element, StringItem } from "../../../aws/element.ts";
import type { PolicyKind } from "../../../aws/kinds.ts";
import type { Statement } from "../../../aws/statement.ts";
import { code, listed } from "../../../values/prose.ts";

/** An action, or a pattern of actions, that has the right form. */
export interface WrittenAction {
  readonly element: Element;
  readonly item: StringItem;
  readonly prefix: string;
  readonly name: string;
}

export const ACTION = /^([a-z\d-]+):([\w*?-]+)$/i;

/** Describes a fix that puts these actions into `Action` or `NotAction`. */
export function describeWriting(actions: readonly string[], { name }: Element): string {
  return `Write ${listed(actions.map(code))}, which the statement then ${name === "Action" ? "applies to" : "leaves out"}.`;
}

/** The well-formed actions that pass `isWanted`, but for sensitive ones, since a suggestion would give them away. */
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

/** The prefixes of the actions that each kind of resource policy governs. */
export const SCOPES: Partial<Record<PolicyKind, RegExp>> = {
  s3: /^s3/i,
  sns: /^sns$/i,
  sqs: /^sqs$/i,
  kms: /^kms$/i,
  ecr: /^ecr/i,
  "secrets-manager": /^secretsmanager$/i,
};

export function isOfAnotherService(prefix: string, kind: PolicyKind): boolean {
  return findService(prefix) !== undefined && !SCOPES[kind]?.test(prefix);
}
