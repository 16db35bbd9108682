import { splitArn } from "../../../aws/arn.ts";
import type { StringItem } from "../../../aws/element.ts";
import { mayApplyTo, resourcePattern } from "../../../aws/reach.ts";
import type { Statement } from "../../../aws/statement.ts";
import {
  addItem,
  allOf,
  type Draft,
  type Edits,
  removeItem,
  replaceMember,
  replaceText,
  replaceWithList,
} from "../../../edits/index.ts";
import { wrap } from "../../../source/edit.ts";
import { displayParts } from "../../../values/display.ts";
import { membersOf, notationOf } from "../../../values/origin.ts";
import { sliceParts } from "../../../values/strings.ts";
import type { Part } from "../../../values/value.ts";
import { type Fix, unsafe } from "../../rule.ts";
import { type ListedAction, takesNoResource, withOptionalArns } from "./actions.ts";

export function mismatchFixes(statement: Statement, idle: readonly ListedAction[], isWhollyIdle: boolean): Fix[] {
  const resources = statement.element("Resource").strings();
  const verb = statement.effect === "Deny" ? "denies" : "grants";
  const [anywhere, limited] = [idle.filter(takesNoResource), idle.filter((action) => !takesNoResource(action))];
  if (limited.length === 0) {
    const [only] = resources;
    const edits =
      isWhollyIdle && only && resources.length === 1
        ? replaceMember(only.container, only.value, "*")
        : inOwnStatement(statement, anywhere);
    return [unsafe(`Give these actions the resource \`*\`, the only one that they take. That ${verb} them.`, edits)];
  }

  const seen = new Set<string>();
  const changes = resources.flatMap((item) => {
    const parts = otherLevel(item);
    const helps =
      parts &&
      limited.some(({ matches }) =>
        matches.some((action) => mayApplyTo(action, resourcePattern(withOptionalArns(parts)))),
      );
    if (!parts || !helps || seen.has(displayParts(parts))) return [];
    seen.add(displayParts(parts));
    const [other, own] = [{ parts }, { copy: item.value }];
    if (isWhollyIdle && resources.length === 1) return [replaceMember(item.container, item.value, other)];
    return [replaceWithList(item.container, item.value, item.text.includes("/") ? [other, own] : [own, other])];
  });
  const edits =
    changes.length > 0
      ? allOf(...changes, ...(anywhere.length > 0 ? [inOwnStatement(statement, anywhere)] : []))
      : undefined;
  const level = resources.some(({ text }) => text.includes("/"))
    ? "the bucket itself"
    : "all the objects in the bucket";
  return [
    ...(limited.some(({ service }) => service === "s3") ? [edits, mapped(statement, isWhollyIdle)] : []).map((each) =>
      unsafe(`Name ${level}, which ${verb} the actions there.`, each),
    ),
    unsafe(`Add the type of the resource, which ${verb} the actions there.`, typed(resources, limited)),
    unsafe(`Mend what follows the resource's type, which ${verb} the actions there.`, separated(resources, limited)),
  ];
}

/** A bucket's objects, or the bucket of some objects. */
function otherLevel({ parts, text }: StringItem): Part[] | undefined {
  if (splitArn(resourcePattern(withOptionalArns(parts)))?.service !== "s3") return undefined;
  const slash = text.indexOf("/");
  if (slash === text.length - 1) return [...parts, { text: "*" }];
  return slash < 0 ? [...parts, { text: "/*" }] : sliceParts(parts, 0, slash);
}

/** Maps a computed HCL list, which has no item to edit, from buckets to objects or back. */
function mapped(statement: Statement, isWhollyIdle: boolean): Edits {
  const resource = statement.element("Resource");
  const written = membersOf(statement.value).find(({ key }) => key === "Resource")?.valueSpan;
  const areBuckets = resource.strings().every((item) => !item.text.includes("/") && otherLevel(item));
  const isHcl = ["hcl", "policy-block"].includes(notationOf(statement.value) ?? "");
  const areObjects = resource.strings().every((item) => item.text.includes("/") && otherLevel(item));
  const isList = resource.items().every(({ container }) => container !== resource.owner);
  if (!written || !isHcl || !isList || !(areBuckets || areObjects)) return undefined;
  const other = areBuckets ? '"${arn}/*"' : 'split("/", arn)[0]';
  return isWhollyIdle
    ? wrap(written, "[for arn in ", ` : ${other}]`)
    : wrap(written, "flatten([for arn in ", ` : [arn, ${other}]])`);
}

/** Puts the type that the actions need, such as `table/`, before a bare name. */
function typed(resources: readonly StringItem[], idle: readonly ListedAction[]): Edits {
  const formats = idle
    .flatMap(({ matches }) => matches)
    .flatMap(({ resourceTypes }) => resourceTypes.slice(0, 1).flatMap(({ arnFormats }) => arnFormats));
  const [type, ...others] = new Set(formats.map(typeIn));
  const [only] = resources;
  const arn = only && splitArn(only.text);
  const isBare = arn && arn.service === idle[0]?.service && !/[:/]/.test(arn.resource);
  if (!isBare || type === undefined || others.length > 0 || resources.length > 1 || only.value.kind !== "string")
    return undefined;
  const start = only.text.length - arn.resource.length;
  return replaceText(only.value, start, start, type);
}

/** Corrects `function/app` or `table:jobs`: services differ in what follows the type. */
function separated(resources: readonly StringItem[], idle: readonly ListedAction[]): Edits {
  const starts = idle
    .flatMap(({ matches }) => matches)
    .flatMap(({ resourceTypes }) => resourceTypes.flatMap(({ arnFormats }) => arnFormats))
    .map(typeIn);
  const edits = resources.flatMap(({ text, value }) => {
    const [arn, written] = [splitArn(text), typeIn(text)];
    const suggestion = written?.slice(0, -1).concat(written.endsWith("/") ? ":" : "/");
    const isOwn = idle.some(({ service }) => service === arn?.service);
    if (!arn || !suggestion || !isOwn || !starts.includes(suggestion) || value.kind !== "string") return [];
    const start = text.length - arn.resource.length;
    return [replaceText(value, start, start + suggestion.length, suggestion)];
  });
  return edits.length > 0 ? allOf(...edits) : undefined;
}

/** The type with which an ARN's resource starts, and its separator. */
function typeIn(arn: string): string | undefined {
  return /^[\w-]+[:/]/.exec(splitArn(arn)?.resource ?? "")?.[0];
}

/** Moves actions to a new statement with the same effect, unless a condition or a principal would have to go along. */
function inOwnStatement(statement: Statement, actions: readonly ListedAction[]): Edits {
  const { effect, value, container } = statement;
  const isAll = actions.length === statement.element("Action").items().length;
  if (!effect || isAll || value.entries.has("Condition") || value.entries.has("Principal")) return undefined;
  const entries: [string, Draft][] = [
    ["Effect", effect],
    ["Action", actions.map(({ item }) => item.text)],
    ["Resource", "*"],
  ];
  return allOf(...actions.map(({ item }) => removeItem(item.container, item.value)), addItem(container, { entries }));
}
