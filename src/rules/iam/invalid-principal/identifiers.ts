import { splitArn } from "../../../aws/arn.ts";
import { catalogue } from "../../../aws/catalogue/services.ts";
import type { Element, StringItem } from "../../../aws/element.ts";
import { COMMON_SERVICES, type PrincipalType, typeOfPrincipal } from "../../../aws/principals.ts";
import type { Statement } from "../../../aws/statement.ts";
import { hasHoles, hasWildcard } from "../../../aws/wildcard.ts";
import { replaceText } from "../../../edits/index.ts";
import { memoizeText } from "../../../source/lazy.ts";
import { textOf } from "../../../source/span.ts";
import { spanOf } from "../../../values/origin.ts";
import { didYouMean, shown } from "../../../values/prose.ts";
import { suggestName } from "../../../values/spelling/suggest-name.ts";
import { type Report, unsafe } from "../../rule.ts";
import { withArticle } from "../shared/reports.ts";
import { asCondition, evaluated, moveItem } from "./fixes.ts";

type Fault = Pick<Report, "message" | "severity" | "fixes">;

/** What is wrong with one identifier under a valid type of principal. */
export function identifierFault(item: StringItem, type: Element, statement: Statement): Fault | undefined {
  const { policy } = statement;
  const { text, value } = item;
  if (text.includes("${")) return undefined;
  if (text === "")
    return item.scenario.isProven
      ? { message: `One of the \`${type.name}\` principals is an empty string.` }
      : undefined;
  const belongs = typeOfPrincipal(item);
  if (belongs && belongs !== type.name) return underWrongType(item, type, belongs);
  if (text === "*")
    return type.name === "AWS"
      ? undefined
      : { severity: "warning", message: `\`*\` stands for everyone only under \`AWS\`, not under \`${type.name}\`.` };
  if (hasWildcard(text))
    return {
      message: `A principal cannot have a wildcard in it, as ${shown(value)} does. Trust the account, and narrow it with a condition on \`aws:PrincipalArn\`.`,
      fixes: [
        unsafe(
          "Name the account, and test `aws:PrincipalArn` with the pattern. The statement then applies to all who match it.",
          asCondition(item, statement),
        ),
      ],
    };
  if (type.name === "Service") return faultInService(item);
  if (type.name === "AWS") return faultInIdentity(item);
  if (type.name !== "Federated") return undefined;
  if (policy.kind !== "trust" && policy.kind !== "unplaced")
    return {
      severity: "warning",
      message: `Only a trust policy takes a \`Federated\` principal. In ${withArticle(policy.facts.name)}, name the role that its users assume.`,
    };
  return item.isKnown && !text.startsWith("arn:") && !/^[\w-]+(?:\.[\w-]+)+(?:\/|$)/.test(text)
    ? {
        message: `A \`Federated\` principal is the ARN of an OIDC or SAML provider, or a provider's domain, but this is ${shown(value)}.`,
      }
    : undefined;
}

function underWrongType(item: StringItem, type: Element, belongs: PrincipalType): Fault {
  return {
    message: `${shown(item.value)} is a principal of the type \`${belongs}\`, but it is listed under \`${type.name}\`.`,
    fixes: [
      unsafe(`List it under \`${belongs}\`, which makes the statement apply to it.`, moveItem(type, item, belongs)),
    ],
  };
}

function faultInIdentity({ shape, text, value }: StringItem): Fault | undefined {
  // After an interpolation that turns out empty, it is a role that is missing, and not the whole account.
  const lacksName = text.endsWith(":") && /:\$\{[^}]*\}["']?$/.test(textOf(spanOf(value)));
  if (/^arn:[^:]*:iam::(?:\d{12}|\uFDD1):?$/.test(shape) && text.startsWith("arn:"))
    return {
      message: `The ARN of an account ends in \`:root\`, which ${shown(value)} lacks.`,
      fixes: [
        unsafe(
          "Add `:root`, which stands for the whole account.",
          value.kind === "string" && !lacksName
            ? replaceText(value, text.length, text.length, text.endsWith(":") ? "root" : ":root")
            : undefined,
        ),
      ],
    };
  const arn = splitArn(shape);
  if (!arn) {
    const isValid =
      hasHoles(shape) || shape.startsWith("arn:") || /^(?:\d{12}|\d{4}-\d{4}-\d{4}|A[A-Z\d]{15,}(?::.+)?)$/.test(shape);
    return isValid
      ? undefined
      : {
          message: `An \`AWS\` principal is a 12-digit account id or an ARN, but this is ${shown(value)}.`,
          fixes: [evaluated(value)],
        };
  }
  if (arn.resource.startsWith("group/"))
    return {
      message: `${shown(value)} is a group, and a group cannot be a principal. Name its users or a role, or grant this in a policy of the group.`,
    };
  const isElsewhere = !hasHoles(arn.service) && arn.service !== "iam" && arn.service !== "sts";
  return isElsewhere || /^(?:policy|instance-profile)\//.test(arn.resource)
    ? {
        message: `${shown(value)} is not an account, a role or a user, so it cannot be a principal. Name the role that it acts as.`,
      }
    : undefined;
}

const DOMAIN = "amazonaws.com";

function faultInService({ text, value, isKnown, shape }: StringItem): Fault | undefined {
  const malformed = (): Fault => ({
    message: `${shown(value)} is no service principal, which has the form \`lambda.${DOMAIN}\`.`,
  });
  if (shape.startsWith("arn:")) return malformed();
  if (!isKnown || value.kind !== "string") return undefined;
  const intended = intendedService(text);
  if (!intended) return /^[\w-]+(?:\.[\w-]+)+$/.test(text) ? undefined : malformed();
  return {
    severity: "warning",
    message: `AWS has no service principal ${shown(value)}.${value.sensitive ? "" : didYouMean(intended)}`,
    fixes: [
      unsafe(
        "Mend the name, which makes the statement apply to that service.",
        replaceText(value, 0, text.length, intended),
      ),
    ],
  };
}

const intendedService = memoizeText((text): string | undefined => {
  const labels = text.trim().split(".");
  const isReal = (name: string): boolean => COMMON_SERVICES.includes(name) || Object.hasOwn(catalogue().services, name);
  const [name, domain] = [labels.slice(0, -2).join("."), labels.slice(-2).join(".")];
  if (isReal(text.replace(/\.amazonaws$/, ""))) return `${text.replace(/\.amazonaws$/, "")}.${DOMAIN}`;
  if (domain !== DOMAIN)
    return isReal(name) && (/^(?:amazon|aws)\.com$/.test(domain) || suggestName(domain, [DOMAIN], "letters"))
      ? `${name}.${DOMAIN}`
      : undefined;
  if (isReal(name)) return text === text.trim() ? undefined : text.trim();
  // One typo only: two are enough to get from one real service to another.
  const near = name.length < 5 ? undefined : suggestName(name, COMMON_SERVICES, "letters");
  return near && isOneTypo(name.toLowerCase(), near) && name.toLowerCase() !== near ? `${near}.${DOMAIN}` : undefined;
});

function isOneTypo(a: string, b: string): boolean {
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (end < shorter - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const differing = Math.max(a.length, b.length) - start - end;
  return differing <= 1 || (differing === 2 && a[start] === b[start + 1] && a[start + 1] === b[start]);
}
