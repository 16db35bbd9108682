import { setImmediate } from "node:timers/promises";
import { debuglog } from "node:util";
import type { Executor, Task, Workload } from "../engine/executor.ts";
import { countLeft, queueOf, takeFrom, type TaskQueue } from "./task-queue.ts";

const debug = debuglog("preapply");

/** Has one worker take from a queue until it is empty. It gives serialized results by the index of their task. */
export type Drain = (queue: TaskQueue) => Promise<ReadonlyMap<number, unknown>>;

/** Shares tasks between this thread and workers that see the same files. */
export class ParallelExecutor implements Executor {
  readonly isParallel = true;
  readonly #workers: number;
  readonly #drain: Drain;
  readonly #parsed = new Set<string>();

  constructor(workers: number, drain: Drain) {
    this.#workers = workers;
    this.#drain = drain;
  }

  async execute<T extends Task, Result>(workload: Workload<T, Result>): Promise<Result[]> {
    const { tasks, onProgress } = workload;
    const queue = queueOf(tasks);
    const received = new Map<number, unknown>();
    const pending = new Set<Promise<void>>();
    while (pending.size < Math.min(this.#workers, tasks.length - 1)) {
      const reply = this.#drain(queue)
        .then((results) => results.forEach((result, index) => received.set(index, result)))
        .catch((error: unknown) => debug("a worker failed: %s", error))
        .finally(() => pending.delete(reply));
      pending.add(reply);
    }

    const own = new Map<number, Result>();
    for (const [index, task] of takeFrom(queue, this.#parsed)) {
      // A worker is sent its next queue only when the event loop turns.
      await setImmediate();
      own.set(index, await workload.run(task));
      onProgress?.(countLeft(queue));
    }
    // A worker that is still starting has taken nothing, and is not waited for.
    while (own.size + received.size < tasks.length && pending.size > 0) await Promise.race(pending);

    const results: Result[] = [];
    for (const [index, task] of tasks.entries()) {
      if (received.has(index)) results.push(workload.deserialize(received.get(index), task));
      // What a failed worker took is done here after all.
      else results.push(own.get(index) ?? (await workload.run(task)));
    }
    return results;
  }
}
