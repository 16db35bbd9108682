import { type Json, sourceLineOf } from "../../aws/render.ts";
import type { Link } from "../../aws/sites.ts";
import { comparableText } from "./comparable.ts";
import type { Holding } from "./holding.ts";

export function openTo(action: string): Json {
  return { Effect: "Allow", Principal: "*", Action: action };
}

/** A Lambda permission or a KMS grant, as the statement that it adds to its target's policy. */
export function statementMadeOf(grantee: Link, links: readonly Link[]): Pick<Holding, "kind" | "statement" | "lines"> {
  const who = comparableText(grantee.value);
  const isService = /\.amazonaws\.com(?:\.cn)?$/.test(who);
  // A grant names its operations without their service.
  const service = grantee.resource.type.includes("kms") ? "kms:" : "";
  const actions = links
    .filter(({ relation }) => relation === "action")
    .map(({ value }) => service + comparableText(value));
  const keys = keysIn(links).map(({ relation, value }): [string, Json] => [relation, comparableText(value)]);
  const statement = {
    Effect: "Allow",
    Principal: { [isService ? "Service" : "AWS"]: who },
    // An event bus takes no other action, and so lets it be left out.
    Action: actions.length > 0 ? actions : ["events:PutEvents"],
    Condition: { StringLike: Object.fromEntries(keys) },
  };
  const lines = new Map(links.map(({ value }) => [comparableText(value), sourceLineOf(value)]));
  return { kind: service ? "kms" : "resource", statement, lines };
}

function keysIn(links: readonly Link[]): Link[] {
  return links.filter(({ relation }) => relation.includes(":"));
}

/** The conditions that a resource puts on what it gives, as a `Grant` has them. */
export function conditionsIn(links: readonly Link[]): string[] {
  return keysIn(links).map(({ relation, value }) => `StringEquals ${relation} = ${comparableText(value)}`);
}
