import type { Announcement } from "./announcement.ts";
import type { Remote } from "./client.ts";
import { polling } from "./retry.ts";

export interface PullRequest {
  readonly number: number;
  readonly isOpen: boolean;
  readonly isDraft: boolean;
  readonly isFromFork: boolean;
  readonly head: { readonly sha: string; readonly ref: string };
  /** Its `sha` is a commit of the base branch, which need not be the merge base. */
  readonly base: { readonly sha: string; readonly ref: string };
  readonly changedFiles: number;
  /** In milliseconds since the epoch, to the second. */
  readonly updatedAt: number;
  /** Such as `https://github.com/OWNER/REPO`. */
  readonly repositoryUrl: string;
}

export async function readPullRequest({ client, name }: Remote, number: number): Promise<PullRequest> {
  const { data } = await client.rest.pulls.get({ ...name, pull_number: number });
  // Octokit's types do not say so, but a fork that was deleted is null.
  const source = data.head.repo as typeof data.head.repo | null;
  return {
    number,
    isOpen: data.state === "open",
    isDraft: data.draft ?? false,
    isFromFork: source?.id !== data.base.repo.id,
    head: { sha: data.head.sha, ref: data.head.ref },
    base: { sha: data.base.sha, ref: data.base.ref },
    changedFiles: data.changed_files,
    updatedAt: Date.parse(data.updated_at),
    repositoryUrl: data.base.repo.html_url,
  };
}

/** Waits briefly for GitHub to show what was announced. What it gives may still be behind. */
export function readAnnounced(
  remote: Remote,
  number: number,
  announced: Announcement | undefined,
): Promise<PullRequest> {
  return polling(
    () => readPullRequest(remote, number),
    (pull) => !mayBeBehind(pull, announced),
  );
}

/** What differs from an announcement is either behind it, or ahead of a delivery that came late. */
export function isBehind(pull: PullRequest, announced: Announcement | undefined): boolean {
  return differs(pull, announced) && (pull.head.sha === announced.formerHead || pull.updatedAt < announced.updatedAt);
}

/** Within one second, GitHub's times do not tell which came first. */
export function mayBeBehind(pull: PullRequest, announced: Announcement | undefined): boolean {
  return isBehind(pull, announced) || (differs(pull, announced) && pull.updatedAt === announced.updatedAt);
}

function differs(pull: PullRequest, announced: Announcement | undefined): announced is Announcement {
  if (!announced) return false;
  const { head, base, isOpen, isDraft } = announced;
  return pull.head.sha !== head || pull.base.ref !== base || pull.isOpen !== isOpen || pull.isDraft !== isDraft;
}

/** Whether a review of `before` is still a review of `now`. */
export function isUnchanged(before: PullRequest, now: PullRequest): boolean {
  return now.isOpen && now.head.sha === before.head.sha && now.base.ref === before.base.ref;
}
