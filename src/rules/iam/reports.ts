import type { Site } from "../../aws/sites.ts";
import type { Element } from "../../aws/element.ts";
import type { Fact } from "../../aws/kinds.ts";
import type { Policy } from "../../aws/policy.ts";
import { display } from "../../values/display.ts";
import { HOLE } from "../../values/strings.ts";
import type { Value } from "../../values/value.ts";
import type { Variant } from "../../values/variants.ts";
import { code } from "../../values/prose.ts";
import type { Report, Severity } from "../rule.ts";

/** What the reports of the policy rules have in common. */

/** Places a report at a value, in the scenario in which the policy has it. */
export function atValue({ value, scenario }: Variant): Pick<Report, "at" | "about" | "scenario"> {
  return { at: value, about: display(value), scenario };
}

/** Places a report at an element's name. */
export function atKey(element: Element): Pick<Report, "at" | "about" | "scenario" | "proof"> {
  return { at: element.keySpan, about: element.name, scenario: element.scenario, proof: element.owner };
}

/** Narrows a report on a whole deployment to one property of it. */
export function within({ address, span }: Site): Pick<Report, "address" | "usedAt"> {
  return { address, usedAt: span };
}

export function refusal(policy: Policy): string {
  return `AWS will refuse this ${policy.facts.name}.`;
}

/** A noun after "a" or "an". */
export function withArticle(name: string, article: "a" | "A" = "a"): string {
  return `${article}${/^[aeio]/i.test(name) ? "n" : ""} ${name}`;
}

export function severityOf({ certainty }: Fact<unknown>): Severity {
  return certainty === "documented" ? "error" : "warning";
}

/** A piece of a value, or a key of it, as a code span, unless the value is sensitive. */
export function excerpt(text: string, from: Value): string {
  return code(from.sensitive ? "(sensitive)" : text.replaceAll(HOLE, "…"));
}

export function nameOf(element: Element): string {
  const { key, name, owner } = element;
  return excerpt(key ? display(key).replace(/^"(.*)"$/s, "$1") : name, owner);
}
