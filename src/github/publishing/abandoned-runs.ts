import type { Remote } from "../api/client.ts";
import { parseExternalId } from "./check-purpose.ts";
import { CHECK_NAME, type CheckRun } from "./checks.ts";

const QUERY = `query RunningChecks($owner: String!, $repo: String!, $number: Int!, $appId: Int!, $check: String!) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      closed
      headRefOid
      commits(last: 50) { nodes { commit { ...Runs } } }
      timelineItems(last: 10, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT]) {
        nodes { ... on HeadRefForcePushedEvent { commit: beforeCommit { ...Runs } } }
      }
    }
  }
}
fragment Runs on Commit {
  oid
  checkSuites(first: 1, filterBy: { appId: $appId }) {
    nodes {
      checkRuns(first: 10, filterBy: { checkName: $check, checkType: ALL, status: IN_PROGRESS }) {
        nodes { databaseId externalId }
      }
    }
  }
}`;

interface Nodes<Node> {
  readonly nodes: readonly Node[];
}

type Commits = Nodes<{
  readonly commit: {
    readonly oid: string;
    readonly checkSuites: Nodes<{ readonly checkRuns: Nodes<{ databaseId: number; externalId: string | null }> }>;
  } | null;
}>;

/** A pull request's runs that are in progress though no job will come to them: all but those on an open head. */
export async function abandonedRuns({ client, name }: Remote, number: number, appId: number): Promise<CheckRun[]> {
  const { repository } = await client.graphql<{
    repository: { pullRequest: { closed: boolean; headRefOid: string; commits: Commits; timelineItems: Commits } };
  }>(QUERY, { ...name, number, appId, check: CHECK_NAME });
  const { closed, headRefOid, commits, timelineItems } = repository.pullRequest;
  const runs = [...commits.nodes, ...timelineItems.nodes]
    .flatMap(({ commit }) => (commit && (closed || commit.oid !== headRefOid) ? commit.checkSuites.nodes : []))
    .flatMap(({ checkRuns }) => checkRuns.nodes);
  return [...new Map(runs.map(({ databaseId, externalId }) => [databaseId, externalId]))].flatMap(
    ([id, externalId]) => {
      const marks = parseExternalId(externalId);
      // An earlier commit of this pull request can be the head of another.
      const isOwn = marks?.purpose.kind === "pull" && marks.purpose.number === number;
      return isOwn ? [{ ...marks, id, conclusion: undefined, annotationCount: 0 }] : [];
    },
  );
}
