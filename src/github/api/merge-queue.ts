import type { Remote } from "./client.ts";

/** Each entry of a merge queue has a branch, named `gh-readonly-queue/TARGET/pr-NUMBER-BASE_SHA`. */
export const MERGE_QUEUE_REFS = "heads/gh-readonly-queue/";

export async function mergeGroupsIn({ client, name }: Remote): Promise<Record<"head" | "base" | "target", string>[]> {
  const { data } = await client.rest.git.listMatchingRefs({ ...name, ref: MERGE_QUEUE_REFS });
  return data.flatMap(({ ref, object }) => {
    const [, target, base] = /^(.+)\/pr-\d+-([\da-f]{40})$/.exec(ref.slice(`refs/${MERGE_QUEUE_REFS}`.length)) ?? [];
    return target && base ? [{ head: object.sha, base, target }] : [];
  });
}
