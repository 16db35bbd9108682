import { findActions } from "../../../aws/catalogue/services.ts";
import type { StringItem } from "../../../aws/element.ts";
import type { ArnPlace, Statement } from "../../../aws/statement.ts";
import { isHclFile } from "../../../edits/hcl-tree.ts";
import { removeItem, replaceMember, replaceText } from "../../../edits/index.ts";
import { afterEdits, replace } from "../../../source/edit.ts";
import { sameSpan, textOf } from "../../../source/span.ts";
import { HOLE } from "../../../values/strings.ts";
import { graded } from "../../shared/certainty.ts";
import { safe, unsafe } from "../../shared/fixes.ts";
import { shown } from "../../../values/prose.ts";
import { defineRule, type Fix } from "../../rule.ts";
import { DOCS } from "../evidence.ts";
import { sharedVariableOf } from "../other-readers.ts";
import { atValue, refusal } from "../reports.ts";
import { blockStatement, mended, yamlCondition, yamlGrant } from "../samples.ts";
import { choiceBehind, evaluatingReference, isFillerDefault, memberFor } from "../syntax.ts";
import { type Identifier, leadingIdentifier } from "./identifiers.ts";

export default defineRule({
  id: "iam/not-an-arn",
  on: "iam.statement",
  severity: "error",
  stage: "apply",
  summary: "A policy has a name, an id, a URL or an empty string where an ARN belongs.",
  why:
    "A resource is an ARN or `*`. `Ref` gives a bucket's name and a queue's URL, and so does Terraform's `id`. IAM " +
    "refuses these as resources and principals, and in a condition they never match.",
  evidence: [
    DOCS.checks,
    "https://github.com/cattle-ops/terraform-aws-gitlab-runner/issues/1257",
    "https://github.com/trussworks/terraform-aws-s3-anti-virus/issues/21",
  ],
  explains: ["iam/invalid-principal"],

  *check(statement, project) {
    const { policy } = statement;
    for (const place of statement.arnPlaces()) {
      const { item, role } = place;
      if (item.text.startsWith("arn:")) continue;
      const identifier = leadingIdentifier(item);
      if (identifier ? isAccepted(identifier, place) : !isPlainlyNoArn(place, statement)) continue;
      if (isFillerDefault(item.value)) continue;

      const isRefused = role !== "condition";
      const isSure = role === "principal" || policy.facts.isParsedByIam === true || (identifier && !isRefused);
      const what = identifier
        ? `${item.parts.length > 1 && !identifier.readAt ? "starts with" : "is"} ${identifier.is === "id" ? "an" : "a"} ${identifier.is.replace("url", "URL")}`
        : "is not one";
      yield {
        ...atValue(item),
        ...(identifier?.readAt && { at: identifier.readAt, proof: item.value }),
        ...graded(isSure ? "error" : "warning", isRefused ? refusal(policy) : "This value can never match."),
        stage: isRefused ? "apply" : "silent",
        message:
          item.text === ""
            ? "A resource turns out to be an empty string. Leave it out, and the whole statement if it has no other."
            : `This ${role} needs an ARN, but ${shown(item.value)} ${what}.`,
        fixes: identifier && sharedVariableOf(item.value, project) ? [] : fixesFor(place, identifier, statement),
      };
    }
  },

  examples: {
    fails: [
      mended(yamlGrant("s3:GetObject", "!Sub ${Bucket}/*"), "${Bucket}", "${Bucket.Arn}"),
      mended(
        blockStatement('actions   = ["s3:ListBucket"]\nresources = [aws_s3_bucket.data.id]'),
        "data.id",
        "data.arn",
      ),
      mended(yamlGrant("s3:GetObject", "s3://reports/*"), "s3://", "arn:aws:s3:::"),
      mended(yamlCondition("ArnLike:\n  aws:SourceArn: !Ref Bucket"), "!Ref Bucket", "!GetAtt Bucket.Arn"),
      { files: yamlGrant("kms:Decrypt", "['']") },
    ],
    passes: [yamlGrant("s3:GetObject", "!Sub arn:aws:s3:::${Bucket}/*"), yamlGrant("s3:GetObject", "!Sub ${Name}/*")],
  },
});

/** A principal may be an account's or a role's id, or an identity provider's domain. */
function isAccepted({ is, kind = "" }: Identifier, { role }: ArnPlace): boolean {
  return role === "principal" && (is === "id" || !/^AWS::IAM::(?:Role|User|SAMLProvider|OIDCProvider)$/.test(kind));
}

function isPlainlyNoArn({ item, role }: ArnPlace, { policy }: Statement): boolean {
  const { shape } = item;
  if (role === "principal" || shape === "*" || /^\s*arn:/i.test(shape) || shape.startsWith("${")) return false;
  if (shape.includes(HOLE) && "arn:".startsWith(shape.slice(0, shape.indexOf(HOLE)))) return false;
  if (role === "condition") return shape !== "" && !/^[*?]/.test(shape);
  // An empty variable, alone or before a suffix, needs a scenario that is sure to occur.
  if (/^(?:$|[/:])/.test(shape) && !item.scenario.isProven) return false;
  // API Gateway and SQS have short forms of their own, and a remote module may have placeholders.
  return (
    !(["resource", "unplaced"].includes(policy.kind) && shape !== "") &&
    !(policy.kind === "sqs" && /^\/\d{12}\//.test(shape))
  );
}

/** For actions on objects, to which the bucket's own ARN would not apply. */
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

function fixesFor({ item, role }: ArnPlace, identifier: Identifier | undefined, statement: Statement): Fix[] {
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
