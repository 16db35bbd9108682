import { code } from "../../../values/prose.ts";
import type { Value } from "../../../values/value.ts";
import type { Report } from "../../rule.ts";

/** A value in a document, with the key that it is under: its own, or for an item that of its list. */
export interface Node {
  readonly value: Value;
  readonly key: string | undefined;
  readonly parent: Value | undefined;
  readonly isSensitive: boolean;
}

/** A collection with fewer values in it is quicker to search again than to remember. */
const WORTH_REMEMBERING = 24;

/**
 * A search for the values within one that pass a test. A large document reaches many variables, so the collections in
 * which nothing was found are remembered.
 */
export function searchFor(isWanted: (value: Value) => boolean): (root: Value) => Node[] {
  const barren = new WeakSet<object>();
  return (root) => {
    const found: Node[] = [];
    let visited = 0;
    const visit = (value: Value, key: string | undefined, parent: Value | undefined, isMarked: boolean): void => {
      visited++;
      const isSensitive = isMarked || value.sensitive === true;
      if (isWanted(value)) found.push({ value, key, parent, isSensitive });
      const members = value.kind === "mapping" ? value.entries : value.kind === "sequence" ? value.items : undefined;
      if (!members || barren.has(members)) return;
      const foundBefore = found.length;
      const visitedBefore = visited;
      members.forEach((member: Value, step: string | number) =>
        visit(member, typeof step === "string" ? step : key, value, isSensitive),
      );
      if (found.length === foundBefore && visited - visitedBefore >= WORTH_REMEMBERING) barren.add(members);
    };
    visit(root, undefined, undefined, false);
    return found;
  };
}

export function repeatedKey(key: string): Pick<Report, "title" | "message" | "about"> {
  return {
    title: "An earlier value of this key will be lost.",
    message: `${code(key)} is already set in this object, and Terraform keeps only the last value without a word.`,
    about: key,
  };
}
