/** Work that waits for a turn, or has one. */
interface Ticket {
  readonly party: number;
  readonly eviction: AbortController;
  readonly begin: () => void;
  isOverdue: boolean;
}

/**
 * Shares a few places among parties. A free place goes to the party that holds fewest, and then to the one whose last
 * turn is longest ago. A party that has waited too long with none takes one from a party that holds several.
 */
export class Turns {
  readonly #places: number;
  readonly #patienceMs: number;
  /** In the order in which they began. */
  readonly #running = new Set<Ticket>();
  /** In the order in which they came, but for a party that has just had a turn, whose tickets go to the back. */
  #waiting: Ticket[] = [];

  constructor(places: number, patienceMs: number) {
    this.#places = places;
    this.#patienceMs = patienceMs;
  }

  /** `work` must fail soon after its signal. If that was to make room for another party, it is started again. */
  async take<T>(party: number, signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    for (;;) {
      const ticket = await this.#wait(party, signal);
      try {
        return await work(AbortSignal.any([signal, ticket.eviction.signal]));
      } catch (error) {
        if (!ticket.eviction.signal.aborted) throw error;
      } finally {
        this.#release(ticket);
      }
    }
  }

  async #wait(party: number, signal: AbortSignal): Promise<Ticket> {
    signal.throwIfAborted();
    let begin!: () => void;
    const begun = new Promise<void>((resolve) => (begin = resolve));
    const ticket = { party, begin, eviction: new AbortController(), isOverdue: false };
    const patience = setTimeout(() => {
      ticket.isOverdue = true;
      this.#deal();
    }, this.#patienceMs);
    signal.addEventListener("abort", begin);

    this.#waiting.push(ticket);
    this.#deal();
    await begun;
    clearTimeout(patience);
    signal.removeEventListener("abort", begin);
    if (this.#running.has(ticket)) return ticket;
    this.#waiting = this.#waiting.filter((other) => other !== ticket);
    throw signal.reason;
  }

  #release(ticket: Ticket): void {
    this.#running.delete(ticket);
    this.#waiting.sort((a, b) => Number(a.party === ticket.party) - Number(b.party === ticket.party));
    this.#deal();
  }

  #deal(): void {
    for (let next; this.#running.size < this.#places && (next = this.#next());) {
      this.#waiting.splice(this.#waiting.indexOf(next), 1);
      this.#running.add(next);
      next.begin();
    }

    const running = [...this.#running];
    const isStarved = this.#waiting.some(({ party, isOverdue }) => isOverdue && this.#heldBy(party) === 0);
    // The ticket that began last has least to lose, and its party's first one always runs to its end.
    if (isStarved && !running.some(({ eviction }) => eviction.signal.aborted))
      running.findLast(({ party }) => this.#heldBy(party) > 1)?.eviction.abort();
  }

  #next(): Ticket | undefined {
    return this.#waiting.toSorted((a, b) => this.#heldBy(a.party) - this.#heldBy(b.party))[0];
  }

  #heldBy(party: number): number {
    return [...this.#running].filter((ticket) => ticket.party === party).length;
  }
}
