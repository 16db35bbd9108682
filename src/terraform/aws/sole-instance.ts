import { textOf } from "../../source/span.ts";
import { sourceOf } from "../../values/origin.ts";
import type { Part, Value } from "../../values/value.ts";
import { RESOURCE_TYPES } from "./resource-types.ts";

const SOLE_INSTANCE = /^(?:one\(|join\("",\s*)((?:data\.)?aws_\w+\.[\w-]+)(?:\[\*\]|\.\*)(?:\.|\[")(\w+)(?:"\])?\)$/;

/**
 * What `one(aws_iam_role.app[*].arn)` reads, or its older form with `join`. Both are unknown while the `count` is, though
 * they can only be that attribute of the one instance, or nothing.
 */
export function soleInstanceIn(value: Value): { declaration: string; attribute: string } | undefined {
  const [, declaration, attribute] =
    (value.kind === "unknown" ? SOLE_INSTANCE.exec(textOf(sourceOf(value.origin).span)) : undefined) ?? [];
  return declaration === undefined || attribute === undefined ? undefined : { declaration, attribute };
}

/** The parts as they are where the optional resources exist whose ARNs they read in that way. */
export function withSoleArns(parts: readonly Part[]): Part[] {
  return parts.map((part) => {
    if (!("hole" in part) || part.hole.meaning) return part;
    const sole = soleInstanceIn(part.hole);
    const kind = sole?.attribute === "arn" ? RESOURCE_TYPES[sole.declaration.split(".").at(-2) ?? ""]?.kind : undefined;
    return kind === undefined ? part : { ...part, hole: { ...part.hole, meaning: { is: "arn", kind } } };
  });
}
