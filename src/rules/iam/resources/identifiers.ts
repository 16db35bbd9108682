import type { StringItem } from "../../../aws/element.ts";
import { changeReference, type Edits } from "../../../edits/index.ts";
import { replace } from "../../../source/edit.ts";
import { type Span, textOf } from "../../../source/span.ts";
import { identifierRead } from "../../../resources/references.ts";
import { RESOURCE_TYPES } from "../../../terraform/aws/resource-types.ts";
import type { Part } from "../../../values/value.ts";
import { expressionAt } from "../syntax.ts";

/** A reference that gives something other than an ARN. */
export interface Identifier {
  readonly is: string;
  /** The CloudFormation type of what it identifies. */
  readonly kind?: string;
  /** Where it is read from its resource, if it is the whole string. */
  readonly readAt?: Span;
  /** Makes the reference give the ARN. */
  readonly toArn: () => Edits;
}

/** The identifier with which a string starts, if it is known not to be an ARN. */
export function leadingIdentifier({ value, parts }: StringItem): Identifier | undefined {
  const read = identifierRead(value);
  if (read && read.is !== "arn")
    return {
      is: read.is,
      kind: read.resource.kind,
      readAt: read.span,
      toArn: () => changeReference(value, "arn", read.resource),
    };
  const first = parts[0];
  if (!first || read) return undefined;
  const meaning = "hole" in first ? first.hole.meaning : undefined;
  if (!("hole" in first) || !meaning || !("kind" in meaning)) return configuredName(first);
  return meaning.is === "arn" ? undefined : { ...meaning, toArn: () => changeReference(first.hole, "arn") };
}

/** A name that the files configure is plain text by now, so only its interpolation still tells what it is. */
function configuredName({ site }: Part): Identifier | undefined {
  const isInterpolation = site && /^\$\{\s*aws_/.test(textOf(site));
  const read = isInterpolation
    ? expressionAt({ file: site.file, start: site.start + 2, end: site.end - 1 })
    : undefined;
  if (read?.kind !== "attribute") return undefined;
  const type = RESOURCE_TYPES[textOf(read).replace(/\W.*/s, "")];
  const isName = type && (read.name === type.name || (read.name === "id" && type.id === "name"));
  return isName ? { is: "name", kind: type.kind, toArn: () => [replace(read.nameSpan, "arn")] } : undefined;
}
