import { z } from "zod";

/** A pull request as an event told of it. Reads lag behind events, so this is what a read is held against. */
export const announcementSchema = z.object({
  head: z.string(),
  /** Before the push, if the event is one. */
  formerHead: z.string().optional(),
  /** The name of the base branch. */
  base: z.string(),
  isOpen: z.boolean(),
  isDraft: z.boolean(),
  updatedAt: z.number(),
});

export type Announcement = z.infer<typeof announcementSchema>;

/** What is needed of a `pull_request` event. */
export interface PullRequestEvent {
  readonly before?: string;
  readonly pull_request: {
    readonly number: number;
    readonly state: string;
    readonly draft?: boolean;
    readonly updated_at: string;
    readonly head: { readonly sha: string };
    readonly base: { readonly ref: string };
  };
}

export function announcementIn({ before, pull_request: pull }: PullRequestEvent): Announcement {
  return {
    head: pull.head.sha,
    formerHead: before,
    base: pull.base.ref,
    isOpen: pull.state === "open",
    isDraft: pull.draft ?? false,
    updatedAt: Date.parse(pull.updated_at),
  };
}
