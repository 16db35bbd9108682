import type { MessagePort, Worker } from "node:worker_threads";
import type { Claims } from "./claims.ts";
import type { OnDone, Task, Team } from "./team.ts";

interface Message {
  readonly batch: number;
  readonly index: number;
  readonly key: string;
  readonly parcel: unknown;
}

/**
 * Threads that all run the same check, and so come to the same batches of tasks without being told of them. Each claims
 * tasks that are free, and sends their results to the others by way of the leader.
 */
export class Threads implements Team {
  readonly leads: boolean;
  readonly #claims: Claims;
  readonly #peers: readonly (Worker | MessagePort)[];
  readonly #received = new Map<string, Message>();
  readonly #familiar = new Set<string>();
  #batch = 0;
  #hasLostPeer = false;
  #wake = (): void => undefined;

  /** The leader's peers are its workers, and a worker's only peer is its port to the leader. */
  constructor(claims: Claims, peers: readonly (Worker | MessagePort)[], { leads }: { leads: boolean }) {
    this.leads = leads;
    this.#claims = claims;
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
    const isFamiliar = ([, { path }]: [number, Task<Result, Parcel>]): number => Number(this.#familiar.has(path));
    for (const [index, task] of [...tasks.entries()].sort((a, b) => isFamiliar(b) - isFamiliar(a))) {
      if (!this.#claims.take(batch, index)) continue;
      const result = await task.perform();
      this.#send({ batch, index, key: task.key, parcel: task.pack(result) });
      this.#familiar.add(task.path);
      own.set(index, result);
      onDone?.(result, Math.max(tasks.length - this.#claims.count(batch), 0));
    }

    const results: Result[] = [];
    for (const [at, task] of tasks.entries()) results.push(own.get(at) ?? (await this.#fromPeer(batch, at, task)));
    return results;
  }

  /** The task is done here after all if a peer has failed, or saw other files and so had another task by this number. */
  async #fromPeer<Result, Parcel>(batch: number, index: number, task: Task<Result, Parcel>): Promise<Result> {
    const name = `${batch} ${index}`;
    while (!this.#received.has(name) && !this.#hasLostPeer)
      await new Promise<void>((resolve) => (this.#wake = resolve));
    const message = this.#received.get(name);
    return message?.key === task.key ? task.unpack(message.parcel as Parcel) : task.perform();
  }

  #send(message: Message, except?: Worker | MessagePort): void {
    for (const peer of this.#peers) if (peer !== except) peer.postMessage(message);
  }
}
