import { catalogue, findService } from "../../aws/catalogue/services.ts";
import type { Condition, Statement } from "../../aws/statement.ts";
import { renameKey } from "../../edits/index.ts";
import { memoizeText, once } from "../../source/lazy.ts";
import { didYouMean } from "../../values/prose.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import { HOLE } from "../../values/strings.ts";
import { defineRule, type Report, unsafe } from "../rule.ts";
import { DOCS } from "./shared/evidence.ts";
import { withFix, yamlCondition } from "./shared/examples.ts";
import { atKey, shownName } from "./shared/reports.ts";

export default defineRule({
  id: "iam/invalid-condition-key",
  on: "iam.statement",
  severity: "warning",
  stage: "silent",
  summary: "A condition tests a key that no request has.",
  why:
    "AWS accepts any key of the form `service:name`, and a misspelt one is simply never there. The catalogue of keys " +
    "ages, so a key that resembles no known one draws only a note.",
  evidence: [DOCS.checks],

  *check(statement) {
    const seen = new Map<string, string>();
    for (const condition of statement.conditions()) {
      const { key, operator, parsed } = condition;
      if (key.name.includes(HOLE) || key.name.includes("${") || !parsed) continue;
      const fault = faultIn(condition) ?? absentForServices(condition, statement);
      if (fault) yield { ...atKey(key), title: "No request has this condition key.", ...fault };

      const place = `${operator.name} ${key.name.toLowerCase()}`;
      if ((seen.get(place) ?? key.name) !== key.name)
        yield {
          ...atKey(key),
          title: "This condition key is given twice.",
          message: `Condition keys ignore case, so ${shownName(key)} repeats one under the same operator. List the values under one key.`,
        };
      seen.set(place, key.name);
    }
  },

  examples: {
    fails: [
      withFix(yamlCondition("StringEquals:\n  aws:PrincipalOrgsID: o-a1b2c3d4e5"), "OrgsID", "OrgID"),
      withFix(yamlCondition("Bool:\n  SecureTransport: true"), "SecureTransport", "aws:SecureTransport"),
      { files: yamlCondition("StringEquals:\n  aws:ResourceTag/: data") },
    ],
    passes: [
      yamlCondition(`
        StringEquals:
          AWS:SourceOwner: "111122223333"
          ec2:ResourceTag/team: data
          token.actions.githubusercontent.com:aud: sts.amazonaws.com`),
    ],
  },
});

type Fault = Pick<Report, "message" | "severity" | "fixes"> & { readonly title?: string };

/** Keys that AWS still fills in, though its reference no longer lists them. */
const UNLISTED = ["aws:SourceOwner", "aws:PrincipalOrgMasterAccountId"];

function faultIn({ key, parsed }: Condition): Fault | undefined {
  const [, prefix, stem = "", tag] = /^(?:([^:]*):)?([^/:]*)(?:[/:](.*))?$/s.exec(key.name) ?? [];
  const renamed = (intended: string | undefined, message: string): Fault => ({
    message: message + (key.owner.sensitive ? "" : didYouMean(intended)),
    fixes: intended
      ? [unsafe("Test the real key. The condition then takes effect.", renameKey(key.owner, key.name, intended))]
      : [],
  });
  if (prefix === undefined) {
    const intended = stemsOf("aws")?.get(stem.toLowerCase());
    return renamed(
      intended && `aws:${key.name}`,
      `A condition key has the form \`service:name\`, which ${shownName(key)} has not.`,
    );
  }
  const stems = stemsOf(prefix.toLowerCase());
  if (!stems) return undefined;
  if (!stems.has(stem.toLowerCase())) {
    const near = suggestName(stem, stems.values(), "letters");
    const message = `${shownName(key)} is not among the condition keys that AWS listed on ${catalogue().date}.`;
    const isGlobal = prefix.toLowerCase() === "aws";
    return {
      ...renamed(near && key.name.replace(`:${stem}`, `:${near}`), message),
      severity: near && isGlobal ? "warning" : "note",
    };
  }
  if (/^(?:Principal|Request|Resource)Tag$/i.test(stem) && !tag)
    return { message: `${shownName(key)} needs the tag's key after a slash, as in \`aws:ResourceTag/team\`.` };
  if (parsed?.qualifier || parsed?.family === "Null" || !multivaluedKeys().includes(key.name.toLowerCase()))
    return undefined;
  return {
    severity: "note",
    title: "This key has several values.",
    message: `A request has a list of values for ${shownName(key)}. Say how many must match, with \`ForAllValues:\` or \`ForAnyValue:\`.`,
  };
}

/** A service belongs to no organization, so a grant to it that asks for one never applies. */
function absentForServices({ key, operator }: Condition, statement: Statement): Fault | undefined {
  const types = statement.principals();
  const isDemanded =
    /^aws:PrincipalOrg(?:ID|Paths)$/i.test(key.name) && /^(?:ForAnyValue:)?String(?:Equals|Like)$/.test(operator.name);
  if (!isDemanded || statement.effect !== "Allow" || types.length === 0 || types.some(({ name }) => name !== "Service"))
    return undefined;
  // Some services pass on their caller's organization. CloudFront is the one that AWS names as not doing so.
  const isNamed = types.some((type) => type.strings().every(({ text }) => text === "cloudfront.amazonaws.com"));
  return {
    severity: isNamed ? "warning" : "note",
    title: "A service's requests may lack this key.",
    message: `A service principal belongs to no organization, so ${shownName(key)} is absent. Use \`aws:SourceOrgID\` or \`aws:SourceArn\`.`,
  };
}

const multivaluedKeys = once(() =>
  Object.entries(catalogue().globalConditionKeys)
    .filter(([, type]) => type.startsWith("ArrayOf"))
    .map(([name]) => name.toLowerCase()),
);

/** The names of a prefix's keys, as far as any part that varies, by their lower case. Nothing if it is not a service's. */
const stemsOf = memoizeText((prefix): ReadonlyMap<string, string> | undefined => {
  const keys =
    prefix === "aws"
      ? [...Object.keys(catalogue().globalConditionKeys), ...UNLISTED]
      : findService(prefix)?.conditionKeys;
  const stems = (keys ?? [])
    .filter((key) => key.toLowerCase().startsWith(`${prefix}:`))
    .map((key) => key.slice(prefix.length + 1).replace(/[/:].*/, ""));
  const isFixed = stems.length > 0 && !stems.some((stem) => stem.includes("$"));
  return isFixed ? new Map(stems.map((stem) => [stem.toLowerCase(), stem])) : undefined;
});
