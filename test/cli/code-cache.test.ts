import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("a new process accepts the compiled code that the build saves", () => {
  const script = `new vm.Script(fs.readFileSync("dist/check.cjs", "utf8"), { cachedData: fs.readFileSync("dist/check.cjs.cache") })`;
  expect(execFileSync(process.execPath, ["--print", `${script}.cachedDataRejected`]).toString()).toMatch(/false/);
});
