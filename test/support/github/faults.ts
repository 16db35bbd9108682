import type { Fault } from "./github.ts";
import { DIFF_NOT_AVAILABLE } from "./rest.ts";

const BAD_GATEWAY = { status: 502, body: { message: "Server Error" } };

export const badGateway: Fault = () => BAD_GATEWAY;

export const badGatewayAfterSaving: Fault = async (proceed) => {
  await proceed();
  return BAD_GATEWAY;
};

export const cutShort: Fault = async (proceed) => {
  const reply = await proceed();
  return { ...reply, body: JSON.stringify(reply.body).slice(0, 20) };
};

export const notFound: Fault = () => ({ status: 404, body: { message: "Not Found" } });

export const notFoundInGraphql: Fault = () => ({
  status: 200,
  body: { data: { repository: null }, errors: [{ type: "NOT_FOUND", message: "Could not resolve to a PullRequest." }] },
});

export const graphqlFault: Fault = () => ({
  status: 200,
  body: { data: null, errors: [{ message: "Something went wrong while executing your query." }] },
});

/** What a replica answers that has not caught up. */
export const stale =
  (body: object): Fault =>
  () => ({ status: 200, body });

export const unprocessable =
  (reason: string, headers = {}): Fault =>
  () => ({ status: 422, headers, body: { message: "Unprocessable Entity", errors: [reason] } });

export const unresolvableLine = unprocessable("Line could not be resolved");

export const noDiff: Fault = () => {
  const { status, message, errors } = DIFF_NOT_AVAILABLE;
  return { status, body: { message, errors } };
};

export const secondaryLimit =
  (status: 403 | 429, seconds: number): Fault =>
  () => ({
    status,
    headers: { "retry-after": `${seconds}` },
    body: { message: "You have exceeded a secondary rate limit." },
  });

const exhausted = (seconds: number) => ({
  "x-ratelimit-remaining": "0",
  "x-ratelimit-reset": `${Math.ceil(Date.now() / 1000) + seconds}`,
});

export const primaryLimit =
  (seconds: number): Fault =>
  () => ({ status: 403, headers: exhausted(seconds), body: { message: "API rate limit exceeded" } });

export const graphqlLimit =
  (seconds: number): Fault =>
  () => ({
    status: 200,
    headers: exhausted(seconds),
    body: { errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded" }] },
  });

/** All that GitHub promises of this limit is a message, and perhaps a header. */
export const graphqlSecondaryLimit =
  (seconds: number, message = "You have exceeded a secondary rate limit."): Fault =>
  () => ({ status: 200, headers: { "retry-after": `${seconds}` }, body: { errors: [{ message }] } });

/** Something happens just before GitHub takes the request. */
export const meanwhile =
  (happen: () => unknown): Fault =>
  async (proceed) => {
    await happen();
    return proceed();
  };

/** The request is never answered, as far as its sender lives to see. */
export const neverAnswered: Fault = () => new Promise(() => undefined);
