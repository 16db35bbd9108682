/** Those of one check: units, the outlines of modules, modules and templates, and the trials of fixes. */
const BATCHES = 4;
const MAX_TASKS = 2 ** 16;

/** Which tasks of each batch a thread has taken, in memory that the threads share. */
export class Claims {
  readonly memory: SharedArrayBuffer;
  readonly #counts: Int32Array;
  /** For each number of a task, a bit for each batch. */
  readonly #taken: Uint8Array;

  constructor(memory = new SharedArrayBuffer(BATCHES * Int32Array.BYTES_PER_ELEMENT + MAX_TASKS)) {
    this.memory = memory;
    this.#counts = new Int32Array(memory, 0, BATCHES);
    this.#taken = new Uint8Array(memory, this.#counts.byteLength);
  }

  /** Whether the task is now this thread's to do. Past the last that there is room for, each thread does its own. */
  take(batch: number, index: number): boolean {
    if (index >= MAX_TASKS) return true;
    const isFree = (Atomics.or(this.#taken, index, 1 << batch) & (1 << batch)) === 0;
    if (isFree) Atomics.add(this.#counts, batch, 1);
    return isFree;
  }

  count(batch: number): number {
    return Atomics.load(this.#counts, batch);
  }
}
