import { type Json, textOfValue, toJson } from "../../aws/render.ts";
import { Digester } from "../../resources/digest.ts";
import { resourceNamedBy } from "../../resources/references.ts";
import { lazyModule } from "../../source/lazy.ts";
import { SENSITIVE } from "../../values/display.ts";
import { partsOf } from "../../values/strings.ts";
import { type Part, sequenceValue, stringValue, type UnknownValue, type Value } from "../../values/value.ts";
import { isChoice, isOmitted } from "../../values/variants.ts";

const crypto = lazyModule<typeof import("node:crypto")>("node:crypto");

const BUCKET_ARN = "arn:aws:s3:::";
/** What these are everywhere but in China and GovCloud, so that to write one out changes nothing. */
const USUAL = { partition: "aws", "dns-suffix": "amazonaws.com" };
const FINGERPRINT = / #[\da-f]{12}(?=\))/g;

/** A value as JSON in which two ways to write one thing are the same, and two secrets are not. */
export function comparableJson(value: Value): Json {
  return toJson(comparable(value));
}

export function comparableText(value: Value): string {
  return textOfValue(comparable(value));
}

/** Nothing may be printed with them, since a short secret could be guessed from one. */
export function withoutFingerprints(text: string): string {
  return text.replace(FINGERPRINT, "");
}

function comparable(value: Value): Value {
  const { origin } = value;
  if (value.sensitive) {
    const fingerprint = crypto().createHash("sha256").update(new Digester().of(value).text).digest("hex").slice(0, 12);
    return stringValue(SENSITIVE.replace(")", ` #${fingerprint})`), origin);
  }
  switch (value.kind) {
    case "string":
      return stringValue(comparableParts(value.parts), origin);
    case "sequence":
      return { ...value, items: value.items.filter((item) => !isOmitted(item)).map(comparable) };
    case "mapping":
      return { ...value, entries: new Map(Array.from(value.entries, ([key, entry]) => [key, comparable(entry)])) };
    case "unknown":
      return comparableUnknown(value);
    default:
      return value;
  }
}

/** A choice within an element counts as all that it may be. */
function comparableUnknown(value: UnknownValue): Value {
  const { partial, origin } = value;
  if (isChoice(value)) {
    const branches = value.alternatives.map((branch) => branch.value).filter((branch) => !isOmitted(branch));
    const all = branches.map(comparable);
    return (all.length === 1 ? all[0] : undefined) ?? sequenceValue(all, origin);
  }
  if (!partial) return stringValue(comparableParts([{ hole: value }]), origin);
  if (partial.kind === "mapping") {
    const entries = partial.entries.map(([key, entry]) => [comparable(key), comparable(entry)] as const);
    return { ...value, partial: { ...partial, entries } };
  }
  const items = partial.items.map(comparable);
  return partial.isTypical ? sequenceValue(items, origin) : { ...value, partial: { ...partial, items } };
}

function comparableParts(parts: readonly Part[]): Part[] {
  return parts.flatMap((part, index): readonly Part[] => {
    const [before, after] = [parts[index - 1], parts[index + 1]];
    if (after && arnMadeOf(part, after) !== undefined) return [];
    const arn = before && arnMadeOf(before, part);
    if (arn !== undefined) return [{ text: `<${arn}>` }];

    const meaning = "hole" in part ? part.hole.meaning : undefined;
    if (!("hole" in part) || !meaning) return [part];
    if (meaning.is === "partition" || meaning.is === "dns-suffix") return [{ text: USUAL[meaning.is] }];
    const resource = resourceNamedBy(part.hole);
    const name = resource?.kind === "AWS::S3::Bucket" ? resource.physicalName() : undefined;
    const spelt = name && !name.sensitive && name.kind === "string" ? partsOf(name) : undefined;
    if (!spelt) return [part];
    return meaning.is === "arn" ? [{ text: BUCKET_ARN }, ...comparableParts(spelt)] : comparableParts(spelt);
  });
}

/** The attribute that `arn:aws:s3:::` and the generated name of a bucket spell out. */
function arnMadeOf(start: Part, name: Part): string | undefined {
  const bucket =
    "text" in start && start.text === BUCKET_ARN && "hole" in name ? resourceNamedBy(name.hole) : undefined;
  const attribute = bucket?.physicalName() ? undefined : bucket?.attributeFor?.("arn");
  return bucket && attribute && `${bucket.address.text}.${attribute}`;
}
