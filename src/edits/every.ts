/** All the results, or nothing if one is missing. */
export function every<T>(results: readonly (T | undefined)[]): T[] | undefined {
  const found = results.filter((result) => result !== undefined);
  return found.length === results.length ? found : undefined;
}
