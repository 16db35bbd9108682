import { findAction } from "../../../../aws/catalogue/services.ts";
import type { Statement } from "../../../../aws/statement.ts";
import type { Draft } from "../../../../edits/index.ts";
import { notationOf } from "../../../../values/origin.ts";
import { insertedAt, partsOf } from "../../../../values/strings.ts";
import type { Part } from "../../../../values/value.ts";

/** The name of a policy's bucket, as the reference by which the policy is attached to it. */
export function ownBucketName({ policy: { kind, site } }: Statement): Part[] | undefined {
  const { attachedTo } = site;
  const parts = kind === "s3" && attachedTo && !attachedTo.sensitive ? partsOf(attachedTo) : undefined;
  if (!attachedTo || !parts) return undefined;
  const isLiteral = attachedTo.origin.kind === "written" && notationOf(attachedTo) !== undefined;
  return isLiteral ? [...parts] : insertedAt(parts, attachedTo.origin.span);
}

/** The policy's bucket, its objects or both, as the statement's actions need. */
export function ownBucketArns(statement: Statement): Draft[] | undefined {
  const name = ownBucketName(statement);
  if (!name) return undefined;
  const actions = statement
    .element("Action")
    .strings()
    .map(({ text }) => findAction(text));
  const isNeeded = (level: string): boolean =>
    actions.length === 0 || actions.some((action) => action?.resourceTypes.some((type) => type.name === level) ?? true);
  const bucket = [{ text: "arn:aws:s3:::" }, ...name];
  return [
    ...(isNeeded("bucket") ? [{ parts: bucket }] : []),
    ...(isNeeded("object") ? [{ parts: [...bucket, { text: "/*" }] }] : []),
  ];
}
