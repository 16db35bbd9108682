import type { Element } from "../../../aws/element.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { matchesWildcard } from "../../../aws/wildcard.ts";
import { knownText } from "../../../values/strings.ts";
import { defineRule, type Files, unsafe } from "../../rule.ts";
import { statementSpan } from "../shared/references.ts";
import { withAdministrator } from "./fixes.ts";

const PUT_KEY_POLICY = "kms:putkeypolicy";

const LOGS = `
      {
        Effect    = "Allow"
        Principal = { Service = "logs.amazonaws.com" }
        Action    = ["kms:Encrypt", "kms:Decrypt"]
        Resource  = "*"
      },`;

const ACCOUNT = `
      {
        Sid    = "AllowAccountAdministration"
        Effect = "Allow"
        Principal = {
          AWS = data.aws_caller_identity.current.account_id
        }
        Action   = "kms:*"
        Resource = "*"
      },`;

const key = (statements: string, setting = ""): Files => ({
  "main.tf": `data "aws_caller_identity" "current" {}

resource "aws_kms_key" "logs" {${setting}
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [${statements}
    ]
  })
}
`,
});

export default defineRule({
  id: "iam/key-lockout",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "A key policy lets no account, role or user change it again.",
  why: "Unlike other resources, a KMS key gives its own account no access that the key policy does not grant. KMS refuses a policy under which the caller could not call `kms:PutKeyPolicy`, unless the lockout check is bypassed.",
  evidence: [
    "https://sdk.amazonaws.com/kotlin/api/latest/kms/aws.sdk.kotlin.services.kms.model/-put-key-policy-request/policy.html",
  ],

  *check(policy) {
    const [first] = policy.statements;
    if (!policy.site.checksLockout || !first) return;
    const denial = policy.statements.find((statement) => deniesEveryone(statement, policy));
    if (!denial && (!policy.hasAllStatements || policy.statements.some(mayAdminister))) return;
    const cause = denial
      ? "This statement denies `kms:PutKeyPolicy` to everyone"
      : "No statement allows `kms:PutKeyPolicy` to an account, a role or a user";
    yield {
      at: denial ? statementSpan(denial) : policy.site.span,
      proof: policy.received,
      about: "lockout",
      title: "KMS will refuse this key policy.",
      message: `${cause}, so KMS stops with \`The new key policy will not allow you to update the key policy in the future\`.`,
      fixes: denial
        ? []
        : withAdministrator(policy).map((edits) =>
            unsafe(
              "Add the statement of the default key policy, which lets the account's IAM policies grant any access to the key.",
              edits,
            ),
          ),
    };
  },

  examples: {
    fails: [{ files: key(LOGS), fixed: key(ACCOUNT + LOGS) }],
    passes: [key(ACCOUNT + LOGS), key(LOGS, "\n  bypass_policy_lockout_safety_check = true\n")],
  },
});

/** True also of a statement with a fault that hides what it means. */
function mayAdminister(statement: Statement): boolean {
  if (statement.effect === "Deny") return false;
  const principal = statement.element("Principal");
  const isForServices =
    principal.value?.kind === "mapping" &&
    principal.value.entries.size > 0 &&
    statement.principals().every(({ name }) => name === "Service");
  const action = statement.element("Action");
  const isForOtherActions =
    action.isPresent &&
    action.isClosed &&
    action.strings().length === action.items().length &&
    action
      .strings()
      .every(({ text }) => !/[\s,]/.test(text) && matchesWildcard(text.toLowerCase(), PUT_KEY_POLICY) === false);
  return !isForServices && !isForOtherActions;
}

function deniesEveryone(statement: Statement, policy: Policy): boolean {
  const isAlways = statement.scenario.guards.length === policy.scenario.guards.length;
  if (statement.effect !== "Deny" || !isAlways || !statement.element("Condition").isAbsent) return false;
  const hasStar = (element: Element): boolean => element.knownStrings().some(({ text }) => text === "*");
  const isForEveryone =
    knownText(statement.element("Principal").value) === "*" ||
    statement.principals().some((type) => type.name === "AWS" && hasStar(type));
  const actions = statement.element("Action").knownStrings();
  return (
    isForEveryone &&
    hasStar(statement.element("Resource")) &&
    actions.some(({ text }) => matchesWildcard(text.toLowerCase(), PUT_KEY_POLICY))
  );
}
