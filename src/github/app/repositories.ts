import { LRUCache } from "lru-cache";
import { Batches, type BatchQuery } from "../api/batches.ts";
import type { Client } from "../api/client.ts";
import { statusOf } from "../api/errors.ts";
import { MERGE_QUEUE_REFS } from "../api/merge-queue.ts";

interface Repository {
  readonly id: number;
  readonly nodeId: string;
  readonly name: string;
  readonly owner: { readonly login: string };
}

/** Enough to tell that a repository is idle. */
export interface Activity extends Repository {
  /** Of the pull request that was updated last, in milliseconds since the epoch. */
  readonly pullUpdatedAt: number;
  readonly hasMergeGroups: boolean;
}

interface Page {
  readonly etag: string | undefined;
  readonly repositories: readonly Repository[];
  readonly isLast: boolean;
}

const PAGE_SIZE = 100;
const PAGES_KEPT = 10_000;

/**
 * The repositories of installations, at no request for each. A conditional request would be free too, but an ETag lasts
 * only as long as a token, which is an hour. So one query asks about a hundred, from GraphQL's own quota.
 */
export class Repositories {
  readonly #pages = new LRUCache<string, Page>({ max: PAGES_KEPT });

  /** Leaves out those that are archived, and those that GitHub says nothing about this time. */
  async of(installation: number, client: Client): Promise<Activity[]> {
    const repositories: Repository[] = [];
    for (let number = 1, isLast = false; !isLast; number++) {
      const page = await this.#readPage(installation, client, number);
      repositories.push(...page.repositories);
      isLast = page.isLast;
    }
    return new Batches(client, PAGE_SIZE, ACTIVITY).ask(repositories);
  }

  async #readPage(installation: number, client: Client, number: number): Promise<Page> {
    const key = `${installation}/${number}`;
    const known = this.#pages.get(key);
    try {
      const { data, headers } = await client.rest.apps.listReposAccessibleToInstallation({
        per_page: PAGE_SIZE,
        page: number,
        headers: known?.etag ? { "if-none-match": known.etag } : {},
      });
      const repositories = data.repositories
        .filter(({ archived }) => !archived)
        .map(({ id, node_id, name, owner: { login } }) => ({ id, nodeId: node_id, name, owner: { login } }));
      const page = { etag: headers.etag, repositories, isLast: number * PAGE_SIZE >= data.total_count };
      this.#pages.set(key, page);
      return page;
    } catch (error) {
      if (known && statusOf(error) === 304) return known;
      throw error;
    }
  }
}

interface Nodes {
  readonly nodes: readonly ({
    readonly pullRequests: { readonly nodes: readonly ({ readonly updatedAt: string } | null)[] };
    readonly refs: { readonly totalCount: number } | null;
  } | null)[];
}

const ACTIVITY: BatchQuery<Repository, Nodes, Activity> = {
  query: (repositories) => ({
    text: `query Activity($ids: [ID!]!, $queue: String!) {
      nodes(ids: $ids) {
        ... on Repository {
          pullRequests(first: 1, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { updatedAt } }
          refs(refPrefix: $queue, first: 1) { totalCount }
        }
      }
    }`,
    variables: { ids: repositories.map(({ nodeId }) => nodeId), queue: `refs/${MERGE_QUEUE_REFS}` },
  }),
  results: (repositories, data) =>
    repositories.flatMap((repository, index) => {
      const node = data?.nodes[index];
      if (!node) return [];
      const [latest] = node.pullRequests.nodes;
      const pullUpdatedAt = latest ? Date.parse(latest.updatedAt) : 0;
      return [{ ...repository, pullUpdatedAt, hasMergeGroups: (node.refs?.totalCount ?? 0) > 0 }];
    }),
};
