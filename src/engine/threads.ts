import type { MessagePort, Worker } from "node:worker_threads";
import type { Evaluation } from "./evaluation.ts";
import { evaluateTask, type OnEvaluated, type Task, type Team } from "./team.ts";
import { pack, type Parcel, unpack } from "./transport.ts";

/** Those of one check: units, then modules and templates, then the trials of fixes. */
const BATCHES = 3;

interface Message {
  readonly batch: number;
  readonly index: number;
  /** Absent if the sender took a number past its last task. */
  readonly done?: { readonly key: string; readonly parcel: Parcel };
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

  async evaluate(tasks: readonly Task[], onEvaluated?: OnEvaluated): Promise<Map<Task, Evaluation>> {
    const batch = this.#batch++;
    const evaluations = new Map<Task, Evaluation>();
    for (;;) {
      const index = Atomics.add(this.#tickets, batch, 1);
      const task = tasks[index];
      const evaluation = task && (await evaluateTask(task));
      this.#send({ batch, index, done: evaluation && { key: task.key, parcel: pack(evaluation) } });
      if (!evaluation) break;
      evaluations.set(task, evaluation);
      onEvaluated?.(evaluation, tasks.length - index - 1);
    }
    for (const [index, task] of tasks.entries())
      if (!evaluations.has(task)) evaluations.set(task, await this.#fromPeer(batch, index, task));
    return evaluations;
  }

  /** The task is done here after all if a peer has failed, or saw other files and so had another task by this number. */
  async #fromPeer(batch: number, index: number, task: Task): Promise<Evaluation> {
    const name = `${batch} ${index}`;
    while (!this.#received.has(name) && !this.#hasLostPeer)
      await new Promise<void>((resolve) => (this.#wake = resolve));
    const done = this.#received.get(name)?.done;
    return done?.key === task.key ? unpack(done.parcel, task) : evaluateTask(task);
  }

  #send(message: Message, except?: Worker | MessagePort): void {
    for (const peer of this.#peers) if (peer !== except) peer.postMessage(message);
  }
}
