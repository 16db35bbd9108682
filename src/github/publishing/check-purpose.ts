import { createHash } from "node:crypto";
import type { PullRequest } from "../api/pull-request.ts";

/**
 * What a check run is about. It is kept in the run's `external_id`, since GitHub names no pull request on a fork's
 * commit. Runs outlive releases, so these formats do not change; a new one gets a new version.
 *
 *     1:pull:NUMBER:DIGEST_OF_BASE_BRANCH:draft|ready
 *     1:merge-group:BASE_SHA
 *     2:PROVISO:...                 the rest as in version 1
 */
export type Purpose =
  | { readonly kind: "pull"; readonly number: number; readonly target: string; readonly isDraft: boolean }
  | { readonly kind: "merge-group"; readonly base: string };

/**
 * Why a run is not the last word. `retry`: GitHub kept the review from being finished or posted. `shared`: it would pass,
 * but waits for or fails with another pull request that has the same head.
 */
export type Proviso = "retry" | "shared";

export function purposeOf({ number, base, isDraft }: PullRequest): Purpose {
  return { kind: "pull", number, target: createHash("sha256").update(base.ref).digest("hex").slice(0, 12), isDraft };
}

export function externalIdOf(purpose: Purpose, proviso?: Proviso): string {
  const version = proviso ? `2:${proviso}` : "1";
  return purpose.kind === "pull"
    ? `${version}:pull:${purpose.number}:${purpose.target}:${purpose.isDraft ? "draft" : "ready"}`
    : `${version}:merge-group:${purpose.base}`;
}

export function parseExternalId(id: string | null): { purpose: Purpose; proviso: Proviso | undefined } | undefined {
  const [, proviso, number, target, state, base] =
    /^(?:1|2:(retry|shared)):(?:pull:(\d+):(\w+):(draft|ready)|merge-group:(\w+))$/.exec(id ?? "") ?? [];
  const purpose: Purpose | undefined =
    number && target
      ? { kind: "pull", number: Number(number), target, isDraft: state === "draft" }
      : base
        ? { kind: "merge-group", base }
        : undefined;
  return purpose && { purpose, proviso: proviso as Proviso | undefined };
}

/** One commit can be the head of several pull requests, each with its own runs. */
export function hasSameSubject(a: Purpose, b: Purpose): boolean {
  return a.kind === "pull" && b.kind === "pull" ? a.number === b.number : a.kind === b.kind;
}

/** Whether a run for `done` leaves nothing to do for `wanted`. A draft's run does not, once comments are due. */
export function covers(done: Purpose, wanted: Purpose): boolean {
  const asDraft = done.kind === "pull" ? { ...done, isDraft: true } : done;
  return [done, asDraft].some((purpose) => externalIdOf(purpose) === externalIdOf(wanted));
}
