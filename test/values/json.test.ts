import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toJson } from "../../src/aws/render.ts";
import { applyEdits } from "../../src/source/edit.ts";
import { LimitError } from "../../src/source/limits.ts";
import { SourceFile } from "../../src/source/source-file.ts";
import { textOf } from "../../src/source/span.ts";
import { encodeJson, fileText, parseJson } from "../../src/values/json.ts";
import { knownText } from "../../src/values/strings.ts";
import { ANYTHING, ARN, textWith } from "./text.ts";

const read = (...pieces) => parseJson(textWith(...pieces));

it("accepts exactly what JSON.parse does", () => {
  const token = fc.constantFrom(..."{}[]:, \n\t\\\"'/#-.e01", '"a"', '"\\u00e9"', "true", "null");
  const text = fc.oneof(fc.string({ unit: token, maxLength: 8 }), fc.json({ maxDepth: 3 }));
  const isJson = (source) => {
    try {
      JSON.parse(source);
      return true;
    } catch {
      return false;
    }
  };
  fc.assert(
    fc.property(text, (source) => (read(source).kind !== "json-problem") === isJson(source)),
    { numRuns: 5000, seed: 1 },
  );
});

it("keeps spans, through escapes, and repeated keys", () => {
  const value = read('{"a": 1, "a": ["x\\n\\u00e9y"]}');
  expect(value.shadowed).toMatchObject([["a", { value: 1 }]]);
  expect(value.origin.members.map(({ valueSpan }) => textOf(valueSpan))).toEqual(["1", '["x\\n\\u00e9y"]']);
  const { parts } = value.entries.get("a").items[0];
  expect(parts.map(({ text, span }) => [text, textOf(span)])).toEqual([
    ["x", "x"],
    ["\n", "\\n"],
    ["é", "\\u00e9"],
    ["y", "y"],
  ]);
});

describe("problems", () => {
  it.each([
    [['{"a": [1, 2,],}'], "trailing-comma", '{"a": [1, 2]}'],
    [['{"a": 1\n"b": [{} {}]}'], "missing-comma", '{"a": 1,\n"b": [{}, {}]}'],
    [["[,1,,2]"], "extra-comma", "[1,2]"],
    [["[\n  // why\n  1 # so\n]"], "comment", "[\n  1\n]"],
    [['{"a" = 1}'], "missing-colon", '{"a": 1}'],
    [['{"a": ', ARN, "}"], "unquoted", '{"a": "${arn}"}'],
    [['{"a": ', ANYTHING, ",}"], "trailing-comma", '{"a": ${x}}'],
    [["{'a': 'b, c'}"], "single-quotes", '{"a": "b, c"}'],
    [["{a: s3:Get*, b = True}"], "unquoted", '{"a": "s3:Get*", "b": true}'],
    [["[", ARN, "/*]"], "unquoted", '["${arn}/*"]'],
    [['[a"]'], "unquoted", undefined],
    [['{"a": "["b"]"}'], "unquoted", undefined],
    [['{"a": [1,], "b"}'], "trailing-comma", undefined],
    [['{"a": [1}'], "mismatched", undefined],
    [['{"a": "', ANYTHING, '"'], "unclosed", undefined],
    [['["a\n"]'], "unclosed-string", undefined],
    [["{}}"], "trailing-text", undefined],
    [[" "], "empty", undefined],
  ])("%j", (pieces, cause, mended) => {
    const problem = read(...pieces);
    expect(problem.cause).toBe(cause);
    expect(problem.repair && applyEdits(problem.repair)[0].text).toBe(mended);
  });
});

describe("holes", () => {
  it.each([
    [['["a/', ANYTHING, '"]'], ["a/<x>"]],
    [['{"a": ', ANYTHING, "}"], { a: "<unknown>" }],
    [
      ['["a", ', ANYTHING, "]"],
      ["a", "<unknown>"],
    ],
    [['{"', ANYTHING, ':sub": 1, "b": 2}'], { "<x>:sub": 1, b: 2 }],
    [["{", ANYTHING, '"a": 1}'], "<unknown>"],
    [['["a"', ANYTHING, "]"], "<unknown>"],
    [['{"a": ', ANYTHING, ' "b": 1}'], "<unknown>"],
    [['["\\', ANYTHING, '"]'], "<unknown>"],
  ])("%#", (pieces, expected) => {
    // An unknown without a name is printed as its source, which is no concern here.
    const plain = JSON.stringify(toJson(read(...pieces))).replace(/<(?!x>).*?>/g, "<unknown>");
    expect(JSON.parse(plain)).toEqual(expected);
  });
});

describe("encoding", () => {
  it("is Terraform's, byte for byte", () => {
    const value = read('["<>&\\u2028\\u007f\\b\\f\\u0001é/", 1e21, 1e-7, {"😀": 2, "ｚ": 3, "é": 1}]');
    expect(knownText(encodeJson(value, value.origin))).toBe(
      '["\\u003c\\u003e\\u0026\\u2028\x7f\\b\\f\\u0001é/",1000000000000000000000,0.0000001,{"é":1,"ｚ":3,"😀":2}]',
    );
  });

  it("keeps a surrogate pair whole", () => {
    const value = read('"\\ud83d\\udc4d"');
    expect(knownText(encodeJson(value, value.origin))).toBe('"👍"');
  });

  it("gives the value back from within other text", () => {
    const value = read('["a"]');
    const outer = textWith("");
    const parsed = parseJson({
      ...outer,
      parts: [{ text: '{"k": ' }, ...encodeJson(value, value.origin).parts, { text: "}" }],
    });
    expect(textOf(parsed.entries.get("k").items[0].origin.span)).toBe('"a"');
  });
});

it("reads a file once", () => {
  const file = new SourceFile("a.json", "[1]");
  expect(parseJson(fileText(file))).toBe(parseJson(fileText(file)));
});

it("marks all that comes out of sensitive text", () => {
  expect(parseJson({ ...textWith('{"a": ["b"]}'), sensitive: true }).entries.get("a").items[0].sensitive).toBe(true);
});

it("stops at the nesting limit", () => expect(() => read("[".repeat(50_000))).toThrow(LimitError));
