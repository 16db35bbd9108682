import type { Policy } from "../../../aws/policy.ts";
import { inOneModule } from "../../../edits/hcl-tree.ts";
import { addItem, allOf, type Draft, type Edits, statementBlocks } from "../../../edits/index.ts";
import { replace } from "../../../source/edit.ts";
import { sourceOf } from "../../../values/origin.ts";
import { sharersOf } from "./identity.ts";
import {
  blockText,
  type PolicyArgument,
  policyArgumentAt,
  freeLabel,
  freeName,
  INDENT,
  indexOf,
  insertAfterBlock,
  newDocumentBeside,
  providerOf,
  referenceTo,
  repetitionOf,
  sourceDocuments,
} from "./terraform/declare.ts";

const CALLER_IDENTITY = "aws_caller_identity";

/** The ways to add the statement of the default key policy to a key policy, best first. */
export function withAdministrator(policy: Policy): Edits[] {
  const list = sharersOf(policy).every(({ kind }) => kind === "kms") ? policy.element("Statement").value : undefined;
  if (policy.site.resource.language === "cloudformation") {
    const root: Draft = { entries: [["Fn::Sub", "arn:${AWS::Partition}:iam::${AWS::AccountId}:root"]] };
    return [list && addItem(list, administration(policy, root), 0)];
  }
  const policyArgument = policyArgumentAt(policy.site.resource, policy.site.span);
  if (!policyArgument) return [];
  const { owner, expression } = policyArgument;
  // An account's id stands for its root in every partition.
  const { address, blocks } = callerIdentity(policyArgument);
  const statement = administration(policy, referenceTo(`${address}.account_id`, expression));
  const inPlace = list && inOneModule(sourceOf(list.origin).span, expression) ? addItem(list, statement, 0) : undefined;

  const document = newDocumentBeside(owner, "key");
  const text = statementBlocks([statement], expression, INDENT)?.trimStart();
  const wrapper = text && blockText(document.header, repetitionOf(owner), [sourceDocuments([expression])], [text]);
  return [
    allOf(inPlace, [insertAfterBlock(owner.block, ...blocks)]),
    wrapper
      ? allOf([
          replace(expression, `${document.address}${indexOf(owner)}.json`),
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
  const provider = providerOf(owner);
  const declared = owner.module
    .resources()
    .find(
      (resource) =>
        resource.type === CALLER_IDENTITY &&
        indexOf(resource) === "" &&
        providerOf(resource).join() === provider.join(),
    );
  if (declared) return { address: declared.declaration.address, blocks: [] };
  const label = freeLabel(owner.module.module, "current", `data.${CALLER_IDENTITY}`);
  return {
    address: `data.${CALLER_IDENTITY}.${label}`,
    blocks: [blockText(`data "${CALLER_IDENTITY}" "${label}"`, provider)],
  };
}
