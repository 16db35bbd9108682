import { CONFIG_PATH } from "../../engine/config.ts";
import { type Remote, unlessMissing } from "../api/client.ts";
import { compare, type DiffFile, type Proposal, readDiff } from "./comparison.ts";
import type { Listing, Listings } from "./listing.ts";

/** All that is known of a proposal before any file is read. Plain data. */
export interface Revisions {
  readonly repositoryUrl: string;
  readonly headSha: string;
  readonly mergeBaseSha: string;
  /** At the merge base. */
  readonly base: Listing;
  readonly head: Listing;
  /** For anchors and renames. It may be cut short or empty, so only the listings tell all that changed. */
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
  const { mergeBase, files } = await compare(remote, proposal);
  const [base, diff] = await Promise.all([listings.read(remote, mergeBase), readDiff(remote, proposal, files)]);
  return { mergeBaseSha: mergeBase, base, diff };
}

async function readConfigText({ client, name }: Remote): Promise<string> {
  const found = await unlessMissing((options) =>
    client.rest.repos.getContent({ ...name, path: CONFIG_PATH, ...options }),
  );
  const file = found?.data;
  return file && "content" in file ? Buffer.from(file.content, "base64").toString() : "";
}
