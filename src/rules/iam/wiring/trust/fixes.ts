import type { Policy } from "../../../../aws/policy.ts";
import { replace } from "../../../../source/edit.ts";
import { encloses } from "../../../../source/span.ts";
import { isPolicyBlock } from "../../../../terraform/aws/document-text.ts";
import { safe, unsafe } from "../../../shared/fixes.ts";
import { code, counted } from "../../../../values/prose.ts";
import type { Fix } from "../../../rule.ts";
import { writtenAt } from "../identity.ts";
import { asArgument, terraformInstanceOf, policyArgumentAt } from "../terraform/declare.ts";
import { isGranted } from "./attachment.ts";
import { moveInTemplate } from "./in-template.ts";
import { moveSource, moveStatements, moveWhole, newTrustPolicy } from "./in-terraform.ts";
import { swappedArgument, unusedTrustPolicy } from "./other-documents.ts";
import { resourcesOf } from "./sorting.ts";
import { inferred, servicesFor, type Split } from "./split.ts";

/** The ways to leave a role with a real trust policy and all its permissions, best first. */
export function fixesFor(split: Split): Fix[] {
  const { policy, moving } = split;
  if (moving.length === 0) return [withoutResources(split)];
  const what = counted(moving.length, "permission statement");
  const description = (where: string): string =>
    `Move the ${what} to ${where}${inferred(split.evidence, " and trust ")}.`;
  if (policy.site.resource.language === "cloudformation")
    return [unsafe(description("an inline policy of the role"), moveInTemplate(split))];

  const role = terraformInstanceOf(policy.site.resource);
  const policyArgument = policyArgumentAt(policy.site.resource, policy.site.span);
  if (!role || !policyArgument) return [];
  const inPlace = unsafe(description("an attached policy"), moveStatements(split, role, policyArgument));
  if (!split.movesWhole)
    return [
      unsafe(
        "Attach the source document that has the permissions to the role, instead of merging it.",
        moveSource(split, role, policyArgument),
      ),
      inPlace,
    ];

  const fixes: Fix[] = [];
  const swapped = swappedArgument(policy, policyArgument)?.expression;
  if (swapped) {
    const edits = [
      replace(policyArgument.expression, asArgument(swapped)),
      replace(swapped, asArgument(policyArgument.expression)),
    ];
    fixes.push(unsafe("Swap the trust policy and the permissions policy, which are each in the other's place.", edits));
  }
  const unused = unusedTrustPolicy(policy, policyArgument.owner.module);
  if (unused !== undefined) {
    const edits = moveWhole(split, role, policyArgument, { expression: unused, blocks: [] });
    fixes.push(unsafe(`Use ${code(unused)}, a trust policy that nothing uses${attaching(policy)}.`, edits));
  }
  const trust = newTrustPolicy(
    policyArgument,
    servicesFor(split.evidence),
    policy.document !== undefined && isPolicyBlock(policy.document),
  );
  const whole = unsafe(
    `${inferred(split.evidence, "Trust ")}${attaching(policy)}.`,
    moveWhole(split, role, policyArgument, trust),
  );
  const isWrittenThere = moving.every((statement) => encloses(policyArgument.expression, writtenAt(statement)));
  return [...fixes, ...(isWrittenThere ? [inPlace, whole] : [whole])];
}

function withoutResources(split: Split): Fix {
  if (split.having("nameless").length > 0)
    return unsafe(
      `Give a \`Principal\` in place of the \`Resource\`${inferred(split.evidence, ": trust ")}.`,
      split.keepTrust(),
    );
  const resources = split.having("stray").flatMap(resourcesOf);
  const limitsNothing = resources.every(
    (element) => element.name === "Resource" && element.strings().every(({ text }) => text === "*"),
  );
  return limitsNothing
    ? safe("Remove the `Resource`.", split.keepTrust())
    : unsafe(
        "Remove the `Resource`, which leaves the principal to decide alone who may assume the role.",
        split.keepTrust(),
      );
}

function attaching(policy: Policy): string {
  return isGranted(policy) ? "" : ", and attach this document to the role as its permissions";
}
