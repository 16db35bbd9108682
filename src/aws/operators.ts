import { memoizeText } from "../source/lazy.ts";
import { suggestName } from "../values/spelling/suggest-name.ts";

const COMPARISONS = ["Equals", "NotEquals", "LessThan", "LessThanEquals", "GreaterThan", "GreaterThanEquals"];

const FAMILIES = {
  String: ["Equals", "NotEquals", "EqualsIgnoreCase", "NotEqualsIgnoreCase", "Like", "NotLike"].map(
    (t) => `String${t}`,
  ),
  Numeric: COMPARISONS.map((test) => `Numeric${test}`),
  Date: COMPARISONS.map((test) => `Date${test}`),
  Bool: ["Bool"],
  Binary: ["BinaryEquals", "BinaryNotEquals"],
  IpAddress: ["IpAddress", "NotIpAddress"],
  Arn: ["ArnEquals", "ArnNotEquals", "ArnLike", "ArnNotLike"],
  Null: ["Null"],
};

export type OperatorFamily = keyof typeof FAMILIES;

const QUALIFIERS = ["ForAllValues", "ForAnyValue"];

/** A condition operator: `ForAnyValue:StringLikeIfExists` has the test `StringLike`. */
export interface Operator {
  readonly qualifier: string | undefined;
  readonly test: string;
  readonly family: OperatorFamily;
  readonly isNegated: boolean;
}

/** Nothing if there is no such operator. Case matters. */
export const parseOperator = memoizeText((name): Operator | undefined => {
  const [, qualifier, test = "", ifExists] = /^(?:(ForAllValues|ForAnyValue):)?(\w+?)(IfExists)?$/.exec(name) ?? [];
  const family = (Object.keys(FAMILIES) as OperatorFamily[]).find((each) => FAMILIES[each].includes(test));
  if (!family || (family === "Null" && ifExists)) return undefined;
  return { qualifier, test, family, isNegated: test.includes("Not") };
});

/** The short names of the 2008 language, such as `streq`, which some services still read. */
export function isLegacyOperator(name: string): boolean {
  return /^(?:str(?:n?eqi?|n?l)|(?:num|date)(?:n?eq|[lg]t(?:eq)?)|arnn?(?:eq|l))$/.test(name);
}

const OTHER_NAMES = new Map([
  ["boolean", "Bool"],
  ["boolequals", "Bool"],
  ["booleanequals", "Bool"],
  ["ipaddressequals", "IpAddress"],
  ["ipaddressnotequals", "NotIpAddress"],
  ["notstringequals", "StringNotEquals"],
  ["notstringlike", "StringNotLike"],
  ["notarnequals", "ArnNotEquals"],
  ["notarnlike", "ArnNotLike"],
  ["stringmatches", "StringLike"],
]);

/** The operator that a name which is none was plausibly meant to be. */
export function intendedOperator(name: string): string | undefined {
  const [, qualifier, written = "", ifExists] =
    /^(?:(for(?:all|any)(?:values?)?):?)?(.*?)(ifexists?)?$/is.exec(name.slice(0, 100).replace(/[\s_-]/g, "")) ?? [];
  const tests = Object.values(FAMILIES).flat();
  const usual = written.replace(/^number/i, "Numeric").replace(/orequals?(?:to)?$/i, "Equals");
  const test = tests.includes(usual)
    ? usual
    : (OTHER_NAMES.get(usual.toLowerCase()) ?? suggestName(usual, tests, "letters"));
  // A guess must never turn a test into its opposite.
  if (!test || /not/i.test(test) !== /not/i.test(written)) return undefined;
  const prefix = QUALIFIERS.find((each) => each.slice(0, 6).toLowerCase() === qualifier?.slice(0, 6).toLowerCase());
  return (prefix ? `${prefix}:` : "") + test + (ifExists && test !== "Null" ? "IfExists" : "");
}
