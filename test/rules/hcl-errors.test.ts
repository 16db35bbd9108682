import { describe, expect, test } from "vitest";
import type { Files } from "../../src/rules/rule.ts";
import { check, fixed } from "../support/check.ts";

const locals = (expression: string) => `locals {
  zones  = ["a", "b"]
  sizes  = { dev = 1, prod = 2 }
  region = "eu-west-1"
  value  = ${expression}
}
`;

const UNIT = 'terraform {\n  source = "tfr:///example/app/aws?version=1.0.0"\n}\n';
const INCLUDE = 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n';
const MEMBER =
  'unit "app" {\n  source = "git::https://example.com/app.git"\n  path   = "app"\n  values = { value = local.value }\n}\n';

/** Where the expression is written, what else that file has, and the other files of the project. */
const TERRAFORM = { path: "live/main.tf", rest: 'output "value" { value = local.value }\n', others: {} };
const TERRAGRUNT = {
  "a unit": { path: "live/terragrunt.hcl", rest: UNIT, others: {} },
  "an included file": { path: "live/root.hcl", rest: "", others: { "live/app/terragrunt.hcl": INCLUDE + UNIT } },
  "a stack": { path: "live/terragrunt.stack.hcl", rest: MEMBER, others: {} },
};

const DATA = {
  "live/queues.yaml": "queues:\n  mail:\n    delay: 5\n",
  "live/boot.tftpl": "echo ${zone} ${HOME}\n",
  "live/region.tftpl": "in ${region}\n",
  "live/zones.tftpl": '{ "zones": ["${zones}"] }\n',
};

async function outcomeOf(expression: string, { path, rest, others }: typeof TERRAFORM) {
  const files: Files = { ...DATA, ...others, [path]: locals(expression) + rest };
  const [findings, after] = [await check(files), await fixed(files)];
  const changes = Object.keys(files).flatMap((name) =>
    after[name].split("\n").filter((line) => !files[name].split("\n").includes(line)),
  );
  return {
    rules: findings.map(({ rule }) => rule),
    explanations: findings.map(({ message, fix }) => [message, fix?.safety, fix?.description]),
    changes: changes.map((line) => line.replace("  value  = ", "")),
  };
}

/** An expression, its rule in a module, the line that its fix writes, and its rule in Terragrunt if not the general one. */
const FAULTS: [string, string, string | undefined, string?][] = [
  ['lenght("abc")', "invalid-argument", 'length("abc")'],
  ['upper("a", "b")', "invalid-argument", undefined],
  ['join(local.zones, ",")', "invalid-argument", 'join(",", local.zones)'],
  ['cidrsubnet("10.0.0.0/26", 8, 1)', "cidr-out-of-range", undefined],
  ["local.zones[length(local.zones)]", "invalid-index", "local.zones[length(local.zones) - 1]"],
  ["toset(local.zones)[0]", "invalid-index", "tolist(toset(local.zones))[0]"],
  ['local.sizes["prdo"]', "invalid-index", 'local.sizes["prod"]', "undeclared-reference"],
  ["local.sizes.prdo", "missing-attribute", "local.sizes.prod", "undeclared-reference"],
  ["{ app = { port = 80 } }.port", "missing-attribute", "{ app = { port = 80 } }.app.port", "undeclared-reference"],
  [
    '[for queue in yamldecode(file("queues.yaml")) : queue.delay]',
    "missing-attribute",
    '[for queue in yamldecode(file("queues.yaml")).queues : queue.delay]',
    "undeclared-reference",
  ],
  ["[{ id = 1 }].id", "missing-attribute", "[{ id = 1 }][*].id"],
  ["local.zones ? 1 : 0", "invalid-operand", "length(local.zones) > 0 ? 1 : 0"],
  ['"in ${local.zones}"', "invalid-interpolation", '"in ${join(",", local.zones)}"'],
  ["true ? local.sizes : []", "inconsistent-conditional", "true ? local.sizes : {}"],
  [
    '{ for zone in local.zones : "all" => upper(zone) }',
    "duplicate-for-key",
    '{ for zone in local.zones : "all" => upper(zone)... }',
  ],
  ['templatefile("boot.tftpl", { zone = "a" })', "template-fails", "echo ${zone} $${HOME}"],
  ['templatefile("region.tftpl", {})', "template-fails", 'templatefile("region.tftpl", { region = local.region })'],
  [
    'templatefile("zones.tftpl", { zones = local.zones })',
    "invalid-interpolation",
    '{ "zones": ${jsonencode(zones)} }',
  ],
];

describe.each(Object.entries(TERRAGRUNT))("in %s of Terragrunt", (_, place) => {
  test.each(FAULTS)("%s is explained and fixed as in a module", async (expression, rule, line, own = undefined) => {
    const [inModule, inTerragrunt] = [await outcomeOf(expression, TERRAFORM), await outcomeOf(expression, place)];
    expect(inModule).toMatchObject({ rules: [`terraform/${rule}`], changes: line === undefined ? [] : [line] });
    expect(inTerragrunt).toEqual({ ...inModule, rules: [`terragrunt/${own ?? "invalid-expression"}`] });
  });
});

const inUnit = (text: string, others: Files = {}) => check({ ...others, "live/terragrunt.hcl": UNIT + text });

test("each of two faults in one list is reported, with its fix", async () => {
  const findings = await inUnit(locals('[lenght("a"), uper("b")]'));
  expect(findings.map(({ fix }) => fix?.description)).toEqual(["Call `length`.", "Call `upper`."]);
});

test("a fault in a template stays at Terragrunt's call, and shows its place in the template", async () => {
  const [finding] = await inUnit(locals('templatefile("boot.tftpl", { zone = "a" })'), DATA);
  expect(finding).toMatchObject({ file: "live/terragrunt.hcl", trace: [{ file: "live/boot.tftpl" }] });
});

describe("no fix", () => {
  test("passes a template the local that it renders", async () => {
    const text = 'locals {\n  script = templatefile("a.tftpl", {})\n  name   = upper(local.script)\n}\n';
    expect(await inUnit(text, { "live/a.tftpl": "${name}" })).toEqual([
      expect.not.objectContaining({ fix: expect.anything() }),
    ]);
  });

  test("gives lists to a module that cannot be seen", async () => {
    const findings = await inUnit('inputs = { tags = { for zone in ["a", "b"] : "zone" => upper(zone) } }');
    expect(findings).toEqual([expect.not.objectContaining({ fix: expect.anything() })]);
  });

  test("renames the environment that a key is computed from", async () => {
    const text = 'locals {\n  env  = "production"\n  size = { dev = 1, prod = 2 }[local.env]\n}\n';
    expect((await fixed({ "live/terragrunt.hcl": UNIT + text }))["live/terragrunt.hcl"]).toBe(
      UNIT + text.replace("prod = 2", "production = 2"),
    );
  });
});
