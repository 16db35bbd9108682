import type { Annotation } from "../../report/annotations.ts";
import type { CheckOutput } from "../../report/review/summary.ts";
import type { Remote } from "../api/client.ts";
import { retrying } from "../api/errors.ts";
import { covers, externalIdOf, hasSameSubject, parseExternalId, type Purpose } from "./check-purpose.ts";

/** Branch rules require a check by this name. */
export const CHECK_NAME = "preapply";

export interface CheckRun {
  readonly id: number;
  readonly purpose: Purpose;
  /** Nothing while it is running. */
  readonly conclusion: string | undefined;
  readonly annotationCount: number;
}

export interface Outcome {
  readonly conclusion: "success" | "neutral" | "failure" | "cancelled" | "timed_out";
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
        const purpose = parseExternalId(external_id);
        const run = { id, conclusion: conclusion ?? undefined, annotationCount: output.annotations_count };
        return purpose ? [{ ...run, purpose }] : [];
      })
      .sort((a, b) => b.id - a.id);
  }

  /** The run to work under: one that was left running, or a new one. Nothing if the work is done, unless `again`. */
  begin(commit: string, purpose: Purpose, { again = false } = {}): Promise<CheckRun | undefined> {
    return retrying(async () => {
      const runs = await this.#about(commit, purpose);
      const latest = runs[0] && covers(runs[0].purpose, purpose) ? runs[0] : undefined;
      await this.#cancel(runs.filter((run) => run !== latest));
      if (latest && !latest.conclusion) return latest;
      if (latest && !again && latest.conclusion !== "cancelled" && latest.conclusion !== "stale") return undefined;

      const { data } = await this.#remote.client.rest.checks.create({
        ...this.#remote.name,
        name: CHECK_NAME,
        head_sha: commit,
        external_id: externalIdOf(purpose),
        status: "in_progress",
      });
      return { id: data.id, purpose, conclusion: undefined, annotationCount: 0 };
    });
  }

  /** Completes the runs that nobody is going to work under. */
  async abandon(commit: string, purpose: Purpose): Promise<void> {
    await this.#cancel(await this.#about(commit, purpose));
  }

  complete(run: Pick<CheckRun, "id" | "annotationCount">, outcome: Outcome): Promise<void> {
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
      const { conclusion, buttons = [] } = outcome;
      await client.rest.checks.update({
        ...address,
        status: "completed",
        conclusion,
        output: nextOutput(),
        actions: [...buttons],
      });
    });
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

  async #about(commit: string, purpose: Purpose): Promise<CheckRun[]> {
    return (await this.on(commit)).filter((run) => hasSameSubject(run.purpose, purpose));
  }

  async #cancel(runs: readonly CheckRun[]): Promise<void> {
    for (const run of runs) if (!run.conclusion) await this.complete(run, SUPERSEDED);
  }
}
