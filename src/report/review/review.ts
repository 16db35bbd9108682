import { counted } from "../../rules/prose.ts";
import { fitting } from "../markdown.ts";
import { gravestFirst, tallyOf } from "../wording.ts";
import type { Anchor } from "./anchor.ts";
import type { Remark } from "./comment.ts";
import { markerOf } from "./marker.ts";

export interface Review {
  readonly body: string;
  readonly comments: readonly { readonly anchor: Anchor; readonly body: string }[];
}

const MAX_COMMENTS = 30;
/** Shares of the 65,536 that GitHub allows a body. */
const MAX_MARKER_BYTES = 30_000;
const MAX_REMARK_BYTES = 34_000;

/** The one review for remarks that have not been posted yet. Notes alone are not worth one. */
export function composeReview(remarks: readonly Remark[]): Review | undefined {
  if (remarks.every(({ finding }) => finding.severity === "note")) return undefined;
  const ordered = gravestFirst(remarks.map((remark) => ({ ...remark, severity: remark.finding.severity })));
  const inline = ordered
    .flatMap((remark) => (remark.anchor ? [{ remark, anchor: remark.anchor }] : []))
    .slice(0, MAX_COMMENTS);
  const others = ordered.filter((remark) => !inline.some((comment) => comment.remark === remark));
  const outsideDiff = fitting(
    others.flatMap(({ anchor, text }) => (anchor ? [] : [`---\n\n${text}`])),
    MAX_REMARK_BYTES,
  );
  const unsaid = others.length - outsideDiff.length;

  // What is only counted here is marked too, or the next push would bring the next thirty.
  const markers = fitting(
    others.map(({ finding }) => markerOf(finding)),
    MAX_MARKER_BYTES,
  );
  const opening = [
    `preapply found ${tallyOf(remarks.map(({ finding }) => finding))} in this pull request.`,
    ...(outsideDiff.length > 0
      ? [`Below: ${counted(outsideDiff.length, "finding")} outside the lines of this diff.`]
      : []),
    ...(unsaid > 0 ? [`The check's summary has the other ${unsaid}.`] : []),
  ];
  return {
    body: [markers.join("\n"), opening.join(" "), ...outsideDiff].filter(Boolean).join("\n\n"),
    comments: inline.map(({ remark, anchor }) => ({ anchor, body: `${markerOf(remark.finding)}\n\n${remark.text}` })),
  };
}
