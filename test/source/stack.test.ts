import { expect, test } from "vitest";
import { stackOf } from "../../src/source/stack.ts";

test("a logged error has its frames, and nothing that it quotes", () => {
  const error = Object.assign(new RangeError("hunter2\n    at hunter3"), { text: "hunter4" });
  expect(stackOf(error)).toMatch(/^RangeError\n {4}at .*stack\.test\.ts/);
  expect(stackOf(error)).not.toContain("hunter");
});
