import type { Element, StringItem } from "../../../aws/element.ts";
import type { Statement } from "../../../aws/statement.ts";
import { memoizeWeakly } from "../../../source/lazy.ts";

/** A string that stands where a policy takes an ARN. */
export interface ArnPlace {
  readonly item: StringItem;
  readonly role: "resource" | "principal" | "condition";
}

export const arnPlacesIn = memoizeWeakly((statement: Statement): readonly ArnPlace[] => {
  const places: ArnPlace[] = [];
  const add = (element: Element, role: ArnPlace["role"]): void => {
    for (const item of element.strings()) places.push({ item, role });
  };
  // An element that the policy may not have at all is another rule's concern.
  const { resource, principal } = statement.policy.facts;
  if (resource?.is !== "forbidden") for (const element of statement.either("Resource")) add(element, "resource");
  if (principal?.is !== "forbidden")
    for (const type of statement.principals().concat(statement.principals("NotPrincipal")))
      if (type.name === "AWS" || type.name === "Federated") add(type, "principal");
  for (const { operator, key, parsed } of statement.conditions())
    if (parsed?.family === "Arn" || (/^aws:(?:Source|Principal)Arn$/i.test(key.name) && operator.name !== "Null"))
      add(key, "condition");
  return places;
});
