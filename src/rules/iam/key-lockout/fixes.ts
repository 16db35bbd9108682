import type { Policy } from "../../../aws/policy.ts";
import { inOneModule } from "../../../edits/hcl-tree.ts";
import { addItem, allOf, type Draft, type Edits, statementBlocks } from "../../../edits/index.ts";
import { replace } from "../../../source/edit.ts";
import type { Span } from "../../../source/span.ts";
import { computedAt, spanOf } from "../../../values/origin.ts";
import { STRING } from "../../../values/type.ts";
import { unseen } from "../../../values/value.ts";
import {
  blockText,
  freeLabel,
  freeName,
  INDENT,
  insertAfterBlock,
  instanceIndex,
  newDocumentBeside,
  type PolicyArgument,
  policyArgumentAt,
  providerLines,
  repetitionLines,
  sourceDocuments,
} from "../shared/fixes/hcl-blocks.ts";
import { sharersOf } from "../shared/references.ts";

const CALLER_IDENTITY = "aws_caller_identity";

/** The ways to add the statement of the default key policy to a key policy, best first. */
export function withAdministrator(policy: Policy): Edits[] {
  const list = sharersOf(policy).every(({ kind }) => kind === "kms") ? policy.element("Statement").value : undefined;
  if (policy.site.resource.language === "cloudformation") {
    const root: Draft = { entries: [["Fn::Sub", "arn:${AWS::Partition}:iam::${AWS::AccountId}:root"]] };
    return [list && addItem(list, administration(policy, root), 0)];
  }
  const policyArgument = policyArgumentAt(policy.site);
  if (!policyArgument) return [];
  const { owner, expression } = policyArgument;
  // An account's id stands for its root in every partition.
  const { address, blocks } = callerIdentity(policyArgument);
  const statement = administration(policy, referenceTo(`${address}.account_id`, expression));
  const inPlace = list && inOneModule(spanOf(list), expression) ? addItem(list, statement, 0) : undefined;

  const document = newDocumentBeside(owner, "key");
  const text = statementBlocks([statement], expression, INDENT)?.trimStart();
  const wrapper = text && blockText(document.header, repetitionLines(owner), [sourceDocuments([expression])], [text]);
  return [
    allOf(inPlace, [insertAfterBlock(owner.block, ...blocks)]),
    wrapper
      ? allOf([
          replace(expression, `${document.address}${instanceIndex(owner)}.json`),
          insertAfterBlock(owner.block, ...blocks, wrapper),
        ])
      : undefined,
  ];
}

function administration({ statements }: Policy, account: Draft): Draft {
  const sid = freeName(
    "AllowAccountAdministration",
    (name) => statements.some((statement) => statement.sid === name),
    "",
  );
  return {
    entries: [
      ["Sid", sid],
      ["Effect", "Allow"],
      ["Principal", { entries: [["AWS", account]] }],
      ["Action", "kms:*"],
      ["Resource", "*"],
    ],
  };
}

/** The data source that gives the key's account: one that is declared, or a new one. */
function callerIdentity({ owner }: PolicyArgument): { address: string; blocks: string[] } {
  const provider = providerLines(owner);
  const declared = owner.module
    .resources()
    .find(
      (resource) =>
        resource.type === CALLER_IDENTITY &&
        instanceIndex(resource) === "" &&
        providerLines(resource).join() === provider.join(),
    );
  if (declared) return { address: declared.declaration.address, blocks: [] };
  const label = freeLabel(owner.module.module, "current", `data.${CALLER_IDENTITY}`);
  return {
    address: `data.${CALLER_IDENTITY}.${label}`,
    blocks: [blockText(`data "${CALLER_IDENTITY}" "${label}"`, provider)],
  };
}

/** A reference that is not in the files yet, as a draft for the module that `near` is in. */
function referenceTo(address: string, near: Span): Draft {
  const file = near.file.withText(`value = ${address}\n`);
  const site = { file, start: file.text.indexOf(address), end: file.text.length - 1 };
  return { parts: [{ hole: unseen(STRING, "new reference", computedAt(site)), site }] };
}
