/** Files that are distilled from one large package. */
export interface Catalogue {
  /** The package. */
  readonly source: string;
  /** For the notice: what the files hold. */
  readonly holds: string;
  /** How many levels of the JSON have a line for each entry, which is the unit of a diff. */
  readonly levels: number;
  /** The content of each file, by its name. The same source must give the same entries in the same order. */
  distil(): Files | Promise<Files>;
}

export type Files = Record<string, object>;

/** For what a source gives in no lasting order. */
export function sortedByKey<T>(entries: Iterable<readonly [string, T]>): Record<string, T> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}
