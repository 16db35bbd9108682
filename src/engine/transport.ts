import { RULES } from "../rules/index.ts";
import { Reads } from "../source/recording.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Span } from "../source/span.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Evaluation, Job } from "./evaluation.ts";
import type { Place, Sighting } from "./sighting.ts";

/** An evaluation in a form that can be sent to another thread. There, each file arrives as its fields alone. */
export interface Parcel extends Omit<Evaluation, "job" | "reads" | "sightings"> {
  readonly job: undefined;
  /** The paths of the files. */
  readonly reads: readonly string[];
  readonly sightings: readonly (Omit<Sighting, "rule"> & { readonly rule: string })[];
}

export function pack(evaluation: Evaluation): Parcel {
  const { reads, sightings } = evaluation;
  // A span is often a node of a syntax tree, which would take all that is under it along.
  const bare = ({ file, start, end }: Span): Span => ({ file, start, end });
  const packed = sightings.map((sighting) => ({ ...withSpans(sighting, bare), rule: sighting.rule.id }));
  return { ...evaluation, job: undefined, reads: reads.paths(), sightings: packed };
}

export function unpack({ reads, sightings, ...rest }: Parcel, job: Job, workspace: Workspace): Evaluation {
  const revived = ({ file: { path, text }, start, end }: Span): Span => {
    const own = workspace.read(path);
    return { file: own instanceof SourceFile && own.text === text ? own : new SourceFile(path, text), start, end };
  };
  return {
    ...rest,
    job,
    reads: Reads.ofPaths(reads, workspace),
    sightings: sightings.flatMap((sighting) =>
      RULES.filter(({ id }) => id === sighting.rule).map((rule) => withSpans({ ...sighting, rule }, revived)),
    ),
  };
}

function withSpans(sighting: Sighting, change: (span: Span) => Span): Sighting {
  const place = ({ span, label }: Place): Place => ({ span: change(span), label });
  return {
    ...sighting,
    span: change(sighting.span),
    trace: sighting.trace.map(place),
    related: sighting.related.map(place),
    fixes: sighting.fixes.map((fix) => ({
      ...fix,
      edits: fix.edits?.map(({ span, text }) => ({ span: change(span), text })),
    })),
  };
}
