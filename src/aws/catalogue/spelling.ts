/** The words of a name in camel case, in lower case: `ListObjectsV2` has `list`, `objects` and `v2`. */
export function camelWordsOf(name: string): string[] {
  return (name.match(/[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+/g) ?? []).map((word) => word.toLowerCase());
}

/**
 * Whether a name that is close to a real one is a typo, and not something newer than the catalogue. New names are made of
 * the words that AWS uses already, as `DisassociateUser` is next to `AssociateUser`. A typo makes a word that it never uses,
 * or gets a plural wrong.
 */
export function isTypo(written: string, real: string, vocabulary: ReadonlySet<string>): boolean {
  const singular = (name: string): string =>
    camelWordsOf(name)
      .map((word) => word.replace(/ies$/, "y").replace(/(?<=s|x|ch)es$|(?<!s)s$/, ""))
      .join("");
  if (singular(written) === singular(real)) return true;
  if (written.replace(/\D/g, "") !== real.replace(/\D/g, "")) return false;
  return camelWordsOf(written).some((word) => !vocabulary.has(word));
}
