import { KINDS } from "../aws/kinds.ts";
import type { GrantChange, PermissionChange } from "../aws/permissions.ts";
import type { RenderedPolicy } from "../aws/render.ts";
import { code, listed } from "../values/prose.ts";
import { inert, type Terminal } from "./terminal.ts";

export function policyText(
  { address, kind, attachedTo, scenario, file, line, document }: RenderedPolicy,
  { colors, pathOf }: Terminal,
): string {
  const lines = [
    `${colors.bold(inert(address))} ${colors.dim(inert(`${pathOf(file)}:${line}`))}`,
    inert(`Kind: ${kind}${address.startsWith(attachedTo) ? "" : `, on ${attachedTo}`}`),
    ...(scenario.length > 0 ? [inert(`Scenario: ${scenario.join(", ")}`)] : []),
    ...(typeof document === "string" ? document : JSON.stringify(document, undefined, 2)).split(/\r?\n/).map(inert),
  ];
  return `${lines.join("\n")}\n`;
}

const VERBS = {
  added: { Allow: "now allows", Deny: "now denies" },
  removed: { Allow: "no longer allows", Deny: "no longer denies" },
};
const MOST_NAMED = 20;

/** One sentence of prose: "The managed policy `aws_iam_policy.ci` now allows `s3:GetObject` on `*`." */
export function describeChange(change: PermissionChange): string {
  const { kind, attachedTo, deployment, scenarios } = change;
  const holder = `The ${KINDS[kind].name} of ${code(attachedTo)}${deployment === "." ? "" : ` in ${code(deployment)}`}`;
  const when =
    scenarios.length > 0
      ? ` Scenario: ${listed(
          scenarios.map((choices) => code(choices.join(", "))),
          "or",
        )}.`
      : "";
  return `${holder} ${change.change === "unknown" ? "changed in a part that cannot be evaluated" : describeGrant(change)}.${when}`;
}

function describeGrant({ change, effect, principals, actions, apartFrom, resources, conditions }: GrantChange): string {
  const phrase = (lead: string, items: readonly string[]): string[] =>
    items.length > 0 ? [lead + listed(items.map(code), "and", MOST_NAMED)] : [];
  return [
    VERBS[change][effect === "Deny" ? "Deny" : "Allow"],
    ...phrase("", actions),
    ...phrase("apart from ", apartFrom),
    ...phrase("to ", principals),
    ...phrase("on ", resources),
    ...phrase("if ", conditions),
  ].join(" ");
}

export function changeText(change: PermissionChange, { colors, pathOf }: Terminal): string {
  const widens = change.change !== "unknown" && (change.change === "added") === (change.effect !== "Deny");
  const sign = change.change === "unknown" ? colors.yellow("?") : widens ? colors.green("+") : colors.red("-");
  return `${sign} ${inert(describeChange(change))} ${colors.dim(inert(`${pathOf(change.file)}:${change.line}`))}\n`;
}

export const UNCOMPARED = "its policies are not compared, since one side of the change could not be evaluated";
