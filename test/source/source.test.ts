import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { diskTree } from "../../src/host/disk.ts";
import { applyEdits } from "../../src/source/edit.ts";
import { LIMITS } from "../../src/source/limits.ts";
import { resolvePath } from "../../src/source/paths.ts";
import { SourceFile } from "../../src/source/source-file.ts";
import { memoryWorkspace, TreeWorkspace } from "../../src/source/tree.ts";
import { walk } from "../../src/source/workspace.ts";

describe("a source file", () => {
  const file = new SourceFile("a.tf", '\uFEFFa = "构建🚀" # x\r\nb = 1');
  const edit = (start, end, text) => ({ span: { file, start, end }, text });

  test("counts columns in characters, from after the byte order mark", () => {
    expect(file.positionAt(0)).toEqual({ line: 1, column: 1 });
    expect(file.positionAt(file.text.indexOf("#"))).toEqual({ line: 1, column: 11 });
    expect(file.positionAt(file.text.length)).toEqual({ line: 2, column: 6 });
  });

  test("keeps its mark and line ends through an edit", () => {
    const end = file.text.length;
    expect(applyEdits([edit(end, end, "\nc = 2"), edit(0, 1, "z")])[0].content).toBe(
      '\uFEFFz = "构建🚀" # x\r\nb = 1\r\nc = 2',
    );
  });

  test("takes a repeated edit once, and refuses overlapping ones", () => {
    expect(applyEdits([edit(0, 0, "x"), edit(0, 0, "x")])[0].text).toMatch(/^xa/);
    expect(applyEdits([edit(0, 3, "x"), edit(2, 4, "y")])).toBeUndefined();
  });

  test("that cannot be given as text says why", () => {
    const workspace = memoryWorkspace({ huge: Buffer.alloc(LIMITS.fileBytes + 1) });
    expect(workspace.read("huge")).toMatchObject({ reason: "over the limit of 4,194,304 bytes in a file" });
  });
});

test.each([
  ["a/b", "../c/", "a/c"],
  ["a", "..", "."],
  ["a", "../..", undefined],
  ["a", "/etc", undefined],
  [".", "..data", "..data"],
])("from %s, %s is %s", (directory, relative, path) => {
  expect(resolvePath(directory, relative)).toBe(path);
});

describe("links on disk", () => {
  const outer = mkdtempSync(join(tmpdir(), "preapply-"));
  const root = join(outer, "repository");
  afterAll(() => rmSync(outer, { recursive: true }));
  mkdirSync(join(root, "shared"), { recursive: true });
  writeFileSync(join(outer, "outside.txt"), "outside");
  writeFileSync(join(root, "shared/common.tf"), "inside");
  const links = {
    alias: "shared",
    "shared/up": "..",
    relative: "../outside.txt",
    absolute: join(outer, "outside.txt"),
    parent: "..",
    ping: "pong",
    pong: "ping",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  const workspace = new TreeWorkspace(diskTree(root));

  test("are followed inside the repository, to the file that a fix would edit", () => {
    expect(workspace.read("alias/up/alias/common.tf")).toMatchObject({ path: "shared/common.tf", text: "inside" });
  });

  test.each(["relative", "absolute", "parent/outside.txt", "ping"])("lead nowhere from %s", (path) => {
    expect(workspace.read(path)).toMatchObject({ cause: "unavailable" });
  });

  test("do not make a walk repeat itself", () => {
    expect([...walk(workspace)]).toEqual(["shared/common.tf"]);
  });
});
