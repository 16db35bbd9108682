import { expect, test } from "vitest";
import { check, fixed } from "../support/check.ts";

const STACK = "live/terragrunt.stack.hcl";
const APP = "units/app/terragrunt.hcl";
const member = (name: string, values: string) =>
  `unit "${name}" {\n  source = "../units/app"\n  path = "${name}"\n  values = ${values}\n}\n`;
const project = (stack: string, inputs = "size = values.instance_type") => ({
  [STACK]: stack,
  [APP]: `terraform { source = "tfr:///example/app/aws?version=1.0.0" }\ninputs = { ${inputs} }\n`,
});
const TYPO = `{ instnace_type = "a" }`;

test.each([
  ["its only member", member("a", TYPO)],
  ["two members", member("a", TYPO) + member("b", TYPO)],
  ["two members of three", member("a", TYPO) + member("b", TYPO) + member("c", `{ instance_type = "a" }`)],
  ["a quoted key", member("a", `{ "instnace_type" = "a" }`)],
  ["a merged local", `locals {\n  common = ${TYPO}\n}\n${member("a", "merge(local.common, { zone = 1 })")}`],
])("a misspelt key is mended in the stack: %s", async (_, stack) => {
  const files = project(stack);
  expect(new Set((await check(files)).map(({ file }) => file))).toEqual(new Set([STACK]));
  expect(await fixed(files)).toEqual({ ...files, [STACK]: stack.replaceAll("instnace", "instance") });
});

test("a unit that spells the key as the stack does elsewhere is itself at fault", async () => {
  const files = project(member("a", `{ instance_type = "a" }`), "instance_type = values.instnace_type");
  expect(await fixed(files)).toEqual({ ...files, [APP]: files[APP].replace("instnace", "instance") });
});

test("the shared unit is left alone where the stack's key cannot be edited", async () => {
  const files = project(member("a", `zipmap(["instnace_type"], ["a"])`));
  expect((await check(files)).map(({ file, fix }) => [file, fix])).toEqual([[APP, undefined]]);
});
