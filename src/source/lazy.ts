import { createRequire } from "node:module";

const load = createRequire(import.meta.url);

export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** A library or a `#data/` file, loaded on first use so that a run pays only for what it needs. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names the module's type
export function lazyModule<Module>(specifier: string): () => Module {
  return once(() => load(specifier) as Module);
}

/** Remembers a result for as long as its argument lives, such as the syntax tree of a file. */
export function memoizeWeakly<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute(key)));
    return result as Result;
  };
}

const MAX_REMEMBERED = 8192;
const MAX_REMEMBERED_LENGTH = 512;

/** Remembers the results for short texts, such as the names of actions. It starts afresh when full, as a server runs on. */
export function memoizeText<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, { value: Result }>();
  return (text) => {
    const known = results.get(text);
    if (known) return known.value;
    if (text.length > MAX_REMEMBERED_LENGTH) return compute(text);
    if (results.size === MAX_REMEMBERED) results.clear();
    // A slice of a file would keep all of the file alive.
    const copy = ` ${text}`.slice(1);
    const value = compute(copy);
    results.set(copy, { value });
    return value;
  };
}
