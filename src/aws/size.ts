import type { MappingValue, Part, Value } from "../values/value.ts";
import { shapeOf, splitArn } from "./arn.ts";
import { knownItemsOf } from "./contents.ts";

/** The lengths of `aws`, `us-east-1` and their like. */
const SHORTEST: Readonly<Record<string, number>> = { "account-id": 12, region: 9, partition: 3, "dns-suffix": 13 };

const SHORTEST_ARN = "arn:aws:s3:::abc".length;

/** The fewest characters that text can have once its holes are filled. */
export function shortestText(parts: readonly Part[], countsWhitespace: boolean): number {
  let [text, inHoles] = ["", 0];
  for (const part of parts) {
    if ("hole" in part) inHoles += shortestHole(part);
    else text += part.text;
  }
  return inHoles + (countsWhitespace ? text : text.replace(/\s+/g, "")).length;
}

function shortestHole(part: Extract<Part, { hole: unknown }>): number {
  const { meaning } = part.hole;
  if (!meaning) return 0;
  const named = "resource" in meaning ? meaning.resource?.physicalName() : undefined;
  const name =
    named?.kind === "string" ? named.parts.reduce((sum, each) => sum + ("text" in each ? each.text.length : 0), 0) : 0;
  if (meaning.is === "name") return Math.max(name, 1);
  if (meaning.is !== "arn") return SHORTEST[meaning.is] ?? 1;
  const arn = splitArn(shapeOf([part]));
  if (!arn) return SHORTEST_ARN;
  const fields = ["arn", "aws", arn.service, arn.region && "us-east-1", arn.account && "123456789012"];
  return fields.join(":").length + arn.resource.length + Math.max(name, 1);
}

/** The fewest characters that a value can have as JSON. White space can count only inside its strings. */
export function shortestJson(value: Value, countsWhitespace = false): number {
  if (value.kind === "string") return 2 + shortestText(value.parts, countsWhitespace);
  const members = value.kind === "mapping" ? value.entries : knownItemsOf(value);
  if (members) return shortestCollection(members, countsWhitespace);
  if (value.kind === "unknown") return value.meaning ? 2 + shortestHole({ hole: value }) : 0;
  return "value" in value ? String(value.value).length : 0;
}

function shortestCollection(members: MappingValue["entries"] | readonly Value[], countsWhitespace: boolean): number {
  let size = 1;
  members.forEach((member: Value, key: string | number) => {
    const own = shortestJson(member, countsWhitespace) + (typeof key === "string" ? key.length + 3 : 0);
    if (own > 0) size += own + 1;
  });
  return Math.max(size, 2);
}
