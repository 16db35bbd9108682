import { appendFile } from "node:fs/promises";
import { Octokit } from "@octokit/rest";
import { workflowCommands } from "../report/annotations.ts";
import { inert } from "../report/terminal.ts";
import { Analyst } from "./analysis/analyst.ts";
import type { Verdict } from "./analysis/task.ts";
import { type Log, type Remote, withManners } from "./api/client.ts";
import { statusOf } from "./api/errors.ts";
import { Pace } from "./api/pace.ts";
import { type PullRequest, readPullRequest } from "./api/pull-request.ts";
import { readLimits } from "./app/settings.ts";
import { publishReview } from "./publishing/review.ts";
import { Unfinished } from "./unfinished.ts";

export interface TokenReview {
  readonly owner: string;
  readonly repo: string;
  readonly number: number;
  readonly token: string;
  readonly apiUrl?: string | undefined;
}

/** Posts the review that the App would, and says whether the change passes. The workflow's job stands in for the check. */
export async function reviewWithToken({ owner, repo, number, token, apiUrl }: TokenReview): Promise<boolean> {
  const say = (message: string): void => void process.stderr.write(`preapply: ${inert(message)}\n`);
  const log: Log = { warn: say };
  const ignore = (): void => undefined;
  // Octokit would print each failed request, also one as ordinary as a missing settings file.
  const octokit = new Octokit({
    auth: token,
    baseUrl: apiUrl,
    log: { ...log, debug: ignore, info: ignore, error: ignore },
  });
  const client = withManners(octokit, { pace: new Pace(), longestWaitMs: Infinity, log });
  const remote = { client, name: { owner, repo }, log };

  const pull = await openPullRequest(remote, number);
  const verdict = await analyse(remote, pull);
  const publication = pull.isOpen ? await publishReview(remote, pull, verdict) : "silent";
  if (publication === "superseded") say("The pull request has changed meanwhile, so no review was posted.");
  if (publication === "refused") say("This token cannot post a review, so the findings are given as annotations.");
  if (publication !== "published") process.stdout.write(workflowCommands(verdict.introduced, verdict.skipped));

  const { title, summary } = verdict.output;
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile) await appendFile(summaryFile, `## preapply: ${title}\n\n${summary}\n`);
  say(`${title} in ${owner}/${repo}#${number}.`);
  return verdict.conclusion !== "failure";
}

async function openPullRequest(remote: Remote, number: number): Promise<PullRequest> {
  try {
    return await readPullRequest(remote, number);
  } catch (cause) {
    const name = `${remote.name.owner}/${remote.name.repo}#${number}`;
    if (statusOf(cause) === 401) throw new Error("GitHub does not accept GITHUB_TOKEN.", { cause });
    if (statusOf(cause) === 404) throw new Error(`There is no ${name}, or GITHUB_TOKEN cannot read it.`, { cause });
    throw cause;
  }
}

async function analyse(remote: Remote, pull: PullRequest): Promise<Verdict> {
  const analyst = new Analyst({ ...readLimits(process.env), threads: 1 });
  try {
    return await analyst.review(remote, pull);
  } catch (cause) {
    throw cause instanceof Unfinished
      ? new Error(`The review could not finish because ${cause.message}.`, { cause })
      : cause;
  } finally {
    await analyst.close();
  }
}
