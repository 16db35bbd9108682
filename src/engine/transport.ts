import { RULES } from "../rules/index.ts";
import { Reads } from "../source/recording.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Span } from "../source/span.ts";
import type { Workspace } from "../source/workspace.ts";
import type { Evaluation, Job } from "./evaluation.ts";
import type { Place, RawFinding } from "./raw-finding.ts";

/** An evaluation in a form that can be sent to another thread. There, each file arrives as its fields alone. */
export interface Parcel extends Omit<Evaluation, "job" | "reads" | "rawFindings"> {
  readonly job: undefined;
  /** The paths of the files. */
  readonly reads: readonly string[];
  readonly rawFindings: readonly (Omit<RawFinding, "rule"> & { readonly rule: string })[];
}

export function pack(evaluation: Evaluation): Parcel {
  const { reads, rawFindings } = evaluation;
  // A span is often a node of a syntax tree, which would take all that is under it along.
  const bare = ({ file, start, end }: Span): Span => ({ file, start, end });
  const packed = rawFindings.map((raw) => ({ ...withSpans(raw, bare), rule: raw.rule.id }));
  return { ...evaluation, job: undefined, reads: reads.paths(), rawFindings: packed };
}

export function unpack({ reads, rawFindings, ...rest }: Parcel, job: Job, workspace: Workspace): Evaluation {
  const revived = ({ file: { path, text }, start, end }: Span): Span => {
    const own = workspace.read(path);
    return { file: own instanceof SourceFile && own.text === text ? own : new SourceFile(path, text), start, end };
  };
  return {
    ...rest,
    job,
    reads: Reads.ofPaths(reads, workspace),
    rawFindings: rawFindings.flatMap((raw) =>
      RULES.filter(({ id }) => id === raw.rule).map((rule) => withSpans({ ...raw, rule }, revived)),
    ),
  };
}

function withSpans(raw: RawFinding, change: (span: Span) => Span): RawFinding {
  const place = ({ span, label }: Place): Place => ({ span: change(span), label });
  return {
    ...raw,
    span: change(raw.span),
    trace: raw.trace.map(place),
    related: raw.related.map(place),
    fixes: raw.fixes.map((fix) => ({
      ...fix,
      edits: fix.edits?.map(({ span, text }) => ({ span: change(span), text })),
    })),
  };
}
