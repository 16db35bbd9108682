import type { Span } from "../source/span.ts";
import type { Text } from "../values/value.ts";

/** Every node is its own span. */
export interface Body extends Span {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
}

export interface Attribute extends Span {
  readonly name: string;
  readonly nameSpan: Span;
  readonly value: Expression;
}

export interface Block extends Span {
  readonly type: string;
  readonly labels: readonly string[];
  /** The type and the labels. */
  readonly header: Span;
  /** From brace to brace. */
  readonly body: Body;
}

export type Expression =
  | Literal
  | TemplateExpression
  | Tuple
  | ObjectConstructor
  | Variable
  | GetAttribute
  | Index
  | Splat
  | SplatItem
  | Call
  | Unary
  | Binary
  | Conditional
  | For
  | Parentheses;

export interface Literal extends Span {
  readonly kind: "literal";
  /** NaN for a number that has more digits than a double prints exactly. */
  readonly value: number | boolean | null;
}

/** Every string is a template: quoted, a heredoc, or a whole template file. */
export interface TemplateExpression extends Span {
  readonly kind: "template";
  readonly form: "quoted" | "heredoc" | "file";
  readonly parts: readonly TemplatePart[];
}

export type TemplatePart = TemplateText | Interpolation | IfDirective | ForDirective;

/** Text with its escapes, strip markers and heredoc indentation already applied. */
export interface TemplateText extends Span {
  readonly kind: "text";
  readonly pieces: readonly Text[];
}

export interface Interpolation extends Span {
  readonly kind: "interpolation";
  readonly expression: Expression;
}

export interface IfDirective extends Span {
  readonly kind: "if-directive";
  readonly condition: Expression;
  readonly whenTrue: readonly TemplatePart[];
  readonly whenFalse: readonly TemplatePart[];
}

export interface ForDirective extends Span {
  readonly kind: "for-directive";
  readonly keyName?: string;
  readonly valueName: string;
  readonly collection: Expression;
  readonly body: readonly TemplatePart[];
}

export interface Tuple extends Span {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectConstructor extends Span {
  readonly kind: "object";
  /** A key that is a bare `variable` stands for its own name. */
  readonly entries: readonly { readonly key: Expression; readonly value: Expression }[];
}

export interface Variable extends Span {
  readonly kind: "variable";
  readonly name: string;
}

export interface GetAttribute extends Span {
  readonly kind: "attribute";
  readonly target: Expression;
  readonly name: string;
  readonly nameSpan: Span;
}

export interface Index extends Span {
  readonly kind: "index";
  readonly target: Expression;
  readonly key: Expression;
}

/** `each` is a traversal that starts at a `splat-item`. */
export interface Splat extends Span {
  readonly kind: "splat";
  readonly target: Expression;
  readonly each: Expression;
}

export interface SplatItem extends Span {
  readonly kind: "splat-item";
}

export interface Call extends Span {
  readonly kind: "call";
  /** With its namespace, if any: `provider::aws::arn_parse`. */
  readonly name: string;
  readonly nameSpan: Span;
  readonly arguments: readonly Expression[];
  readonly expandsLast: boolean;
}

export interface Unary extends Span {
  readonly kind: "unary";
  readonly operator: "!" | "-";
  readonly operand: Expression;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface Binary extends Span {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly operatorSpan: Span;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Span {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

/** With a `key` it makes an object, and without one a tuple. */
export interface For extends Span {
  readonly kind: "for";
  readonly keyName?: string;
  readonly valueName: string;
  readonly collection: Expression;
  readonly key?: Expression;
  readonly value: Expression;
  readonly groups: boolean;
  readonly filter?: Expression;
}

export interface Parentheses extends Span {
  readonly kind: "parentheses";
  readonly inner: Expression;
}
