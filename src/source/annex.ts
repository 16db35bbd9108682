/** A subclass adds its private fields to whatever this constructor returns, which is the object that it is given. */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class
class Given {
  constructor(object: object) {
    return object;
  }
}

export interface SideTable<Key extends object, Entry> {
  has(key: Key): boolean;
  get(key: Key): Entry | undefined;
  set(key: Key, entry: Entry): void;
}

/**
 * Like a `WeakMap`, but each entry is a private field of its key. V8 keeps a `WeakMap`'s values until a full collection, so
 * one that leads back to a module's instance has that whole evaluation copied to the old heap. A field lasts as long as its
 * key does, so an annex is for making once, at the top of a file.
 */
export function annex<Key extends object, Entry>(): SideTable<Key, Entry> {
  return class Annexed extends Given {
    #entry: Entry | undefined;

    static has(key: Key): boolean {
      return #entry in key;
    }

    static get(key: Key): Entry | undefined {
      return #entry in key ? key.#entry : undefined;
    }

    static set(key: Key, entry: Entry): void {
      (#entry in key ? key : new Annexed(key)).#entry = entry;
    }
  };
}
