import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { toJson } from "../../src/aws/render.ts";
import { LimitError } from "../../src/source/limits.ts";
import { textOf } from "../../src/source/span.ts";
import { encodeJson } from "../../src/values/json.ts";
import { isVerbatim, knownText } from "../../src/values/strings.ts";
import { parseYaml } from "../../src/values/yaml.ts";
import { ARN, ANYTHING, textWith } from "./text.ts";
import recorded from "./yamldecode.json" with { type: "json" };

const template = (text) => parseYaml(textWith(text), "cloudformation");

// What `jsonencode(yamldecode(text))` gives in Terraform 1.15, or null where it fails.
it.each(Object.entries(recorded))("yamldecode of %j", (text, expected) => {
  const value = parseYaml(textWith(text), "yamldecode");
  expect(value.kind === "yaml-problem" ? null : knownText(encodeJson(value, value.origin))).toBe(expected);
});

describe("a template", () => {
  it.each([
    ["[012345670123, 089, 1_000, 0x1F, 1.10, 1e3, 1:30]", [1402433619, "089", 1000, 31, 1.1, "1e3", "1:30"]],
    ["[Yes, off, y, ~, 2012-10-17, 'No']", [true, false, "y", null, "2012-10-17", "No"]],
    ["{on: 1, 010: 2}", { on: 1, "010": 2 }],
    [
      "[!Ref 1, !GetAtt a.b, !GetAZs , !Not [!Condition c]]",
      [{ Ref: "1" }, { "Fn::GetAtt": "a.b" }, { "Fn::GetAZs": "" }, { "Fn::Not": [{ Condition: "c" }] }],
    ],
    ["[!Rain::Include x]", ["<!Rain::Include x>"]],
    [
      "[&a {p: 1}, &b {p: 2, q: 2, r: 2}, {q: 3, <<: [*a, *b]}]",
      [{ p: 1 }, { p: 2, q: 2, r: 2 }, { p: 1, q: 3, r: 2 }],
    ],
    [
      "a:\n  b: !Join ['', [ # why\n'x\ny', z\n z\n]]\n  c: 'p''\nq'\n  d: \"r\\\ns\"",
      { a: { b: { "Fn::Join": ["", ["x y", "z z"]] }, c: "p' q", d: "rs" } },
    ],
  ])("reads %j", (text, expected) => expect(toJson(template(text))).toEqual(expected));

  it("keeps a repeated key", () => {
    const value = template("a: 1\nb: 2\na: 3");
    expect(value.shadowed.map(([key, entry]) => [key, entry.value])).toEqual([["a", 1]]);
    expect(value.origin.members.map(({ key }) => key)).toEqual(["a", "b", "a"]);
  });

  it("spans a call from its tag to its last character", () => {
    const [member] = template("a: !If # why\n  - b\n  - |\n    c\n\n# next\nd: 1").origin.members;
    expect(textOf(member.valueSpan)).toBe("!If # why\n  - b\n  - |\n    c");
  });

  it.each([
    "a: 'b' c",
    "a: 'b",
    "a: [b, 'c' 'd']",
    "a: [b",
    "a:\n\tb: 1",
    "a:\n    b: 1\n  c: 2",
    "a: !Base64 !Sub b",
    "a: | b",
  ])("refuses %j, as libyaml does", (text) => expect(template(text).kind).toBe("yaml-problem"));

  it("reports a sure mistake at its line, and no doubtful one", () => {
    const problem = template("a: 1\nb: c: d");
    expect([problem.kind, problem.span.file.lineAt(problem.span.start)]).toEqual(["yaml-problem", 2]);
    expect(template("a: {{ name }}").kind).toBe("unknown");
  });
});

it("maps every style of scalar to its source", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab \n\t'\"\\#:é"), maxLength: 60 });
  const style = fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_FOLDED", "BLOCK_LITERAL");
  fc.assert(
    fc.property(text, style, fc.boolean(), (middle, defaultStringType, isCrlf) => {
      const source = stringify(
        { key: `a${middle}b` },
        { defaultStringType, defaultKeyType: "PLAIN", lineWidth: 20, minContentWidth: 0 },
      );
      const value = template(isCrlf ? source.replaceAll("\n", "\r\n") : source).entries.get("key");
      expect(knownText(value)).toBe(parse(source).key);
      for (const part of value.parts) if (isVerbatim(part)) expect(textOf(part.span)).toBe(part.text);
      for (const part of value.parts) if (/[abé]/.test(part.text)) expect(isVerbatim(part)).toBe(true);
    }),
    { numRuns: 500, seed: 1 },
  );
});

it("reads any structure that a YAML library writes", () => {
  const word = fc.string({ unit: fc.constantFrom(..."ab -:#,[{\n'"), maxLength: 8 });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      word,
      fc.array(tie("tree"), { maxLength: 3 }),
      fc.dictionary(word, tie("tree"), { maxKeys: 3 }),
    ),
  }));
  const options = fc.record({
    collectionStyle: fc.constantFrom("any", "flow"),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL"),
    indentSeq: fc.boolean(),
    indent: fc.constantFrom(2, 4),
  });
  fc.assert(
    fc.property(tree, options, (data, style) => {
      const source = stringify({ data }, style);
      expect(toJson(template(source))).toEqual(parse(source));
    }),
    { numRuns: 500, seed: 1 },
  );
});

it("gives a value or a problem for any damaged document", () => {
  const document =
    "a: !If [x, {b: c, d}, 'q''r', \"e\\n\"]\nb:\n- x\n  y\n- k: >-\n    t\n\n     u\n  l: &n |+\n    z\n- *n # h\n? k\n: v\n";
  const damage = fc.tuple(fc.nat(document.length), fc.nat(3), fc.constantFrom("", ..." \n\t-?:,[]{}#&*!|>'\"\\"));
  fc.assert(
    fc.property(fc.array(damage, { maxLength: 4 }), (changes) => {
      const read = template(
        changes.reduce((text, [at, lost, added]) => text.slice(0, at) + added + text.slice(at + lost), document),
      );
      expect(read.origin ?? read.span).toBeDefined();
    }),
    { numRuns: 2000, seed: 1 },
  );
});

it("gives a value or a problem for any text", () => {
  const text = fc.string({
    unit: fc.constantFrom(..."a \n\r\t-?:,[]{}#&*!|>'\"%\\", "---", ": ", "- "),
    maxLength: 24,
  });
  fc.assert(
    fc.property(text, (source) => void expect(template(source).origin ?? template(source).span).toBeDefined()),
    { numRuns: 3000, seed: 1 },
  );
});

describe("holes", () => {
  it.each([
    [['a: "', ANYTHING, '"'], "string"],
    [["a: ", ARN], "string"],
    [["a: x/", ANYTHING], "string"],
    [["a: ", ANYTHING], "unknown"],
    [["a: 1", ANYTHING], "unknown"],
  ])("%#", (pieces, kind) => expect(parseYaml(textWith(...pieces), "yamldecode").entries.get("a").kind).toBe(kind));

  it("may mend any problem", () =>
    expect(parseYaml(textWith("a: 1\n", ANYTHING, "\nb: 2"), "yamldecode").kind).toBe("unknown"));
});

describe("limits", () => {
  const laughs = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  const chain = Array.from({ length: 300 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}]`);
  it.each([
    ["brackets", "[".repeat(50_000)],
    ["dashes", "- ".repeat(50_000)],
    ["aliases", ["a0: &a0 x", ...laughs].join("\n")],
    ["nesting through aliases", ["a0: &a0 x", ...chain].join("\n")],
  ])("%s", (_, text) => expect(() => template(text)).toThrow(LimitError));
});
