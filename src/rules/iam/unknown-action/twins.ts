import { camelWordsOf } from "../../../aws/catalogue/spelling.ts";
import { isCovered, type Unlisted, whyUnlisted } from "../../../aws/catalogue/unlisted.ts";
import type { StringItem } from "../../../aws/element.ts";
import type { Statement } from "../../../aws/statement.ts";
import { matchesWildcard } from "../../../aws/wildcard.ts";
import { areSame } from "../../../values/sameness.ts";
import type { WrittenAction } from "../shared/actions.ts";

/** The actions that are listed wherever this one is: in its own list, and in statements that reach at least as far. */
export function actionsBeside({ element, item }: WrittenAction, statement: Statement): string[] {
  const wider =
    element.name === "Action" ? othersLike(statement).filter((other) => reachesAsFar(other, statement)) : [];
  return [element, ...wider.map((other) => other.element("Action"))]
    .flatMap((list) => list.knownStrings())
    .filter(({ scenario }) => item.scenario.assuming(scenario.guards) === item.scenario)
    .map(({ text }) => text);
}

/** The actions of the policy's other statements that have the same effect, whatever they apply to. */
export function actionsElsewhere(statement: Statement): string[] {
  return othersLike(statement)
    .flatMap((other) => other.element("Action").knownStrings())
    .map(({ text }) => text);
}

function othersLike({ policy, item, effect }: Statement): Statement[] {
  return policy.statements.filter((other) => other.item !== item && other.effect === effect);
}

function reachesAsFar(other: Statement, statement: Statement): boolean {
  const namesPrincipals = [other, statement].some((each) => each.either("Principal").length > 0);
  if (namesPrincipals || !other.element("Condition").isAbsent) return false;
  const [theirs, ours] = [other.element("Resource"), statement.element("Resource")];
  const patterns = theirs.knownStrings().map(({ text }) => text);
  if (patterns.includes("*")) return true;
  const isReached = ({ text, value }: StringItem): boolean =>
    theirs.strings().some((each) => areSame(each.value, value)) || patterns.some((each) => matchesWildcard(each, text));
  const resources = ours.strings();
  return (
    ours.isClosed && resources.length > 0 && resources.length === ours.items().length && resources.every(isReached)
  );
}

/** Whether the policy has the real action that one which is not in the catalogue stands for, or would if it were there. */
export function hasTwin(
  { item, prefix, name }: WrittenAction,
  { suggestions }: Unlisted,
  listed: readonly string[],
): boolean {
  const real = listed.filter((action) => action !== item.text && (action === "*" || !whyUnlisted(action)));
  const [service, words] = [`${prefix.toLowerCase()}:`, camelWordsOf(name)];
  // `ecr:DeleteImage` is short for `ecr:BatchDeleteImage`, and `kms:Describe` for `kms:DescribeKey`.
  const isFullName = (action: string): boolean =>
    action.toLowerCase().startsWith(service) &&
    words.every((word) => camelWordsOf(action.slice(service.length)).includes(word));
  // Most services have one action that tags every kind of resource.
  const tagging = item.text.replace(/:((?:un)?tag)\w+$/i, ":$1Resource");
  return (
    [item.text, tagging, ...suggestions].some((action) => isCovered(action, real)) ||
    (words.length > 0 && real.some(isFullName))
  );
}
