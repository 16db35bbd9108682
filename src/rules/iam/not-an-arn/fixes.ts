import { findActions } from "../../../aws/catalogue/services.ts";
import type { StringItem } from "../../../aws/element.ts";
import type { ArnPlace, Statement } from "../../../aws/statement.ts";
import { isHclFile } from "../../../edits/hcl-tree.ts";
import { removeItem, replaceMember, replaceText } from "../../../edits/index.ts";
import { afterEdits, replace } from "../../../source/edit.ts";
import { sameSpan, textOf } from "../../../source/span.ts";
import { type Fix, safe, unsafe } from "../../rule.ts";
import { evaluatingReference } from "../shared/fixes/hcl-expressions.ts";
import { choiceBehind, memberFor } from "../shared/syntax.ts";
import type { Identifier } from "./index.ts";

export function arnFixes({ item, role }: ArnPlace, identifier: Identifier | undefined, statement: Statement): Fix[] {
  const { value, text, parts, container } = item;
  const granting = "The statement then applies to it.";
  if (identifier && role === "condition")
    return [unsafe("Refer to the ARN. The condition then takes effect.", identifier.toArn())];
  if (identifier) return [safe("Refer to the ARN.", identifier.toArn()), ...toObjects(item, identifier, statement)];
  if (value.kind !== "string") return [];
  if (text === "")
    return choiceBehind(value) ? [safe("Leave the item out in that branch.", removeItem(container, value))] : [];
  const evaluated = /arn(?:$|[/:])/.test(text) ? evaluatingReference(value) : undefined;
  if (evaluated) return [safe("Evaluate the reference, which is plain text here.", evaluated)];
  const actions = statement.element("Action").knownStrings();
  const isInS3 = actions.length > 0 && actions.every((action) => /^s3:/i.test(action.text));
  if (text.startsWith("s3://"))
    return [unsafe(`Write the ARN of this path. ${granting}`, replaceText(value, 0, 5, "arn:aws:s3:::"))];
  if (!isInS3 || !/^[a-z\d][a-z\d.\uFDD0-]+(?:\/|$)/.test(text)) return [];
  const edits = replaceMember(container, value, { parts: [{ text: "arn:aws:s3:::" }, ...parts] });
  return [unsafe(`Take it for a bucket's name, and write its ARN. ${granting}`, edits)];
}

/** Names the objects, for actions to which the bucket's own ARN would not apply. */
function toObjects({ container, value }: StringItem, { kind, readAt, toArn }: Identifier, statement: Statement): Fix[] {
  const written = memberFor(container, value)?.valueSpan;
  if (kind !== "AWS::S3::Bucket" || !readAt || !written || !sameSpan(written, readAt) || !isHclFile(written.file))
    return [];
  const edited = afterEdits(written, toArn());
  if (!edited) return [];
  const objects = `"\${${textOf(edited)}}/*"`;
  const both = `${textOf(edited)}, ${objects}`;
  const takesObjects = (action: StringItem): boolean =>
    findActions(action.text).every(({ resourceTypes }) => resourceTypes.some(({ name }) => name === "object"));
  return [
    statement.element("Action").strings().every(takesObjects)
      ? unsafe("Name all the objects in the bucket, which the statement then applies to.", [replace(written, objects)])
      : unsafe("Name the bucket and all its objects, which the statement then applies to.", [
          replace(written, container.kind === "sequence" ? both : `[${both}]`),
        ]),
  ];
}
