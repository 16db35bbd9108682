import type { ReviewComment } from "../../report/review/comment.ts";
import { composeReview, type Review } from "../../report/review/review.ts";
import type { Verdict } from "../analysis/messages.ts";
import type { Remote } from "../api/client.ts";
import { isGraphqlFailure, isNotFound, isRefusedFor, isTransient, statusOf } from "../api/errors.ts";
import { isUnchanged, type PullRequest, readPullRequest } from "../api/pull-request.ts";
import { retrying } from "../api/retry.ts";
import { readMentions, setThreads } from "./conversation.ts";
import { followUp } from "./follow-up.ts";

/** `refused`: GitHub takes no review from us, as with a read-only token or a locked conversation. */
export type Publication = "published" | "silent" | "superseded" | "refused";

const BAD_ANCHOR =
  /could not be resolved|part of the (?:diff|same hunk)|diff.{0,20}too large|(?:position|path) is invalid|diff.hunk/i;
const LOCKED = /\block/i;

/**
 * Posts at most one review, with what has not been said yet, and resolves our threads whose findings are fixed.
 * A refusal that names no known cause is thrown, since a later attempt may keep the suggestions. As a last resort, it is
 * taken for a bad anchor.
 */
export async function publishReview(
  remote: Remote,
  pull: PullRequest,
  verdict: Verdict,
  { isLastResort = false } = {},
): Promise<Publication> {
  // GitHub refuses a whole review for one anchor that it cannot place, and does not say which.
  for (const comments of verdict.comments) {
    try {
      const mayPass = (error: unknown): boolean => isTransient(error) || isNotFound(error);
      return await retrying(() => bringUpToDate(remote, pull, verdict, comments), mayPass);
    } catch (error) {
      const isFinal = statusOf(error) === 403 || isRefusedFor(LOCKED, error);
      if (!isFinal && !(isLastResort ? statusOf(error) === 422 : isRefusedFor(BAD_ANCHOR, error))) throw error;
      remote.log.warn(`GitHub refused the review: ${(error as Error).message}`);
      if (isFinal) break;
    }
  }
  return "refused";
}

/** Begins by reading, so it may be repeated whatever became of an earlier attempt. */
async function bringUpToDate(
  remote: Remote,
  pull: PullRequest,
  verdict: Verdict,
  comments: readonly ReviewComment[],
): Promise<Publication> {
  const [read, mentions] = await Promise.all([readPullRequest(remote, pull.number), readMentions(remote, pull.number)]);
  // One read can be behind another that came before it.
  const now = read.updatedAt < pull.updatedAt ? pull : read;
  if (!isUnchanged(pull, now)) return "superseded";

  const maySpeak = verdict.wantsComments && !now.isDraft;
  const { untold, untoldGains, fixed, replaced, returned } = followUp(verdict, mentions);
  const review = maySpeak
    ? composeReview(
        comments.filter(({ finding }) => untold.has(finding)),
        untoldGains,
      )
    : undefined;
  if (review) await post(remote, pull, review);
  try {
    await setThreads(remote, { resolve: [...fixed, ...(review ? replaced : [])], reopen: maySpeak ? returned : [] });
  } catch (error) {
    if (isGraphqlFailure(error) ? isTransient(error) : statusOf(error) !== 403) throw error;
    remote.log.warn(`Threads were left as they are. Resolving one takes contents: write. ${(error as Error).message}`);
  }
  return maySpeak ? "published" : "silent";
}

async function post({ client, name }: Remote, pull: PullRequest, { body, comments }: Review): Promise<void> {
  await client.rest.pulls.createReview({
    ...name,
    pull_number: pull.number,
    commit_id: pull.head.sha,
    event: "COMMENT",
    body,
    // If the commit is not found, the head may have moved, so the pull request is read before another attempt.
    request: { isSentOnce: true },
    comments: comments.map(({ anchor: { path, firstLine, lastLine }, body }) => ({
      path,
      body,
      line: lastLine,
      side: "RIGHT",
      ...(firstLine < lastLine && { start_line: firstLine, start_side: "RIGHT" }),
    })),
  });
}
