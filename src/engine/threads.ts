import type { MessagePort, Worker } from "node:worker_threads";
import type { OnDone, Task, Team } from "./team.ts";

/** Those of one check: units, the outlines of modules, modules and templates, and the trials of fixes. */
const BATCHES = 4;

interface Message {
  readonly batch: number;
  readonly index: number;
  /** Absent if the sender took a number past its last task. */
  readonly done?: { readonly key: string; readonly parcel: unknown };
}

/** For each batch, the number of the next task that nobody has taken. */
export function newTickets(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(BATCHES * Int32Array.BYTES_PER_ELEMENT));
}

/**
 * Threads that all run the same check, and so come to the same batches of tasks without being told of them. Each takes
 * the next task that is free, and sends its result to the others by way of the leader.
 */
export class Threads implements Team {
  readonly leads: boolean;
  readonly #tickets: Int32Array;
  readonly #peers: readonly (Worker | MessagePort)[];
  readonly #received = new Map<string, Message>();
  #batch = 0;
  #hasLostPeer = false;
  #wake = (): void => undefined;

  /** The leader's peers are its workers, and a worker's only peer is its port to the leader. */
  constructor(tickets: Int32Array, peers: readonly (Worker | MessagePort)[], { leads }: { leads: boolean }) {
    this.leads = leads;
    this.#tickets = tickets;
    this.#peers = peers;
    for (const peer of peers) {
      peer.on("message", (message: Message) => {
        this.#received.set(`${message.batch} ${message.index}`, message);
        this.#send(message, peer);
        this.#wake();
      });
      peer.on("error", () => {
        this.#hasLostPeer = true;
        this.#wake();
      });
    }
  }

  async share<Result, Parcel>(tasks: readonly Task<Result, Parcel>[], onDone?: OnDone<Result>): Promise<Result[]> {
    const batch = this.#batch++;
    const own = new Map<number, Result>();
    const take = (): number => Atomics.add(this.#tickets, batch, 1);
    let index = take();
    for (let task; (task = tasks[index]); index = take()) {
      const result = await task.perform();
      this.#send({ batch, index, done: { key: task.key, parcel: task.pack(result) } });
      own.set(index, result);
      onDone?.(result, tasks.length - index - 1);
    }
    this.#send({ batch, index });

    const results: Result[] = [];
    for (const [at, task] of tasks.entries()) results.push(own.get(at) ?? (await this.#fromPeer(batch, at, task)));
    return results;
  }

  /** The task is done here after all if a peer has failed, or saw other files and so had another task by this number. */
  async #fromPeer<Result, Parcel>(batch: number, index: number, task: Task<Result, Parcel>): Promise<Result> {
    const name = `${batch} ${index}`;
    while (!this.#received.has(name) && !this.#hasLostPeer)
      await new Promise<void>((resolve) => (this.#wake = resolve));
    const done = this.#received.get(name)?.done;
    return done?.key === task.key ? task.unpack(done.parcel as Parcel) : task.perform();
  }

  #send(message: Message, except?: Worker | MessagePort): void {
    for (const peer of this.#peers) if (peer !== except) peer.postMessage(message);
  }
}
