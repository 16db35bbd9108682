import type { Fixes } from "../analysis/messages.ts";
import type { Remote } from "../api/client.ts";
import { isGraphqlFailure } from "../api/errors.ts";
import { type PullRequest, readPullRequest } from "../api/pull-request.ts";
import { polling, retrying } from "../api/retry.ts";

export type Commit =
  | { readonly kind: "made"; readonly sha: string }
  | { readonly kind: "moved" }
  | { readonly kind: "refused"; readonly reason: string };

const HEADLINE = "Apply preapply's fixes";
const MUTATION = `mutation Commit($input: CreateCommitOnBranchInput!) {
  createCommitOnBranch(input: $input) { commit { oid } }
}`;

/** One signed commit, made only if the branch is still at the pull request's head. That also makes a retry harmless. */
export async function commitFixes(remote: Remote, pull: PullRequest, fixes: Fixes, sender: string): Promise<Commit> {
  // No text from the files goes in the message, where it could close an issue or mention somebody.
  const rules = Array.from(new Set(fixes.rules), (rule) => `- ${rule}`).sort();
  const input = {
    branch: { repositoryNameWithOwner: `${remote.name.owner}/${remote.name.repo}`, branchName: pull.head.ref },
    expectedHeadOid: pull.head.sha,
    message: { headline: HEADLINE, body: `${rules.join("\n")}\n\nRequested by ${sender}.` },
    fileChanges: {
      additions: fixes.files.map(({ path, content }) => ({ path, contents: Buffer.from(content).toString("base64") })),
    },
  };
  try {
    const { createCommitOnBranch } = await retrying(() =>
      remote.client.graphql<{ createCommitOnBranch: { commit: { oid: string } } }>(MUTATION, { input }),
    );
    return { kind: "made", sha: createCommitOnBranch.commit.oid };
  } catch (error) {
    if (!isGraphqlFailure(error)) throw error;
    if (!error.errors.some(({ type }) => type === "STALE_DATA"))
      return { kind: "refused", reason: error.errors.map(({ message }) => message).join(" ") };
    const readHead = async (): Promise<string> => (await readPullRequest(remote, pull.number)).head.sha;
    const sha = await polling(readHead, (head) => head !== pull.head.sha);
    return (await isFixCommit(remote, sha, pull.head.sha)) ? { kind: "made", sha } : { kind: "moved" };
  }
}

/** Whether what moved the branch on from `parent` was an earlier attempt of ours. */
export async function isFixCommit({ client, name }: Remote, sha: string, parent: string): Promise<boolean> {
  const { data } = await client.rest.git.getCommit({ ...name, commit_sha: sha });
  return data.message.startsWith(HEADLINE) && data.parents[0]?.sha === parent;
}
