import { expect, test } from "vitest";
import { removeMember } from "../../src/edits/index.ts";
import { applyEdits } from "../../src/source/edit.ts";
import { SourceFile } from "../../src/source/source-file.ts";

test.each([
  ["b {\n  x = 1\n\n  y = 2\n}\n", "b {\n  y = 2\n}\n"],
  ["b {\n  y = 2\n\n  x = 1\n}\n", "b {\n  y = 2\n}\n"],
  ["x = 1\n\ny = 2\n", "y = 2\n"],
  ["y = 2\n\nx = 1\n\nz = 3\n", "y = 2\n\nz = 3\n"],
  ["x = 1\n", ""],
])("removing `x` from %j leaves no stray empty line", (text, expected) => {
  const start = text.indexOf("x = 1");
  const edits = removeMember({ file: new SourceFile("main.tf", text), start, end: start + 5 });
  expect(applyEdits(edits)[0].text).toBe(expected);
});
