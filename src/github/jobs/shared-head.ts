import { Postponed } from "../api/errors.ts";
import { type PullRequest, readPullRequest } from "../api/pull-request.ts";
import { polling } from "../api/retry.ts";
import { purposeOf } from "../publishing/check-purpose.ts";
import type { CheckRun, Outcome } from "../publishing/checks.ts";
import { type JobOf, placeOfJob } from "../queue/job.ts";
import type { JobContext } from "./context.ts";

/** Another open pull request with the same head, and its latest run there. */
interface Rival {
  readonly pull: PullRequest;
  readonly run: CheckRun;
}

const WAIT_FOR_RIVAL_MS = 10_000;

/**
 * A check run belongs to a commit, and GitHub goes by the latest for every pull request that has that head. Their bases
 * may differ, and so may their verdicts. So no run passes while another pull request's fails.
 */
export class SharedHead {
  readonly #commit: string;
  readonly #job: JobOf<"review">;
  readonly #context: JobContext;

  constructor(commit: string, job: JobOf<"review">, context: JobContext) {
    this.#commit = commit;
    this.#job = job;
    this.#context = context;
  }

  /** The outcome that the run may have, given the others on its commit. */
  async weigh(outcome: Outcome, run: CheckRun): Promise<Outcome> {
    if (!passes(outcome)) return outcome;
    const rivals = await this.#rivalsOnceDone(run);
    const failing = rivals.find(({ run }) => fails(run) && run.proviso !== "shared");
    if (failing) return failedFor(failing.pull, outcome);
    // A later run may have taken its failure from an earlier attempt under this one.
    if (run.conclusion) for (const rival of rivals) if (rival.run.id > run.id) await this.#review(rival);
    return outcome;
  }

  /** For a pull request that was closed or has moved on, so that what it left decides nothing for the others. */
  async leave(): Promise<void> {
    const { checks } = this.#context;
    const runs = await checks.on(this.#commit);
    const own = runs.filter((run) => numberOf(run) === this.#job.number);
    await checks.cancel(own);
    const [latest] = own;
    if (!latest || passes(latest)) return;
    for (const rival of await this.#rivalsAmong(runs)) {
      if (rival.run.id < latest.id) await checks.reopen(this.#commit, purposeOf(rival.pull));
      await this.#review(rival);
    }
  }

  /** A run that waits says first that it passes by itself, so that no two wait for each other. */
  async #rivalsOnceDone(run: CheckRun): Promise<Rival[]> {
    const { checks } = this.#context;
    const read = async (): Promise<Rival[]> => this.#rivalsAmong(await checks.on(this.#commit));
    let rivals = await read();
    if (!rivals.some(isUndecided)) return rivals;

    if (!run.conclusion) await checks.mark(run, "shared");
    rivals = await polling(read, (found) => !found.some(isUndecided));
    if (!rivals.some(isUndecided)) return rivals;
    // Their jobs may have been lost.
    for (const rival of rivals.filter(isUndecided)) await this.#review(rival);
    throw new Postponed(Date.now() + WAIT_FOR_RIVAL_MS);
  }

  async #rivalsAmong(runs: readonly CheckRun[]): Promise<Rival[]> {
    const rivals: Rival[] = [];
    for (const [number, run] of new Map(runs.toReversed().map((run) => [numberOf(run), run]))) {
      if (number === undefined || number === this.#job.number) continue;
      const pull = await readPullRequest(this.#context.remote, number);
      if (pull.isOpen && pull.head.sha === this.#commit) rivals.push({ pull, run });
    }
    return rivals;
  }

  #review({ pull }: Rival): Promise<void> {
    return this.#context.enqueue({ ...placeOfJob(this.#job), kind: "review", number: pull.number });
  }
}

function numberOf({ purpose }: CheckRun): number | undefined {
  return purpose.kind === "pull" ? purpose.number : undefined;
}

function isUndecided({ run }: Rival): boolean {
  return !run.conclusion && run.proviso !== "shared";
}

function passes({ conclusion }: Outcome | CheckRun): boolean {
  return conclusion === "success" || conclusion === "neutral";
}

function fails({ conclusion }: CheckRun): boolean {
  return conclusion === "failure" || conclusion === "timed_out";
}

function failedFor({ number }: PullRequest, outcome: Outcome): Outcome {
  const reason = `This commit is also the head of #${number}, and fails there. GitHub keeps one verdict for a commit, so this check passes once #${number} does, is closed, or has another head.`;
  return {
    ...outcome,
    conclusion: "failure",
    proviso: "shared",
    output: {
      title: `Fails in #${number}`,
      summary: `${reason}\n\nIn this pull request: ${outcome.output.title}.\n\n${outcome.output.summary}`,
    },
  };
}
