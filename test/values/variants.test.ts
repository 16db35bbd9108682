import { expect, test } from "vitest";
import { SourceFile } from "../../src/source/source-file.ts";
import { wholeFile } from "../../src/source/span.ts";
import { display } from "../../src/values/display.ts";
import { suggestName } from "../../src/values/spelling/suggest-name.ts";
import { computedAt } from "../../src/values/origin.ts";
import { Scenario } from "../../src/values/scenario.ts";
import { ANY } from "../../src/values/type.ts";
import { nullValue, sequenceValue, stringValue, unseen } from "../../src/values/value.ts";
import { variantsOf } from "../../src/values/variants.ts";

const origin = computedAt(wholeFile(new SourceFile("a", "")));
const text = (content) => stringValue(content, origin);
const list = (items) => sequenceValue(items, origin);
const OMITTED = { ...nullValue(ANY, origin), omitted: true };
const choice = (condition, whenTrue, whenFalse, opaque = false) => ({
  ...unseen(ANY, "a condition", origin),
  alternatives: [
    { when: [{ condition, holds: true, opaque }], value: whenTrue },
    { when: [{ condition, holds: false, opaque }], value: whenFalse },
  ],
});
const shown = (value, scenario = new Scenario()) =>
  variantsOf(value, scenario).map((variant) => display(variant.value));

test("one condition goes the same way throughout a variant", () => {
  expect(shown(list([choice("A", text("a"), OMITTED), choice("A", OMITTED, text("b"))]))).toEqual(['["a"]', '["b"]']);
});

test("combinations that the logic rules out do not occur", () => {
  const exactlyOne = {
    admits: (guards) => guards.length < 2 || guards[0].holds !== guards[1].holds,
    groupOf: () => "",
    witness: () => [],
  };
  const value = list([choice("A", text("a"), OMITTED), choice("B", text("b"), OMITTED)]);
  expect(shown(value)).toHaveLength(4);
  expect(shown(value, new Scenario(exactlyOne))).toEqual(['["a"]', '["b"]']);
});

test("an opaque choice stays unknown", () => {
  expect(shown(list([choice("A", text("a"), OMITTED, true)]))).toEqual(["[<unknown>]"]);
});

test("200 conditions give a few variants that hold every branch, and the empty one", () => {
  const items = Array.from({ length: 200 }, (_, index) => choice(`C${index}`, text(`${index}`), OMITTED));
  const lengths = variantsOf(list(items), new Scenario()).map(({ value }) => value.items.length);
  expect(lengths.length).toBeLessThan(10);
  expect(lengths).toEqual(expect.arrayContaining([0, 200]));
});

test("scenarios under different opaque conditions are not known to occur together", () => {
  const under = (condition) => new Scenario().assuming([{ condition, holds: true, opaque: true }]);
  expect(under("A").and(under("B"))).toBeUndefined();
  expect(under("A").and(new Scenario())?.isProven).toBe(false);
});

test("what is sensitive is not displayed", () => {
  expect(display(list([text("a"), { ...text("hunter2"), sensitive: true }]))).toBe('["a", (sensitive)]');
});

test.each([
  ["regoin", ["region", "zone"], "region"],
  ["KeyARN", ["KeyArn"], "KeyArn"],
  ["subnet_c", ["subnet_a", "subnet_b"], undefined],
  ["vpc", ["dns"], undefined],
])("%s is nearest to one of %j: %s", (word, candidates, expected) => {
  expect(suggestName(word, candidates, "letters")).toBe(expected);
});
