import { addAbortListener } from "node:events";
import { createRequire } from "node:module";
import { LRUCache } from "lru-cache";
import { Piscina } from "piscina";
import { Unfinished } from "../unfinished.ts";
import type { Answer, Assignment, Task } from "./task.ts";
import { Turns } from "./turns.ts";

export interface ThreadLimits {
  readonly threads: number;
  readonly timeoutSeconds: number;
  readonly memoryMegabytes: number;
}

/** Whom an analysis is for, and the signal that it is no longer wanted. */
export interface Requester {
  readonly installation: number;
  readonly signal?: AbortSignal;
}

const REPOSITORIES_REMEMBERED = 1_000;
/** How long an installation with no thread waits before it takes one from another, as a share of the time limit. */
const PATIENCE = 1 / 40;
/** A thread that stops when it is asked keeps what it remembers of repositories. One that does not is replaced. */
const STOP_MS = 1_000;

/** Runs tasks off the main thread, within limits, and where it can on the thread that last saw the repository. */
export class Threads {
  readonly #limits: ThreadLimits;
  /** Pools of one thread each: Piscina replaces a thread that dies, and the choice among them stays here. */
  readonly #pools: readonly Piscina[];
  readonly #idle: Set<Piscina>;
  readonly #turns: Turns;
  /** By repository, the threads that have seen it, latest first. */
  readonly #warm = new LRUCache<string, readonly Piscina[]>({ max: REPOSITORIES_REMEMBERED });

  constructor(limits: ThreadLimits) {
    const options = {
      filename: createRequire(import.meta.url).resolve("#dist/analysis-thread.js"),
      minThreads: 1,
      maxThreads: 1,
      // The code that evaluates a pull request cannot see the server's secrets.
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: limits.memoryMegabytes },
    };
    this.#limits = limits;
    // A thread can also run out of memory between tasks. It is replaced, and no task is the worse for it.
    this.#pools = Array.from({ length: limits.threads }, () => new Piscina(options).on("error", () => undefined));
    this.#idle = new Set(this.#pools);
    this.#turns = new Turns(limits.threads, limits.timeoutSeconds * 1000 * PATIENCE);
  }

  run<Result>(task: Task, { installation, signal = new AbortController().signal }: Requester): Promise<Answer<Result>> {
    return this.#turns.take(installation, signal, async (stop) => {
      const pool = this.#take(task.revisions.repositoryUrl);
      try {
        return await this.#runOn<Result>(pool, task, stop, { mayRetry: pool.completed > 0 });
      } finally {
        this.#idle.add(pool);
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.destroy()));
  }

  #take(repository: string): Piscina {
    const warm = this.#warm.get(repository) ?? [];
    const pool = [...warm, ...this.#idle].find((candidate) => this.#idle.has(candidate));
    if (!pool) throw new Error("More tasks are running than there are threads.");
    this.#idle.delete(pool);
    this.#warm.set(repository, [...new Set([pool, ...warm])]);
    return pool;
  }

  async #runOn<Result>(
    pool: Piscina,
    task: Task,
    stop: AbortSignal,
    { mayRetry }: { mayRetry: boolean },
  ): Promise<Answer<Result>> {
    stop.throwIfAborted();
    const { timeoutSeconds, memoryMegabytes } = this.#limits;
    const stopFlag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const kill = new AbortController();
    let timer = setTimeout(() => kill.abort(), timeoutSeconds * 1000);
    const listening = addAbortListener(stop, () => {
      Atomics.store(stopFlag, 0, 1);
      clearTimeout(timer);
      timer = setTimeout(() => kill.abort(), STOP_MS);
    });
    try {
      return (await pool.run({ task, stopFlag } satisfies Assignment, { signal: kill.signal })) as Answer<Result>;
    } catch (error) {
      stop.throwIfAborted();
      if (kill.signal.aborted) throw new Unfinished("time", `the analysis took more than ${timeoutSeconds} s`);
      if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      // What filled the memory may have been kept from other repositories, and the thread's successor is empty.
      if (!mayRetry) throw new Unfinished("memory", `the analysis needed more than ${memoryMegabytes} MB of memory`);
    } finally {
      clearTimeout(timer);
      listening[Symbol.dispose]();
    }
    return this.#runOn(pool, task, stop, { mayRetry: false });
  }
}
