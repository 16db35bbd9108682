import { memoizeWeakly } from "../source/lazy.ts";
import { SourceFile } from "../source/source-file.ts";
import type { Span } from "../source/span.ts";
import type { Workspace } from "../source/workspace.ts";
import { type Doubt, doubt } from "./doubt.ts";

/** Jinja, Go templates, ERB and tokens for `sed`. `{{resolve:` is CloudFormation's own, and `${{` a typo. */
const MARK =
  /(?<!\$)\{\{(?!resolve:|\s*\w+\s*=)[^{}]{0,500}\}\}|\{%[^%]{0,500}%\}|<%[^%]{0,500}%>|(\$\$|%%?|@@?)[A-Za-z_][\w.]*\1/g;
/** In YAML or JSON, such a mark or a directive of Velocity or `envsubst` where a key or a value begins. */
const MARK_AS_NODE = new RegExp(
  `(?<=^[ \\t]*(?:- +)*(?:["']?[\\w:./-]+["']?: +)?)(?:${MARK.source}|\\{[%{](?!resolve:)|<%|[$%]\\{|#(?:if|foreach|set) ?\\()`,
  "m",
);
const OPENS_BLOCK_SCALAR = /(?:^|\s)[|>][+\d-]*\s*(?:#.*)?$/;
const YAML_COMMENT = /("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|(?<=^|\s)#(?!(?:if|foreach|set) ?\().*/gm;

/** YAML or JSON with its comments blanked, so that a word in one turns nothing off. */
export const withoutComments = memoizeWeakly(({ text }: SourceFile): string =>
  text.replace(YAML_COMMENT, (whole, quoted?: string) => quoted ?? " ".repeat(whole.length)),
);

/** Block scalars are blanked too, since a script may hold anything. */
function structureOf(file: SourceFile): string {
  let scalarIndent: number | undefined;
  return withoutComments(file).replace(/.+/g, (line) => {
    const indent = line.search(/\S/);
    if (scalarIndent !== undefined && (indent < 0 || indent > scalarIndent)) return " ".repeat(line.length);
    scalarIndent = OPENS_BLOCK_SCALAR.test(line) ? indent : undefined;
    return line;
  });
}

/** The mark of a template engine that explains why a file stops parsing there. */
export function markBehind(stop: Span, isData: boolean): Span | undefined {
  const { file, start } = stop;
  const lineStart = file.lineStart(file.lineAt(start));
  const marks = [...file.lineText(file.lineAt(start)).matchAll(MARK)];
  if (marks.some(({ 0: mark, index }) => lineStart + index <= start && start < lineStart + index + mark.length))
    return stop;
  const elsewhere = isData ? structureOf(file).search(MARK_AS_NODE) : -1;
  return elsewhere < 0 ? undefined : { file, start: elsewhere, end: elsewhere };
}

export const RENDERED_FIRST = "another tool must fill it in first";

/** Scaffolding tools fill in the names of folders too, as in `{{cookiecutter.name}}/`. */
export function isPathOfScaffold(path: string): boolean {
  return /\{\{.*\}\}|<[\w -]+>|__\w+__/.test(path);
}

export function renderedFirst(mark: Span, workspace: Workspace): Doubt {
  const former = workspace.base?.()?.workspace.read(mark.file.path);
  const hadMarks = former instanceof SourceFile && withoutComments(former).search(MARK) >= 0;
  return doubt(
    hadMarks || isPathOfScaffold(mark.file.path) ? "known-to-be-rendered" : "rendered-first",
    RENDERED_FIRST,
    mark,
  );
}
