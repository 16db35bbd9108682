import { decodedNumber } from "../decoded.ts";
import type { Origin } from "../origin.ts";
import { ANY, NUMBER } from "../type.ts";
import { boolValue, nullValue, stringValue, unseen, type Value } from "../value.ts";

export type YamlDialect = "yamldecode" | "cloudformation";

export interface Dialect {
  /** What a scalar without quotes is read as. Nothing if it is the string that it looks like. */
  resolve(text: string, origin: Origin): Value | undefined;
  /** Whether keys are resolved too, and then turned back into strings. */
  readonly resolvesKeys: boolean;
  /** Which entry stays when `<<` brings in a key that an earlier line has set. */
  readonly mergeWinner: "merged" | "present";
  /** The key of the one-entry mapping that each tag is short for. Without this, a custom tag is an error. */
  readonly longForms?: ReadonlyMap<string, string>;
}

const NULL = /^(?:~|null|Null|NULL|)$/;
const TRUE = /^(?:true|True|TRUE|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^(?:false|False|FALSE|no|No|NO|off|Off|OFF)$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

function resolveWord(text: string, origin: Origin): Value | undefined {
  if (text.length > 5) return undefined;
  if (NULL.test(text)) return nullValue(ANY, origin);
  if (TRUE.test(text) || FALSE.test(text)) return boolValue(TRUE.test(text), origin);
  return NOT_FINITE.test(text) ? unseen(NUMBER, "number that is not finite", origin) : undefined;
}

const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt ])(\d\d?):(\d\d?):(\d\d?)(?:\.\d+)?(Z|[-+]\d\d:\d\d)?)?$/;

/** A date or a time as `yamldecode` rewrites it. A time needs a zone after a `T`, and may have none after a space. */
function normalTimestamp(text: string): string | undefined {
  const match = TIMESTAMP.exec(text);
  if (!match) return undefined;
  const [, year = "", month = "", day = "", separator = " ", hour = "0", minute = "0", second = "0", zone] = match;
  if ((separator === " ") !== (zone === undefined)) return undefined;
  const padded = (fields: string[], between: string): string => fields.map((n) => n.padStart(2, "0")).join(between);
  const local = `${padded([year, month, day], "-")}T${padded([hour, minute, second], ":")}`;
  const date = new Date(`${local}Z`);
  if (Number.isNaN(date.getTime()) || !date.toISOString().startsWith(local)) return undefined;
  return local + (zone ?? "Z").replace(/[-+]00:00/, "Z");
}

function resolveForTerraform(text: string, origin: Origin): Value | undefined {
  if (/^[yYnN]$/.test(text)) return boolValue(/y/i.test(text), origin);
  if (/^(?:0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) return decodedNumber(BigInt(text).toString(), origin);
  if (/^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/.test(text)) return decodedNumber(text, origin);
  const timestamp = normalTimestamp(text);
  return timestamp === undefined || timestamp === text ? resolveWord(text, origin) : stringValue(timestamp, origin);
}

/** YAML 1.1 without timestamps. What its readers disagree on stays text: `y`, `089`, `1e3`, `1:30`. */
function resolveForCloudFormation(text: string, origin: Origin): Value | undefined {
  if (!/^[-+.\d]/.test(text)) return resolveWord(text, origin);
  const integer = /^([-+]?)(0|[1-9][\d_]*|0_*[0-7][0-7_]*|0x[\da-fA-F][\da-fA-F_]*|0b[01][01_]*)$/.exec(text);
  if (integer) {
    const [, sign = "", digits = ""] = integer;
    return decodedNumber(sign + BigInt(digits.replaceAll("_", "").replace(/^0(?=\d)/, "0o")).toString(), origin);
  }
  if (/^[-+]?(?:\d+\.\d*|\.\d+)(?:[eE][-+]\d+)?$/.test(text)) return decodedNumber(text, origin);
  return resolveWord(text, origin);
}

const FUNCTIONS =
  "And Base64 Cidr Contains EachMemberEquals EachMemberIn Equals FindInMap GetAtt GetAZs If ImportValue Join Length Not Or RefAll Select Split Sub ToJsonString Transform ValueOf ValueOfAll";

const LONG_FORMS = new Map([
  ["!Ref", "Ref"],
  ["!Condition", "Condition"],
  ...FUNCTIONS.split(" ").map((name) => [`!${name}`, `Fn::${name}`] as const),
]);

export const DIALECTS: Record<YamlDialect, Dialect> = {
  yamldecode: { resolve: resolveForTerraform, resolvesKeys: true, mergeWinner: "merged" },
  cloudformation: {
    resolve: resolveForCloudFormation,
    resolvesKeys: false,
    mergeWinner: "present",
    longForms: LONG_FORMS,
  },
};
