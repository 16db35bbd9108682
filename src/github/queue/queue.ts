import type { EventEmitter } from "node:events";
import type { Job } from "./job.ts";

/** Does a job, and says if it is to come back. It never throws. */
export type Perform = (job: Job) => Promise<Comeback | undefined>;

export interface Comeback {
  readonly job: Job;
  /** In milliseconds since the epoch. */
  readonly at: number;
}

export interface Queue {
  /** Emits each job that any process adds, under its key. */
  readonly additions: EventEmitter<Record<string, [Job]>>;
  /** The job takes the place of one with its key that waits, and does not wait for one that is to come back. */
  add(job: Job): Promise<void>;
  /** How many jobs wait or run. Throws if the queue cannot be reached. */
  size(): Promise<number>;
  /** Finishes the jobs that would otherwise be lost or cut off, and lets go of everything. */
  drain(): Promise<void>;
}

/** For one process. A job mostly waits for GitHub, so there are more of them than analysis threads. */
export const JOBS_AT_ONCE = 8;
/** An installation whose jobs are slow, or wait out a rate limit, leaves room for the others. */
export const JOBS_PER_INSTALLATION = JOBS_AT_ONCE / 2;
