import type { Headers } from "./pace.ts";

export interface Answer {
  readonly status: number;
  readonly headers: Headers;
  readonly data: unknown;
}

interface Complaint {
  readonly message?: string;
  readonly errors?: unknown;
  /** What a GraphQL query gave. */
  readonly data?: unknown;
}

/** "Was submitted too quickly" is the limit on creating content, and comes with status 422. */
const SAYS_SO = /rate.limit|submitted too quickly/i;

/** Whether a request was turned away for a rate limit. GraphQL does that with status 200, and promises only a message. */
export function isRateLimit({ status, headers, data: body }: Answer, { isGraphql }: { isGraphql: boolean }): boolean {
  if (status === 429) return true;
  const { message, errors, data } = (body ?? {}) as Complaint;
  const hasFailed = status === 200 ? isGraphql && (errors !== undefined || !data) : status === 403 || status === 422;
  if (!hasFailed) return false;
  // The request that takes the last of a quota may have failed for a reason of its own.
  const isExhausted = headers["x-ratelimit-remaining"] === "0" && status !== 422 && !data;
  return "retry-after" in headers || isExhausted || SAYS_SO.test(JSON.stringify([message, errors]));
}
