import { equalsIgnoringCase, nearest } from "../values/nearest.ts";
import { eligible, wordsOf } from "./lookalikes.ts";

/** Last words that say only how a thing is given, and that people leave out. */
const QUALIFIERS =
  /^(?:(?:id|name|arn|url|key|path|block|range|address|type|class|size|count|number|version|value|prefix|day|hour|minute|second)(?:e?s)?|list|map|set|config|enabled|[gm]i?b|ms)$/;

function only(names: readonly string[]): string | undefined {
  return names.length === 1 ? names[0] : undefined;
}

/** The one candidate that is the same name with a slip in it, in another case style, or with its words in another order. */
export function misspelt(name: string, candidates: Iterable<string>): string | undefined {
  return closest(name, eligible(name, candidates));
}

function closest(name: string, others: readonly string[]): string | undefined {
  const essence = (text: string): string => wordsOf(text).sort().join("");
  const wanted = essence(name);
  const close = only(others.filter((other) => essence(other) === wanted));
  return (
    close ??
    nearest(
      name,
      others.filter((other) => !swapsWord(name, other)),
    )
  );
}

/** The closest candidate, unless it names another thing, as `MaxSize` does beside `MinSize`. */
export function slipFor(name: string, candidates: Iterable<string>): string | undefined {
  const close = nearest(name, candidates);
  return close === undefined || equalsIgnoringCase(name, close) ? close : misspelt(name, [close]);
}

/** `vpc_cidr` and `vpc_id` are a few letters apart, but those letters are a word. */
function swapsWord(name: string, other: string): boolean {
  const [ours, theirs] = [wordsOf(name), wordsOf(other)];
  const at = ours.findIndex((word, index) => word !== theirs[index]);
  const [a, b] = [ours[at], theirs[at]];
  if (a === undefined || b === undefined || ours.length === 1 || ours.length !== theirs.length) return false;
  return a.length + b.length > 5 && !isSameWord(a, b) && nearest(a, [b]) === undefined && nearest(b, [a]) === undefined;
}

/** For a name that is certainly wrong: also the one candidate that has words added, left out or cut short. */
export function meant(name: string, candidates: Iterable<string>): string | undefined {
  const others = eligible(name, candidates);
  const words = wordsOf(name);
  const isRelated = (other: string): boolean => {
    const theirs = wordsOf(other);
    const [fewer, more] = words.length <= theirs.length ? [words, theirs] : [theirs, words];
    const last = more.at(-1) ?? "";
    // `external_ip_firewall` is a firewall, and no longer an address.
    const isOtherNoun = !fewer.some((word) => isSameWord(word, last)) && !QUALIFIERS.test(last);
    // `namespace` is not short for `project_name`, though it begins with its last word.
    const isChance = fewer === words && more.length > 1 && fewer.every((word) => extendsQualifier(word, last));
    return (
      !isChance &&
      fewer.length > 0 &&
      !isOtherNoun &&
      // A long name with a further word, as `create_iam_role_policy` is to `create_iam_role`, is another thing.
      more.length - fewer.length <= (fewer.length < 3 ? 1 : 0) &&
      fewer.every((word) => more.some((longer) => isSameWord(word, longer)))
    );
  };
  return closest(name, others) ?? only(others.filter(isRelated));
}

function extendsQualifier(word: string, qualifier: string): boolean {
  return word.startsWith(qualifier) && QUALIFIERS.test(qualifier) && !QUALIFIERS.test(word);
}

function isSameWord(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= 3 && (a.startsWith(b) || b.startsWith(a)));
}
