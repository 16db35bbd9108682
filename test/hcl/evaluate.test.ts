import { describe, expect, test } from "vitest";
import { EvaluationError } from "../../src/hcl/evaluation-error.ts";
import { LimitError } from "../../src/source/limits.ts";
import { textOf } from "../../src/source/span.ts";
import { convert } from "../../src/values/convert.ts";
import { display } from "../../src/values/display.ts";
import { sourceOf } from "../../src/values/origin.ts";
import { typeName } from "../../src/values/type.ts";
import {
  type MappingValue,
  SequenceValue,
  type StringValue,
  typeOf,
  type UnknownValue,
} from "../../src/values/value.ts";
import { typed, typeFrom, unknown, valueOf } from "./support.ts";

const given = {
  flag: unknown("flag", "bool"),
  env: unknown("env", "string"),
  id: unknown("id", "string", { until: "apply" }),
  remote: unknown("remote", "any"),
  settings: unknown("settings", "map(any)"),
  rules: unknown("rules", "list(object({ port = number }))"),
  secret: { ...valueOf('{ a = "b" }'), sensitive: true },
};
const seen = (text: string) => valueOf(text, given) as UnknownValue;

test.each([
  ["1 + 2 * 3 - 4 - 1", "2"],
  ["false ? 1 : false ? 2 : 3", "3"],
  ["0.1 + 0.2", "0.3"],
  ['"10" > 9', "true"],
  ['1 == "1"', "false"],
  ['true ? 1 : "a"', '"1"'],
  ['true ? 1 : "a${null}"', '"1"'],
  ['"a ${~ 1 ~} b"', '"a1b"'],
  ['"${[1]}"', "[1]"],
  ['"%{ for k, v in { b = 1, a = 2 } }${k}${v}%{ endfor }"', '"a2b1"'],
  ['{ for v in ["a", "b", "a"] : v => 1... }', '{"a": [1, 1], "b": [1]}'],
  ["[{ a = [1, 2] }][*].a[0]", "[1]"],
  ["[{ a = [1, 2] }].*.a[0]", "[1, 2]"],
  ["null[*]", "[]"],
  ['"a-${id}" != ""', "true"],
  ['"${env}-x" == "y"', "false"],
  ["rules == []", "false"],
  ["flag || true", "true"],
  ["secret.a", "(sensitive)"],
])("%s is %s", (text, expected) => {
  expect(display(seen(text))).toBe(expected);
});

test.each([
  ["1 / 3", "number", "unseen"],
  ["9007199254740993", "number", "unseen"],
  ['"${id}-x" == "y"', "bool", "apply"],
  ["id == env", "bool", "unseen"],
  ["rules[0].port", "number", "unseen"],
  ["rules[*].port", "list(number)", "unseen"],
  ["flag ? [1] : []", "list(number)", "unseen"],
  ["flag ? { a = remote, b = 1 } : {}", "map(any)", "unseen"],
  ["true ? [] : remote", "any", "unseen"],
  ["true ? { a = 1 } : settings", "any", "unseen"],
  ["flag ? null.a : 1", "any", "unseen"],
  ["[for rule in rules : rule.missing]", "any", "unseen"],
  ["{ (id) = env }", "any", "apply"],
])("%s is an unknown %s", (text, type, until) => {
  const value = seen(text);
  expect([value.kind, typeName(value.type), value.until]).toEqual(["unknown", type, until]);
});

test.each([
  ["nothing", "undeclared"],
  ["rules[0].missing", "attribute"],
  ["rules.port", "attribute"],
  ["[1][1]", "index"],
  ['"a${rules}"', "interpolation"],
  ['"a${[for rule in rules : 1]}"', "interpolation"],
  ["flag ? [] : {}", "branches"],
  ["true ? [null] : [[1], [2, [3]]]", "branches"],
  ["true ? { a = null } : { b = 1, c = true }", "branches"],
  ["null + 1", "operand"],
  ["[for c in env : c]", "operand"],
  ["[for v in [] : v if null]", "operand"],
  ["{ secret.a = 1 }", "operand"],
  ["{ for v in [1, 1] : v => v }", "duplicate-key"],
])("%s is an error of %s", (text, kind) => {
  expect(() => seen(text)).toThrow(expect.objectContaining({ problem: expect.objectContaining({ kind }) }));
});

test("an error beside a deciding operand counts only where no version drops it", () => {
  expect(() => valueOf("true || null > 1", {}, false)).toThrow(EvaluationError);
  expect(valueOf("true || null > 1")).toMatchObject({ value: true });
  expect(valueOf("null > 1 && false", {}, true)).toMatchObject({ value: false });
  expect(valueOf("flag || null > 1", given, true).kind).toBe("unknown");
  expect(() => valueOf("false || null > 1", {}, true)).toThrow(EvaluationError);
});

test("the same test of the same unknown is the same guard, however it is written", () => {
  const guardOf = (test: string) => ({ ...seen(`${test} ? 1 : 2`).alternatives[0].when[0], written: undefined });
  expect(guardOf('!("a" != env)')).toEqual(guardOf('env == "a"'));
  expect(guardOf('env != "a"')).toEqual({ ...guardOf('env == "a"'), holds: false });
  expect(guardOf('env == "b"')?.condition).not.toBe(guardOf('env == "a"')?.condition);
});

test("access and loops reach into alternatives, and keep the members that are certain", () => {
  expect(
    seen("[for v in (flag ? { a = [1] } : { a = [] }).a : v + 1]").alternatives?.map(({ value }) => display(value)),
  ).toEqual(["[2]", "[]"]);
  expect(seen("[for v in [1, 2] : v if v == 1 || flag]").partial).toMatchObject({ items: [{ value: 1 }] });
});

test("values keep where they were written", () => {
  expect(textOf(sourceOf(seen('[for v in [{ a = "b" }] : true ? v.a : ""][0]').origin).span)).toBe('"b"');
  expect((seen('"a${env}"') as unknown as StringValue).parts.map(({ site }) => site && textOf(site))).toEqual([
    undefined,
    "${env}",
  ]);
  expect((valueOf("{ a = 1, a = 2 }") as MappingValue).shadowed).toMatchObject([["a", { value: 1 }]]);
});

test.each(["[v, v]", '"${v}${v}"'])("doubling with %s meets a limit", (twice) => {
  const text = Array.from({ length: 40 }).reduce<string>((inner) => `[for v in ${inner} : ${twice}]`, '["a"]');
  expect(() => valueOf(text)).toThrow(LimitError);
});

test("a large branch is converted once for each type that stands beside it", () => {
  const large = valueOf(`[${Array(40).fill(1).join(", ")}]`);
  const beside = (other: string) => valueOf(`true ? large : ${other}`, { large }) as SequenceValue;
  expect(beside("[]").items).toBe(beside("[]").items);
  expect(typeName(typeOf(beside('["a"]')))).toBe("list(string)");
  expect(typeName(typeOf(beside("[2]")))).toBe("list(number)");
  expect(() => beside("[[]]")).toThrow(EvaluationError);
});

describe("conversion", () => {
  test.each([
    ['["b", 10, "b", 9]', "set(string)", '["10", "9", "b"]', "set(string)"],
    ['{ a = 1, b = true, c = "x" }', "map(any)", '{"a": "1", "b": "true", "c": "x"}', "map(string)"],
    ['{ a = { x = 1 }, b = { y = "s" } }', "map(any)", '{"a": {"x": "1"}, "b": {"y": "s"}}', "map(map(string))"],
    ["[1, null]", "list(any)", "[1, null]", "list(number)"],
    [
      "{ a = null, z = 1 }",
      "object({ a = optional(number, 5), b = optional(bool) })",
      '{"a": 5, "b": null}',
      "object({a = number, b = bool})",
    ],
    [
      "{}",
      "object({ a = optional(object({ b = optional(number, 1) }), {}) })",
      '{"a": {"b": 1}}',
      "object({a = object({b = number})})",
    ],
    ['"007"', "number", "7", "number"],
  ])("%s to %s", (text, type, expected, expectedType) => {
    const value = typed(text, type);
    expect([display(value), typeName(typeOf(value))]).toEqual([expected, expectedType]);
  });

  test.each([
    ["{ a = 1, b = true }", "map(any)", "mixed-elements", []],
    ["[{ a = 1 }, {}]", "list(object({ a = number }))", "missing-attributes", [1]],
    ['{ a = ["yes"] }', "map(list(bool))", "type", ["a", 0]],
    ["rules", "list(string)", "type", []],
  ])("%s is no %s", (text, type, cause, path) => {
    expect(convert(seen(text), typeFrom(type))).toMatchObject({ kind: "mismatch", cause, path });
  });

  test("copies of a large collection share its converted members, and keep their own origins and marks", () => {
    const list = valueOf(`[${Array(40).fill("{ a = 1, b = 2 }").join(", ")}]`);
    const copy = valueOf("list", { list });
    const type = typeFrom("list(object({ a = string }))");
    const dropped: string[] = [];
    const first = convert(list, type) as SequenceValue;
    const second = convert(copy, type, (_, key) => dropped.push(key)) as SequenceValue;

    expect(second.items).toBe(first.items);
    expect(second.origin).toBe(copy.origin);
    expect(dropped).toEqual(Array(40).fill("b"));
    expect(convert({ ...list, sensitive: true }, type)).toMatchObject({ sensitive: true });
    expect((convert(list, type) as Value).sensitive).toBeUndefined();
  });

  test("a set of values that are not all known has no known size, but Terraform can loop over it", () => {
    const set = convert(seen('[id, "a"]'), typeFrom("set(string)")) as UnknownValue;
    expect(set).toMatchObject({ kind: "unknown", until: "apply", partial: { items: { length: 2 } } });
    expect(valueOf("[for v in set : v]", { set })).toMatchObject({ until: "unseen" });
  });
});
