import type { Edits } from "../../../edits/index.ts";
import { boundValue } from "../../../hcl/scope.ts";
import { insertAfter } from "../../../source/edit.ts";
import { encloses, textOf } from "../../../source/span.ts";
import { iteratorOf } from "../../../terraform/block-instance.ts";
import type { BlockInstance } from "../../../terraform/instance.ts";
import { sourceOf } from "../../../values/origin.ts";
import type { Value } from "../../../values/value.ts";

/** A `dynamic` statement gets its key after its Sid, without the characters that IAM refuses there. */
export function numberedInLoop(sid: Value, document: BlockInstance): Edits {
  const { span } = sourceOf(sid.origin);
  const dynamic = document.block.body.blocks.find((block) => block.type === "dynamic" && encloses(block, span));
  const isOverList = document.blocks("statement").some(({ dynamic: maker, scope }) => {
    const iterator = maker && maker === dynamic ? boundValue(scope, iteratorOf(maker)) : undefined;
    return iterator?.kind === "mapping" && iterator.entries.get("key")?.kind === "number";
  });
  if (!dynamic || !textOf(span).endsWith('"')) return undefined;
  const key = `${iteratorOf(dynamic)}.key`;
  return [
    insertAfter(
      { file: span.file, start: span.start, end: span.end - 1 },
      `\${${isOverList ? key : `replace(${key}, "/[^0-9A-Za-z]/", "")`}}`,
    ),
  ];
}
