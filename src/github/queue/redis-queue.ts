import { EventEmitter, once } from "node:events";
import { type Job as Entry, DelayedError, Queue as BullQueue, Worker } from "bullmq";
import { Redis } from "ioredis";
import type { Log } from "../api/client.ts";
import { type Job, jobSchema, keyOf } from "./job.ts";
import { type Comeback, JOBS_AT_ONCE, JOBS_PER_INSTALLATION, type Perform, type Queue } from "./queue.ts";

const CONNECT_TIMEOUT_MS = 10_000;
/** A Redis that is frozen keeps its connections open and answers nothing. */
const COMMAND_TIMEOUT_MS = 2_000;
/** The jobs of a worker that died go to another after this long. Analysis is off the thread that renews the lock. */
const LOCK_MS = 15_000;
const STALLED_CHECK_MS = 5_000;
const MAX_STALLS = 5;
const BACKLOG_SECONDS = 3_600;
/** A job that finds its installation's places taken steps aside, for longer the more such jobs there are. */
const STEP_ASIDE_MS = { least: 250, each: 10, most: 30_000 };
/** The name of an entry that only adds its job when its time has come. A delayed job would hold up the next push. */
const REMINDER = "reminder";
const TIDY = { removeOnComplete: true, removeOnFail: true };

export async function connectRedis(url: string): Promise<Redis> {
  // While Redis is away, adding a job fails at once, so that GitHub shows the delivery as failed.
  const redis = new Redis(url, { enableOfflineQueue: false, commandTimeout: COMMAND_TIMEOUT_MS });
  try {
    await once(redis, "ready", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new Error(`The Redis server at REDIS_URL does not answer: ${(error as Error).message}`, { cause: error });
  }
}

/** Shares jobs among any number of processes. */
export class RedisQueue implements Queue {
  readonly additions = new EventEmitter<Record<string, [Job]>>();
  readonly #name: string;
  readonly #redis: Redis;
  readonly #workerRedis: Redis;
  readonly #subscriber: Redis;
  readonly #queue: BullQueue;
  /** The same queue, over the connection that waits for Redis to come back. */
  readonly #reminders: BullQueue;
  readonly #worker: Worker;
  readonly #running = new Set<Job>();

  constructor(redis: Redis, appId: number, perform: Perform, log: Log) {
    const name = `preapply-${appId}`;
    const report = (error: Error): void => log.warn(`Redis: ${error.message}`);
    const patient = { enableOfflineQueue: true, maxRetriesPerRequest: null, commandTimeout: undefined };
    this.#name = name;
    this.#redis = redis.on("error", report);
    this.#workerRedis = redis.duplicate(patient).on("error", report);
    this.#subscriber = redis.duplicate(patient).on("error", report);
    this.#subscriber
      .on("message", (_, message) => this.#hear(message))
      .subscribe(name)
      .catch(report);
    this.#queue = new BullQueue(name, { connection: redis }).on("error", report);
    this.#reminders = new BullQueue(name, { connection: this.#workerRedis }).on("error", report);
    this.#worker = new Worker(name, (entry, token) => this.#process(entry, token, perform), {
      connection: this.#workerRedis,
      concurrency: JOBS_AT_ONCE,
      lockDuration: LOCK_MS,
      stalledInterval: STALLED_CHECK_MS,
      maxStalledCount: MAX_STALLS,
    })
      .on("error", report)
      .on("failed", (_, error) => report(error));
  }

  /** An installation's nth waiting job has priority n, so each installation's first comes before any one's second. */
  async add(job: Job): Promise<void> {
    const backlog = this.#backlogOf(job);
    const text = JSON.stringify(job);
    const [, , priority] = await Promise.all([
      this.#redis.hset(backlog, keyOf(job), text),
      this.#redis.expire(backlog, BACKLOG_SECONDS),
      this.#redis.hlen(backlog),
      this.#redis.publish(this.#name, text),
    ]);
    await this.#queue.add(job.kind, job, {
      ...TIDY,
      priority: Math.max(priority, 1),
      deduplication: { id: keyOf(job), keepLastIfActive: true },
    });
  }

  size(): Promise<number> {
    return this.#queue.getJobCountByTypes("waiting", "prioritized", "delayed", "active");
  }

  /** Waiting jobs stay in Redis for the other workers. */
  async drain(): Promise<void> {
    await this.#worker.close();
    await Promise.all([this.#queue.close(), this.#reminders.close()]);
    for (const connection of [this.#subscriber, this.#workerRedis, this.#redis]) connection.disconnect();
  }

  #hear(message: string): void {
    const { data: job } = jobSchema.safeParse(JSON.parse(message));
    if (job) this.additions.emit(keyOf(job), job);
  }

  async #process(entry: Entry, token: string | undefined, perform: Perform): Promise<void> {
    const queued = jobSchema.parse(entry.data);
    if (entry.name === REMINDER) return this.add(queued);

    const busy = [...this.#running].filter(({ installation }) => installation === queued.installation);
    if (busy.length >= JOBS_PER_INSTALLATION) return this.#stepAside(entry, token, queued);
    this.#running.add(queued);
    try {
      const comeback = await perform(await this.#takeLatest(queued));
      if (comeback) await this.#remind(comeback);
    } finally {
      this.#running.delete(queued);
    }
  }

  /** BullMQ keeps the first of the jobs that wait under one key, and the backlog has the last. */
  async #takeLatest(queued: Job): Promise<Job> {
    const field = [this.#backlogOf(queued), keyOf(queued)] as const;
    const [latest] = await Promise.all([this.#workerRedis.hget(...field), this.#workerRedis.hdel(...field)]);
    return latest === null ? queued : jobSchema.parse(JSON.parse(latest));
  }

  async #stepAside(entry: Entry, token: string | undefined, job: Job): Promise<never> {
    const { least, each, most } = STEP_ASIDE_MS;
    const backlog = await this.#workerRedis.hlen(this.#backlogOf(job));
    await entry.moveToDelayed(Date.now() + Math.min(least + each * backlog, most), token);
    throw new DelayedError();
  }

  async #remind({ job, at }: Comeback): Promise<void> {
    const deduplication = { id: `${REMINDER}/${keyOf(job)}`, replace: true, keepLastIfActive: true };
    await this.#reminders.add(REMINDER, job, { ...TIDY, delay: Math.max(at - Date.now(), 1), deduplication });
  }

  /** The jobs that wait, by key. */
  #backlogOf({ installation }: Job): string {
    return `${this.#name}:waiting:${installation}`;
  }
}
