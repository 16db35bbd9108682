import type { Element, StringItem } from "../../aws/element.ts";
import { federationOf, typeOfPrincipal } from "../../aws/principals.ts";
import type { Statement } from "../../aws/statement.ts";
import { matchesWildcard } from "../../aws/wildcard.ts";
import { replaceValue, replaceWithList } from "../../edits/index.ts";
import { display } from "../../values/display.ts";
import { listed, shown } from "../../values/prose.ts";
import { equalsIgnoringCase } from "../../values/spelling/distance.ts";
import { defineRule, type Files, unsafe } from "../rule.ts";
import { DOCS } from "./shared/evidence.ts";
import { withFix, yamlStatements } from "./shared/examples.ts";
import { atValue } from "./shared/reports.ts";

const ASSUME = "sts:AssumeRole";
const FEDERATED = { oidc: "sts:AssumeRoleWithWebIdentity", saml: "sts:AssumeRoleWithSAML" };

const trusting = (principal: string, action: string): Files =>
  yamlStatements(`- Effect: Allow\n  Principal: ${principal}\n  Action: ${action}`, "trust");

export default defineRule({
  id: "iam/wrong-sts-action",
  on: "iam.statement",
  severity: "error",
  stage: "silent",
  summary: "A trust policy allows a principal an STS action that it never calls.",
  why:
    "An OIDC provider's users call `sts:AssumeRoleWithWebIdentity`, a SAML provider's `sts:AssumeRoleWithSAML`, and all " +
    "others `sts:AssumeRole`. IAM Roles Anywhere also needs `sts:TagSession` and `sts:SetSourceIdentity`.",
  evidence: [DOCS.checks],

  *check(statement) {
    const actions = statement.element("Action");
    if (statement.policy.kind !== "trust" || statement.effect !== "Allow" || !actions.isComplete) return;
    const written = actions.strings().find(({ text }) => /^sts:AssumeRole(?:WithSAML|WithWebIdentity)?$/i.test(text));
    if (!written || !statement.policy.hasAllStatements) return;

    const principals = statement
      .principals()
      .flatMap((type) => type.strings().map((item) => ({ item, needs: needsOf(type, item, statement) })));
    const hasUnseen = statement.principals().some((type) => type.name !== "Federated" && !type.isClosed);
    for (const { item, needs } of principals) {
      const lacking = needs.filter((action) => !isAllowed(statement, item, action));
      if (lacking.length === 0) continue;
      const isNeeded =
        hasUnseen ||
        principals.some(
          (other) => other.needs.length === 0 || other.needs.some((need) => equalsIgnoringCase(need, written.text)),
        );
      const [first = ASSUME] = lacking;
      const edits = isNeeded
        ? replaceWithList(written.container, written.value, [written.text, ...lacking])
        : replaceValue(written.value, first);
      const names = listed(lacking.map((action) => `\`${action}\``));
      yield {
        ...atValue({ value: written.value, scenario: item.scenario }),
        title: "This principal will not be able to assume the role.",
        message: `${shown(item.value)} needs ${names}, but the statement allows ${shown(actions.value ?? written.value)}.`,
        fixes: [unsafe(`Allow ${names}, which lets this principal assume the role.`, edits)],
      };
    }
  },

  examples: {
    fails: [
      withFix(
        trusting("{ Federated: 'arn:aws:iam::111122223333:oidc-provider/gitlab.com' }", ASSUME),
        ASSUME,
        FEDERATED.oidc,
      ),
      withFix(trusting("{ Service: ec2.amazonaws.com }", FEDERATED.saml), FEDERATED.saml, ASSUME),
    ],
    passes: [
      trusting("{ Federated: 'arn:aws:iam::111122223333:saml-provider/okta' }", `[${FEDERATED.saml}, sts:TagSession]`),
      trusting("{ Federated: !Ref Name }", FEDERATED.oidc),
    ],
  },
});

/** The actions that a principal needs. None if they cannot be told, or it is under the wrong type. */
function needsOf(type: Element, item: StringItem, statement: Statement): string[] {
  if (type.name === "Federated") {
    const federation = federationOf(item) ?? (typeOfPrincipal(item) ? undefined : likelyFederation(item, statement));
    return federation ? [FEDERATED[federation]] : [];
  }
  if (item.text === "*" || typeOfPrincipal(item) !== type.name) return [];
  return item.text === "rolesanywhere.amazonaws.com" ? [ASSUME, "sts:TagSession", "sts:SetSourceIdentity"] : [ASSUME];
}

/** No provider calls `sts:AssumeRole`. Where that is all there is, only the choice between the other two is open. */
function likelyFederation(item: StringItem, statement: Statement): keyof typeof FEDERATED | undefined {
  if (Object.values(FEDERATED).some((action) => isAllowed(statement, item, action))) return undefined;
  const hints = [display(item.value), ...statement.conditions().map(({ key }) => key.name)];
  return hints.some((hint) => /saml/i.test(hint)) ? "saml" : "oidc";
}

function isAllowed(statement: Statement, principal: StringItem, action: string): boolean {
  return (
    mayAllow(statement, action) ||
    statement.policy.statements.some((other) => mayAllow(other, action) && mayName(other, display(principal.value)))
  );
}

function mayAllow(statement: Statement, action: string): boolean {
  const actions = statement.element("Action");
  const isListed = actions.strings().some(({ text }) => matchesWildcard(text.toLowerCase(), action.toLowerCase()));
  return statement.effect !== "Deny" && (isListed || !actions.isComplete || actions.isAbsent);
}

function mayName(statement: Statement, principal: string): boolean {
  return statement
    .principals()
    .some((type) => !type.isClosed || type.strings().some(({ value }) => display(value) === principal));
}
