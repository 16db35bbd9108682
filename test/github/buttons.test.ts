import { expect, it } from "vitest";
import { filesIn } from "../support/cli.ts";
import { useApp } from "../support/github/app.ts";
import { badGatewayAfterSaving, meanwhile } from "../support/github/faults.ts";
import { faulty, policy } from "../support/github/sources.ts";

const app = useApp();
const [SAFE, ALL] = ["Apply safe fixes", "Apply all fixes"];
const safeFault = { "logs/main.tf": faulty("logs") };
const unsafeFault = filesIn("examples/trust-policy");

async function press(pull, label, sender?) {
  const { check } = pull;
  pull.repository.press(check, label, sender);
  await app.settle();
  return check.output.summary;
}

it.each([
  ["no fix", { "main.tf": "locals {" }, []],
  ["a safe fix", safeFault, [SAFE]],
  ["an unsafe fix", unsafeFault, [ALL]],
  ["both", { ...safeFault, ...unsafeFault }, [SAFE, ALL]],
])("a check with %s shows only the buttons that do something", async (_, files, labels) => {
  const pull = await app.reviewed(files);
  expect(pull.check.actions.map(({ label }) => label)).toEqual(labels);
});

it("commits the safe fixes, then the rest, and leaves older faults alone", async () => {
  const pull = await app.reviewed({ ...safeFault, ...unsafeFault }, { "old/main.tf": faulty("old") });
  expect(await press(pull, SAFE)).toContain(pull.head.sha);
  expect([pull.read("logs/main.tf"), pull.read("iam.tf")]).toEqual([policy("logs"), unsafeFault["iam.tf"]]);
  expect(pull.check.actions).toMatchObject([{ label: ALL }]);

  await press(pull, ALL);
  expect(pull.commits).toHaveLength(3);
  expect(pull.check.conclusion).toBe("success");
  expect(pull.openThreads).toEqual([]);
  expect(pull.read("old/main.tf")).toBe(faulty("old"));
});

it("makes one commit for fixes in several files and outside the diff, keeping CRLF and a byte order mark", async () => {
  const windows = (text) => `\uFEFF# 策略\r\n${text.replaceAll("\n", "\r\n")}`;
  const pull = await app.reviewed(
    { "a/main.tf": windows(faulty("a")), "b/main_override.tf": null },
    { "b/main.tf": faulty("b"), "b/main_override.tf": policy("b") },
  );
  await press(pull, SAFE);
  expect(pull.commits).toHaveLength(2);
  expect([pull.read("a/main.tf"), pull.read("b/main.tf")]).toEqual([windows(policy("a")), policy("b")]);
});

it("does nothing for a sender without write access, and keeps the buttons and the findings", async () => {
  const pull = await app.reviewed(safeFault);
  const { summary } = pull.check.output;
  await press(pull, SAFE, "stranger");
  expect(await press(pull, SAFE, "passer-by")).toContain("`passer-by` has no write access");
  expect(pull.commits).toHaveLength(1);
  expect(pull.check).toMatchObject({ conclusion: "failure", output: { text: summary }, actions: [{ label: SAFE }] });
});

it("does nothing once the head has moved", async () => {
  const pull = await app.reviewed(safeFault);
  const { check } = pull;
  pull.push({ "README.md": "Hello" });
  pull.repository.press(check, SAFE);
  await app.settle();
  expect(check.output.summary).toContain("moved on");
  expect(pull.commits).toHaveLength(2);
});

it("does not overwrite a push that comes just before its commit", async () => {
  const pull = await app.reviewed(safeFault);
  app.github.inject(
    /mutation Commit/,
    meanwhile(() => pull.push({ "logs/main.tf": faulty("renamed") })),
  );
  expect(await press(pull, SAFE)).toContain("moved on");
  expect(pull.read("logs/main.tf")).toBe(faulty("renamed"));
});

it("commits once through a 502 that saved the commit, and through a redelivery", async () => {
  const pull = await app.reviewed(safeFault);
  const { check } = pull;
  app.github.inject(/mutation Commit/, badGatewayAfterSaving);
  await press(pull, SAFE);
  pull.repository.press(check, SAFE);
  await app.settle();
  expect(pull.commits).toHaveLength(2);
  expect(check.output.summary).toContain("Applied");
});

it("on a fork explains, and gives the command", async () => {
  const pull = await app.reviewed(unsafeFault, {}, { fork: true });
  expect(await press(pull, ALL)).toMatch(/fork[^]*gh pr checkout 1\npreapply fix --unsafe --base /);
  expect(app.github.requests).not.toContain("mutation Commit");
});

it("on a protected branch explains, and gives the command", async () => {
  const pull = await app.reviewed(safeFault);
  pull.repository.protectedBranches.add(pull.branch);
  expect(await press(pull, SAFE)).toMatch(/protected branch[^]*\npreapply fix --base /);
  expect(pull.commits).toHaveLength(1);
});
