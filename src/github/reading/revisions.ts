import { CONFIG_PATH } from "../../engine/config.ts";
import type { Remote } from "../api/client.ts";
import { unlessMissing } from "../api/errors.ts";
import type { PullRequest } from "../api/pull-request.ts";
import type { Listing, Listings } from "./listing.ts";

/** A pull request, or the commits of a merge queue. */
export type Proposal =
  | PullRequest
  | {
      readonly head: { readonly sha: string };
      readonly base: { readonly sha: string };
      readonly repositoryUrl: string;
    };

/** A file of GitHub's diff. A large one has no patch. */
export interface DiffFile {
  readonly path: string;
  readonly renamedFrom: string | undefined;
  readonly patch: string | undefined;
}

/** All that is known of a proposal before any file is read. Plain data. */
export interface Revisions {
  readonly repositoryUrl: string;
  readonly headSha: string;
  readonly mergeBaseSha: string;
  /** At the merge base. */
  readonly base: Listing;
  readonly head: Listing;
  /** GitHub's diff stops at 3,000 files, so only the listings tell all that changed. */
  readonly diff: readonly DiffFile[];
  /** From the default branch, so that a change cannot turn off its own review. */
  readonly configText: string;
}

export async function readRevisions(remote: Remote, listings: Listings, proposal: Proposal): Promise<Revisions> {
  const [before, head, configText] = await Promise.all([
    readMergeBaseAndDiff(remote, listings, proposal),
    listings.read(remote, proposal.head.sha),
    readConfigText(remote),
  ]);
  return { repositoryUrl: proposal.repositoryUrl, headSha: proposal.head.sha, ...before, head, configText };
}

async function readMergeBaseAndDiff(
  remote: Remote,
  listings: Listings,
  proposal: Proposal,
): Promise<Pick<Revisions, "mergeBaseSha" | "base" | "diff">> {
  const { client, name } = remote;
  const basehead = `${proposal.base.sha}...${proposal.head.sha}`;
  const { data } = await client.rest.repos.compareCommitsWithBasehead({ ...name, basehead, per_page: 1 });
  const compared = data.files ?? [];
  // A comparison is tied to its two commits, but holds only 300 files.
  const [base, files] = await Promise.all([
    listings.read(remote, data.merge_base_commit.sha),
    "number" in proposal && compared.length < proposal.changedFiles
      ? client.paginate(client.rest.pulls.listFiles, { ...name, pull_number: proposal.number, per_page: 100 })
      : compared,
  ]);
  const diff = files.map(({ filename, status, previous_filename, patch }) => ({
    path: filename,
    renamedFrom: status === "renamed" ? previous_filename : undefined,
    patch,
  }));
  return { mergeBaseSha: data.merge_base_commit.sha, base, diff };
}

async function readConfigText({ client, name }: Remote): Promise<string> {
  const file = (await unlessMissing(client.rest.repos.getContent({ ...name, path: CONFIG_PATH })))?.data;
  return file && "content" in file ? Buffer.from(file.content, "base64").toString() : "";
}
