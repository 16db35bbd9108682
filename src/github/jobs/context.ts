import type { Logger } from "probot";
import type { Analyst } from "../analysis/analyst.ts";
import type { Remote } from "../api/client.ts";
import type { Checks, Outcome } from "../publishing/checks.ts";
import type { Job } from "../queue/job.ts";

export interface JobContext {
  readonly remote: Remote;
  readonly checks: Checks;
  readonly analyst: Analyst;
  readonly log: Logger;
  readonly enqueue: (job: Job) => Promise<void>;
  /** Hears of each job that is added to follow this one, for as long as this one runs. */
  readonly onSuccessor: (listener: (job: Job) => void) => void;
}

export interface Ending {
  readonly result: JobResult;
  /** A failure that the job got past, and that may be worth another attempt. */
  readonly setback?: unknown;
}

/** For the log and the metrics. `docs/deployment.md` says what each means. */
export type JobResult =
  | Outcome["conclusion"]
  | "already-done"
  | "closed"
  | "queued"
  | "committed"
  | "declined"
  | "unfinished"
  | "postponed"
  | "error";
