import { expect, test, vi } from "vitest";
import { memoizeText } from "../../src/source/lazy.ts";

test("a result is remembered for a short text, and not for ever", () => {
  const compute = vi.fn((text) => text.length);
  const lengthOf = memoizeText(compute);
  const timesComputed = (text) => compute.mock.calls.filter(([given]) => given === text).length;
  const long = "a".repeat(1000);
  expect(["abc", "abc", long, long].map((text) => lengthOf(text))).toEqual([3, 3, 1000, 1000]);
  expect([timesComputed("abc"), timesComputed(long)]).toEqual([1, 2]);

  for (let other = 0; other < 10_000; other++) lengthOf(String(other));
  lengthOf("abc");
  expect(timesComputed("abc")).toBe(2);
});
