import type { RenderedPolicy } from "../aws/render.ts";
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
