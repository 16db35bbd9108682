import { expect, test, vi } from "vitest";
import { annex } from "../../src/source/annex.ts";
import { memoizeBriefly } from "../../src/source/lazy.ts";

test("an entry belongs to one annex and one key, and does not show on the key or its copies", () => {
  const [first, second] = [annex(), annex()];
  const key = { name: "a" };
  first.set(key, ["old"]);
  first.set(key, ["new"]);
  expect([first.get(key), second.get(key), first.get({ ...key })]).toEqual([["new"], undefined, undefined]);
  expect(Reflect.ownKeys(key)).toEqual(["name"]);
});

test("a result is worked out once for each key", () => {
  const compute = vi.fn((key) => [...key]);
  const copyOf = memoizeBriefly(compute);
  const key = new Set([1]);
  expect(copyOf(key)).toBe(copyOf(key));
  expect(copyOf(new Set([2]))).toEqual([2]);
  expect(compute).toHaveBeenCalledTimes(2);
});
