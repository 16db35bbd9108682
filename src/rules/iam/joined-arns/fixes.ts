import type { StringItem } from "../../../aws/element.ts";
import type { Joined } from "../../../aws/joined.ts";
import { type Edits, replaceWithList } from "../../../edits/index.ts";
import { flatText } from "../../../values/strings.ts";
import { asEncodedList } from "../shared/fixes/hcl-expressions.ts";

export function asListItems({ container, value }: StringItem, pieces: Joined["pieces"]): Edits {
  // A piece with a space in it holds more than the one value that was recognised.
  if (pieces.some((piece) => /\s/.test(flatText(piece)))) return undefined;
  return (
    replaceWithList(
      container,
      value,
      pieces.map((parts) => ({ parts })),
    ) ?? asEncodedList(container, value)
  );
}
