import { splitArn } from "../../../aws/arn.ts";
import { arnFault } from "../../../aws/arn-faults.ts";
import type { StringItem } from "../../../aws/element.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { hasHoles, mayOverlap } from "../../../aws/wildcard.ts";
import { type Edits, replaceItem, replaceText, replaceValue } from "../../../edits/index.ts";
import { replace } from "../../../source/edit.ts";
import { encloses, textOf } from "../../../source/span.ts";
import { ANY_KEY } from "../../../resources/address.ts";
import { resourceNamedBy } from "../../../resources/references.ts";
import type { Resource } from "../../../resources/resource.ts";
import { flatText, knownText, partsOf, sliceParts } from "../../../values/strings.ts";
import type { Part, Value } from "../../../values/value.ts";
import { graded } from "../../shared/certainty.ts";
import { unsafe } from "../../shared/fixes.ts";
import { code, shown } from "../../../values/prose.ts";
import { defineRule, type Files } from "../../rule.ts";
import { isOfAnotherService } from "../actions/action-out-of-scope.ts";
import { actionsOf } from "../actions/written.ts";
import { atValue, refusal } from "../reports.ts";
import { mended } from "../samples.ts";
import { spanOf } from "../syntax.ts";
import { terraformInstanceOf } from "../wiring/terraform/declare.ts";
import { callHolding } from "../wiring/terraform/from-template.ts";
import { ownBucketArns, ownBucketName } from "./own-bucket.ts";

const sharing = (resource: string): Files => ({
  "main.tf": `
    resource "aws_s3_bucket" "logs" {
      bucket = "acme-logs"
    }

    resource "aws_s3_bucket" "site" {
      bucket = "acme-site"
    }

    resource "aws_s3_bucket_policy" "site" {
      bucket = aws_s3_bucket.site.id
      policy = jsonencode({
        Version   = "2012-10-17"
        Statement = [{ Effect = "Allow", Principal = { AWS = "111122223333" }, Action = "s3:GetObject", Resource = "${resource}" }]
      })
    }
  `,
});

export default defineRule({
  id: "iam/foreign-resource",
  on: "iam.statement",
  severity: "warning",
  stage: "apply",
  summary: "The policy of a bucket, a queue or a topic names another one as its resource.",
  why: "A resource policy governs only what it is attached to. S3 refuses one that names anything else, `*` included.",
  evidence: [
    "https://github.com/hashicorp/terraform/issues/5217",
    "https://github.com/awsdocs/amazon-sns-developer-guide/blob/f704d8c/doc_source/sns-access-policy-language-api-permissions-reference.md",
  ],

  *check(statement) {
    const { policy } = statement;
    const own = ownerOf(policy);
    if (!own) return;
    const resource = statement.element("Resource");
    const foreign = resource.strings().filter((item) => isForeign(item, own, policy));
    // One document often serves several queues or topics, and lists them all.
    if (policy.kind !== "s3" && (foreign.length < resource.strings().length || !resource.isClosed)) return;
    if (foreign.length === 0 || isForAnotherService(statement)) return;
    const name = own.resource ? code(own.resource.address.text) : own.name && shown(own.name);
    for (const item of foreign)
      yield {
        ...atValue(item),
        stage: policy.kind === "s3" ? "apply" : "silent",
        ...graded("warning", policy.kind === "s3" ? refusal(policy) : "This statement applies to nothing."),
        message: `This is the policy of ${name ?? "another resource"}, and can govern nothing else, but it names ${shown(item.value)}.`,
        fixes: [
          unsafe(
            "Name what the policy is attached to. The statement then applies there.",
            renamed(item, own) ?? rebuilt(item, statement) ?? repointed(item, policy),
          ),
        ],
      };
  },

  examples: {
    fails: [
      mended(sharing("${aws_s3_bucket.logs.arn}/*"), "logs.arn", "site.arn"),
      mended(sharing("arn:aws:s3:::acme-website/*"), "acme-website", "acme-site"),
    ],
    passes: [sharing("arn:aws:s3:::acme-site/*"), sharing("arn:aws:s3:::acme-*")],
  },
});

/** A bucket, a queue or a topic, as far as it is known. */
interface Identity {
  readonly resource?: Resource;
  readonly name?: Value;
}

const SERVICES: Partial<Record<Policy["kind"], string>> = { s3: "s3", sqs: "sqs", sns: "sns" };

/** Then the whole statement is misplaced, as `iam/action-out-of-scope` says, and no other resource would mend it. */
function isForAnotherService(statement: Statement): boolean {
  const actions = actionsOf(statement);
  return (
    statement.element("Action").isComplete &&
    actions.length > 0 &&
    actions.every(
      ({ element, prefix }) => element.name === "Action" && isOfAnotherService(prefix, statement.policy.kind),
    )
  );
}

function resourceIn(part: Part | undefined): Resource | undefined {
  return part && "hole" in part ? resourceNamedBy(part.hole) : undefined;
}

function ownerOf({ kind, site: { attachedTo, resource } }: Policy): Identity | undefined {
  if (!SERVICES[kind]) return undefined;
  // A module's call or a list of queues stands in for what is really governed.
  if (attachedTo ? !partsOf(attachedTo)?.length : !/::(?:Bucket|Queue|Topic)$/.test(resource.kind ?? ""))
    return undefined;
  const owner = attachedTo ? resourceNamedBy(attachedTo) : resource;
  return { resource: owner, name: owner ? owner.physicalName() : kind === "s3" ? attachedTo : undefined };
}

/** The offsets of the bucket's name in an ARN that is spelt out. */
function nameRange(text: string): [start: number, end: number] | undefined {
  const [whole, name = ""] = /^arn:[^:]*:s3:::([^/]*)/.exec(text) ?? [];
  return whole === undefined ? undefined : [whole.length - name.length, whole.length];
}

function isForeign({ parts, text, shape }: StringItem, own: Identity, { kind }: Policy): boolean {
  if (text === "*") return kind === "s3";
  const arn = splitArn(shape);
  if (!arn || hasHoles(arn.service) || text.includes("${") || arnFault(parts)) return false;
  if (arn.service !== SERVICES[kind]) return !/^s3|\*/.test(arn.service);
  const range = nameRange(text);
  const naming = range ? sliceParts(parts, ...range) : parts.slice(0, 1);
  const isWhole = naming.length === 1 && (range !== undefined || /^\uFDD0(?:\/|$)/.test(text));
  const other = isWhole ? resourceIn(naming[0]) : undefined;
  if (other && other === own.resource) return false;
  const [given, named] = [own.name, other?.physicalName()].map((name) => name && partsOf(name));
  const ownName = given ?? generatedName(own);
  const otherName = other ? named : range && naming;
  if (ownName && otherName && differ(ownName, otherName)) return true;
  return other !== undefined && own.resource !== undefined && [other, own.resource].every(isCreatedHere);
}

/** The pattern of the name that the provider makes from a `bucket_prefix`. */
function generatedName({ resource }: Identity): Part[] | undefined {
  const prefix = resource && terraformInstanceOf(resource)?.argument("bucket_prefix");
  return prefix?.kind === "string" ? [...prefix.parts, { text: "?*" }] : undefined;
}

/** Two resources that are both created here are two things, while a data source may look up either. */
function isCreatedHere({ mode, address }: Resource): boolean {
  return mode !== "data" && address.steps.every(({ key }) => key !== ANY_KEY);
}

/** Holes with one name are one value, so what two names share at either end is set aside before they are compared. */
function differ(own: readonly Part[], other: readonly Part[]): boolean {
  const tokens = (parts: readonly Part[]): unknown[] =>
    parts.flatMap((part): unknown[] =>
      "hole" in part ? [part.hole.name === undefined ? part : `hole ${part.hole.name}`] : part.text.split(""),
    );
  const [a, b] = [tokens(own), tokens(other)];
  let [head, tail] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const middle = (parts: readonly Part[], length: number): string => flatText(parts).slice(head, length - tail);
  return !mayOverlap(middle(own, a.length), middle(other, b.length));
}

function renamed({ value, parts, text }: StringItem, own: Identity): Edits {
  const range = nameRange(text);
  const [part] = range ? sliceParts(parts, ...range) : parts;
  const other = resourceIn(part);
  if (other && own.resource && part && "hole" in part) {
    const span = spanOf(part.hole);
    const [from, to] = [other, own.resource].map(({ address }) =>
      address.text.replace(/^(?:module\.[\w-]+(?:\[[^\]]*\])?\.)+/, ""),
    );
    const isSibling =
      from && to && other.address.text.slice(0, -from.length) === own.resource.address.text.slice(0, -to.length);
    const at = from ? textOf(span).lastIndexOf(from) : -1;
    return isSibling && at >= 0
      ? [replace({ file: span.file, start: span.start + at, end: span.start + at + from.length }, to)]
      : undefined;
  }
  const name = own.name?.sensitive ? undefined : knownText(own.name);
  if (name === undefined || value.kind !== "string") return undefined;
  return range && !sliceParts(parts, ...range).some(({ site }) => site)
    ? replaceText(value, ...range, name)
    : undefined;
}

/** Where a template gets the bucket's name from its call, the call is given the policy's own bucket. */
function repointed({ parts, text }: StringItem, { received, site: { attachedTo, span } }: Policy): Edits {
  const range = nameRange(text);
  const [variable, ...others] = new Set(range && sliceParts(parts, ...range).map(({ site }) => site && textOf(site)));
  const variables = callHolding(received, "templatefile")?.arguments[1];
  if (!attachedTo || others.length > 0 || variables?.kind !== "object" || !encloses(span, variables)) return undefined;
  const entry = variables.entries.find(({ key }) => `\${${textOf(key)}}` === variable);
  return entry && [replace(entry.value, textOf(attachedTo.origin.span))];
}

function rebuilt({ value, container, parts, text }: StringItem, statement: Statement): Edits {
  const [range, name] = [nameRange(text), ownBucketName(statement)];
  if (range && name)
    return replaceValue(value, { parts: [...sliceParts(parts, 0, range[0]), ...name, ...sliceParts(parts, range[1])] });
  const arns = text === "*" ? ownBucketArns(statement) : undefined;
  return arns && replaceItem(container, value, arns);
}
