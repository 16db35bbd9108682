import type { Annotation } from "../../report/annotations.ts";
import type { CheckOutput } from "../../report/review/summary.ts";
import type { Remote } from "../api/client.ts";
import { polling, retrying } from "../api/retry.ts";
import { covers, externalIdOf, hasSameSubject, parseExternalId, type Proviso, type Purpose } from "./check-purpose.ts";

/** Branch rules require a check by this name. */
export const CHECK_NAME = "preapply";

export interface CheckRun {
  readonly id: number;
  readonly purpose: Purpose;
  /** Nothing while it is running. */
  readonly conclusion: string | undefined;
  readonly proviso: Proviso | undefined;
  readonly annotationCount: number;
}

export interface Outcome {
  readonly conclusion: "success" | "neutral" | "failure" | "cancelled" | "timed_out";
  readonly proviso?: Proviso | undefined;
  readonly output: CheckOutput;
  readonly annotations?: readonly Annotation[];
  readonly buttons?: readonly { label: string; description: string; identifier: string }[];
}

export const SUPERSEDED: Outcome = {
  conclusion: "cancelled",
  output: { title: "Superseded", summary: "The pull request changed or was closed before this check finished." },
};

const ANNOTATIONS_AT_ONCE = 50;
const MAX_ANNOTATIONS = 200;

/** The App's check runs in one repository. */
export class Checks {
  readonly #remote: Remote;
  readonly #appId: number;

  constructor(remote: Remote, appId: number) {
    this.#remote = remote;
    this.#appId = appId;
  }

  /** Newest first. */
  async on(commit: string): Promise<CheckRun[]> {
    const { client, name } = this.#remote;
    const filters = { check_name: CHECK_NAME, app_id: this.#appId, filter: "all", per_page: 100 } as const;
    const runs = await client.paginate(client.rest.checks.listForRef, { ...name, ref: commit, ...filters });
    return runs
      .flatMap(({ id, external_id, conclusion, output }) => {
        const marks = parseExternalId(external_id);
        const run = { id, conclusion: conclusion ?? undefined, annotationCount: output.annotations_count };
        return marks ? [{ ...run, ...marks }] : [];
      })
      .sort((a, b) => b.id - a.id);
  }

  /** The run to work under: one that was left running or has a proviso, or a new one. Nothing if the work is done. */
  begin(commit: string, purpose: Purpose): Promise<CheckRun | undefined> {
    return this.#begin(commit, purpose, { again: false });
  }

  /** Starts a run though the work is done, and waits until the job that is to work under it can find it. */
  async reopen(commit: string, purpose: Purpose): Promise<void> {
    const run = await this.#begin(commit, purpose, { again: true });
    await polling(
      () => this.on(commit),
      (runs) => runs.some(({ id }) => id === run?.id),
    );
  }

  #begin(commit: string, purpose: Purpose, { again }: { again: boolean }): Promise<CheckRun | undefined> {
    return retrying(async () => {
      const runs = (await this.on(commit)).filter((run) => hasSameSubject(run.purpose, purpose));
      const latest = runs[0] && covers(runs[0].purpose, purpose) ? runs[0] : undefined;
      await this.cancel(runs.filter((run) => run !== latest));
      if (latest && (!latest.conclusion || (latest.proviso && !again))) return latest;
      if (latest && !again && latest.conclusion !== "cancelled" && latest.conclusion !== "stale") return undefined;

      const { data } = await this.#remote.client.rest.checks.create({
        ...this.#remote.name,
        name: CHECK_NAME,
        head_sha: commit,
        external_id: externalIdOf(purpose),
        status: "in_progress",
      });
      return { id: data.id, purpose, conclusion: undefined, proviso: undefined, annotationCount: 0 };
    });
  }

  /** For runs that nobody is going to work under. Those that are complete stay as they are. */
  async cancel(runs: readonly CheckRun[]): Promise<void> {
    for (const run of runs) if (!run.conclusion) await this.complete(run, SUPERSEDED);
  }

  complete(run: CheckRun, outcome: Outcome): Promise<void> {
    const { client, name } = this.#remote;
    const address = { ...name, check_run_id: run.id };
    const annotations = outcome.annotations?.slice(0, MAX_ANNOTATIONS) ?? [];
    return retrying(async (isRetry) => {
      // GitHub appends annotations, so those that an earlier attempt saved are not sent again.
      let sent = isRetry ? (await client.rest.checks.get(address)).data.output.annotations_count : run.annotationCount;
      const nextOutput = () => ({
        ...outcome.output,
        annotations: annotations.slice(sent, (sent += ANNOTATIONS_AT_ONCE)),
      });
      while (annotations.length - sent > ANNOTATIONS_AT_ONCE)
        await client.rest.checks.update({ ...address, output: nextOutput() });
      const { conclusion, proviso, buttons = [] } = outcome;
      await client.rest.checks.update({
        ...address,
        external_id: externalIdOf(run.purpose, proviso),
        status: "completed",
        conclusion,
        output: nextOutput(),
        actions: [...buttons],
      });
    });
  }

  /** Gives a run a proviso while it is still running. */
  async mark({ id, purpose }: CheckRun, proviso: Proviso): Promise<void> {
    const { client, name } = this.#remote;
    await retrying(() =>
      client.rest.checks.update({ ...name, check_run_id: id, external_id: externalIdOf(purpose, proviso) }),
    );
  }

  /** Puts a notice at the top of a completed run, in place of any earlier one. The findings move down to its text. */
  announce(id: number, notice: string): Promise<void> {
    const { client, name } = this.#remote;
    return retrying(async () => {
      const { title, summary, text } = (await client.rest.checks.get({ ...name, check_run_id: id })).data.output;
      const output = { title: title ?? CHECK_NAME, summary: notice, text: text ?? summary ?? "" };
      await client.rest.checks.update({ ...name, check_run_id: id, output });
    });
  }
}
