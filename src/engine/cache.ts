/** Enough for a merge base, a head and the head before it. */
const VERSIONS_KEPT = 3;
/** A key that this many checks in a row had no use for is dropped. */
const IDLE_CHECKS = 16;

/** Keeps the last few versions under each key, for as long as checks use them. */
export class VersionCache<T> {
  readonly #entries = new Map<string, { versions: T[]; lastUsed: number }>();
  #clock = 0;

  find(key: string, fits: (version: T) => boolean): T | undefined {
    const entry = this.#entries.get(key);
    const found = entry?.versions.find(fits);
    const isUpToDate = entry?.lastUsed === this.#clock && entry.versions[0] === found;
    return found === undefined || isUpToDate ? found : this.add(key, found);
  }

  add(key: string, version: T): T {
    const others = this.#entries.get(key)?.versions.filter((other) => other !== version) ?? [];
    this.#entries.set(key, { versions: [version, ...others].slice(0, VERSIONS_KEPT), lastUsed: this.#clock });
    return version;
  }

  /** Called once for each check. */
  age(): void {
    this.#clock++;
    for (const [key, { lastUsed }] of this.#entries)
      if (this.#clock - lastUsed > IDLE_CHECKS) this.#entries.delete(key);
  }
}
