import { textOf } from "../../source/span.ts";
import { sourceOf } from "../../values/origin.ts";
import type { Value } from "../../values/value.ts";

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
