import type { Attribute } from "../../../hcl/ast.ts";
import { descendantsOf, literalText } from "../../../hcl/walk.ts";
import { replace } from "../../../source/edit.ts";
import { encloses, textOf } from "../../../source/span.ts";
import { memberNamed } from "../../../terragrunt/inputs.ts";
import { trailOf } from "../../../values/origin.ts";
import { code } from "../../../values/prose.ts";
import { takenFrom } from "../../../values/value.ts";
import type { Report } from "../../rule.ts";
import { unsafe } from "../../shared/fixes.ts";
import type { MissingMember } from "../shared/references.ts";

/**
 * Whether a stack is at fault for giving `given` where its unit reads another name. The unit says what it takes, and other
 * stacks may rely on that, unless it spells the name as the stack does elsewhere.
 */
export function isFaultOfStack({ target, holder }: MissingMember, given: string, attribute: Attribute): boolean {
  const isFromStack = trailOf(target.origin).some(({ label }) => label === "values");
  const nodes = descendantsOf(attribute.value);
  const isNamedAfterIt =
    attribute.name === given ||
    nodes
      .flatMap((node) => (node.kind === "object" ? node.entries : []))
      .some(({ key, value }) => encloses(value, holder) && (literalText(key) ?? textOf(key)) === given);
  const readsItToo = nodes.some(
    (node) => node.kind === "attribute" && node.name === given && textOf(node.target) === textOf(holder),
  );
  return isFromStack && !isNamedAfterIt && !readsItToo;
}

/** The finding, placed at the stack's own key. Nothing if that key is not written out. */
export function atKeyOfStack(
  { name, target, holder }: MissingMember,
  given: string,
): Pick<Report, "at" | "message" | "related" | "fixes"> | undefined {
  const entry = target.entries.get(given);
  const key = entry && memberNamed(given, takenFrom(target, entry, holder))?.[1].keySpan;
  if (!key) return undefined;
  const isPlain = textOf(key).replace(/^(["'])(.*)\1$/, "$2") === given && /^[A-Za-z_][\w-]*$/.test(name);
  const edits = isPlain ? [replace(key, textOf(key).replace(given, name))] : undefined;
  return {
    at: key,
    message: `${code(holder.file.path)} reads ${code(`${textOf(holder)}.${name}`)}, and the stack gives it ${code(given)} instead.`,
    related: [{ span: holder, label: `${name} is read here` }],
    fixes: [unsafe(`Rename ${code(given)} to ${code(name)}.`, edits)],
  };
}
