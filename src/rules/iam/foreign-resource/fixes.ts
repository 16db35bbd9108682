import type { StringItem } from "../../../aws/element.ts";
import type { Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { expressionWrittenAt } from "../../../edits/hcl-tree.ts";
import { type Edits, replaceItem, replaceText, replaceValue } from "../../../edits/index.ts";
import { replace } from "../../../source/edit.ts";
import { encloses, textOf } from "../../../source/span.ts";
import { callBehind, spanOf } from "../../../values/origin.ts";
import { knownText, sliceParts } from "../../../values/strings.ts";
import { ownBucketArns, ownBucketName } from "../shared/fixes/own-bucket.ts";
import { nameRange, type Owner, resourceIn } from "./owner.ts";

export function namingOwner(item: StringItem, own: Owner, statement: Statement): Edits {
  return renamed(item, own) ?? rebuilt(item, statement) ?? repointed(item, statement.policy);
}

function renamed({ value, parts, text }: StringItem, own: Owner): Edits {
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
  const argument = callBehind(received, "templatefile")?.arguments[1];
  const variables = argument && expressionWrittenAt(argument);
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
