import { LIMITS } from "../../source/limits.ts";
import type { Remote } from "../api/client.ts";
import { type Blob, Blobs } from "../reading/blobs.ts";
import type { Proposal } from "../reading/comparison.ts";
import { Listings } from "../reading/listing.ts";
import { readRevisions } from "../reading/revisions.ts";
import { selectFiles } from "../reading/selection.ts";
import { Unfinished } from "../unfinished.ts";
import { type Fixes, type FixGoal, pack, type ReviewGoal, type Verdict } from "./task.ts";
import { type Requester, type ThreadLimits, Threads } from "./threads.ts";

const MAX_MEGABYTES = 100;
/** Each round follows one more link in a chain of files that name the next file to read. */
const MAX_ROUNDS = 24;

/** Analyses changes on GitHub, fetching the files that evaluation turns out to need. */
export class Analyst {
  readonly #listings = new Listings();
  readonly #blobs = new Blobs();
  readonly #threads: Threads;

  constructor(limits: ThreadLimits) {
    this.#threads = new Threads(limits);
  }

  review(remote: Remote, proposal: Proposal, requester: Requester): Promise<Verdict> {
    return this.#analyse(remote, proposal, { goal: "review" }, requester);
  }

  /** The fixes for what the change introduces, verified together. */
  fix(remote: Remote, proposal: Proposal, { unsafe }: { unsafe: boolean }, requester: Requester): Promise<Fixes> {
    return this.#analyse(remote, proposal, { goal: "fix", unsafe }, requester);
  }

  close(): Promise<void> {
    return this.#threads.close();
  }

  async #analyse<Result>(
    remote: Remote,
    proposal: Proposal,
    goal: ReviewGoal | FixGoal,
    requester: Requester,
  ): Promise<Result> {
    const revisions = await readRevisions(remote, this.#listings, proposal);
    const { likely, passedOver } = selectFiles(revisions);
    // What is cached was wanted for an earlier push, and so will most likely be wanted again.
    const cached = [...revisions.base, ...revisions.head].filter(({ hash }) => this.#blobs.has(hash));
    let wanted: readonly Blob[] = [...likely.filter(({ size }) => size <= LIMITS.fileBytes), ...cached];

    const sizes = new Map<string, number>();
    const contents = new Map<string, Buffer>();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      requester.signal?.throwIfAborted();
      for (const { hash, size } of wanted) sizes.set(hash, size);
      if ([...sizes.values()].reduce((total, size) => total + size, 0) > MAX_MEGABYTES * 1024 * 1024)
        throw new Unfinished("size", `the files to read come to more than ${MAX_MEGABYTES} MB`);
      for (const [hash, bytes] of await this.#blobs.read(remote, wanted)) contents.set(hash, bytes);

      const task = { ...goal, revisions, passedOver, blobs: pack(contents) };
      const answer = await this.#threads.run<Result>(task, requester);
      if ("result" in answer) return answer.result;
      wanted = answer.wanted;
    }
    throw new Unfinished("size", `a chain of more than ${MAX_ROUNDS} files each names the next one to read`);
  }
}
