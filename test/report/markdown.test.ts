import { expect, test } from "vitest";
import { fenced, inline, placeLink } from "../../src/report/markdown.ts";
import { code } from "../../src/values/prose.ts";

test.each([
  ["ask @octocat about #12", "ask @\u200Boctocat about \\#\u200B12"],
  ["<img src=x> & ![a](https://b)", "&lt;img src=x&gt; &amp; !\\[a\\](https:\u200B//b)"],
  ["one\n\n# two", "one \\# two"],
  ["a `<b>` and a stray `", "a `<b>` and a stray \\`"],
  ["\\`@a`", "\\\\`@a`"],
])("%j stays text", (prose, markdown) => {
  expect(inline(prose)).toBe(markdown);
});

test("nothing in a code span ends it", () => {
  expect(inline(`Got ${code("` @a ``\n<b>")}.`)).toBe("Got ``` ` @a `` <b> ```.");
});

test("a fence is longer than any inside it", () => {
  expect(fenced("suggestion", ["````"])).toBe("`````suggestion\n````\n`````");
});

test("a path cannot leave its link", () => {
  expect(placeLink({ file: "my env/a).tf", line: 2 }, "https://github.com/o/r/blob/abc")).toBe(
    "[`my env/a).tf:2`](https://github.com/o/r/blob/abc/my%20env/a%29.tf#L2)",
  );
});
