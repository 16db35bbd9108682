import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/host/config-file.ts";
import { layoutOf } from "../../src/project/layout.ts";
import type { Files } from "../../src/rules/rule.ts";
import { analyse } from "../support/check.ts";

const SIZED = `
variable "size" {
  validation {
    condition     = contains(["small", "large"], var.size)
    error_message = "No."
  }
}`;

const checked = (files: Files, config: string) => analyse(files, { config: parseConfig(config).config });
const faults = async (files: Files, config: string) =>
  (await checked(files, config)).findings.map(({ file, scenario }) => [file, ...scenario]);

describe("roots", () => {
  const CONFIG = `
roots:
  - path: stacks/*
    var_files: [/vars/common.tfvars, /vars/*.tfvars, envs/*.tfvars]`;

  test("get their files in order, once for each environment that they have", () => {
    const files = [
      ...["common", "dev", "prod"].map((name) => `vars/${name}.tfvars`),
      ...[
        "stacks/dns/main.tf",
        "stacks/dns/envs/prod.tfvars",
        "stacks/web [old]/main.tf",
        "stacks/web [old]/envs/qa.tfvars",
      ],
      "stacks/vpc/main.tf",
    ];
    expect(Object.fromEntries(layoutOf(parseConfig(CONFIG).config, files).roots)).toEqual({
      "stacks/dns": [["vars/common.tfvars", "vars/prod.tfvars", "stacks/dns/envs/prod.tfvars"]],
      "stacks/web [old]": [["vars/common.tfvars", "stacks/web [old]/envs/qa.tfvars"]],
      "stacks/vpc": [
        ["vars/common.tfvars", "vars/dev.tfvars"],
        ["vars/common.tfvars", "vars/prod.tfvars"],
      ],
    });
  });

  test("are blamed for a value only where no later file replaces it", async () => {
    const files = {
      "stacks/dns/main.tf": SIZED,
      "vars/common.tfvars": 'size = "huge"',
      "stacks/dns/envs/dev.tfvars": 'size = "small"',
      "stacks/dns/envs/prod.tfvars": "",
    };
    expect(await faults(files, CONFIG)).toEqual([
      ["vars/common.tfvars", "with vars/common.tfvars and stacks/dns/envs/prod.tfvars"],
    ]);
    expect(await faults({ ...files, "stacks/dns/envs/prod.tfvars": 'size = "large"' }, CONFIG)).toEqual([]);
  });

  test("have an environment for each match, however many wildcards it has", () => {
    const { config } = parseConfig("roots: [{ path: ., var_files: [envs/*.tfvars, envs/*/*.tfvars] }]");
    const files = ["main.tf", "envs/dev.tfvars", "envs/prod.tfvars", "envs/prod/eu.tfvars", "envs/prod/us.tfvars"];
    expect(layoutOf(config, files).roots.get(".")).toEqual([
      ["envs/prod.tfvars", "envs/prod/eu.tfvars"],
      ["envs/prod.tfvars", "envs/prod/us.tfvars"],
    ]);
  });

  test("are run with no other file that lies beside them", async () => {
    const files = { "main.tf": SIZED, "prod.tfvars": 'size = "small"', "old.tfvars": 'size = "huge"' };
    expect(await faults(files, "roots: [{ path: ., var_files: [prod.tfvars] }]")).toEqual([]);
    expect(await faults(files, "roots: [{ path: . }]")).toEqual([["old.tfvars", "with old.tfvars"]]);
  });
});

describe("var_files", () => {
  test("takes globs", async () => {
    const files = { "app/main.tf": SIZED, "vars/dev.tfvars": 'size = "small"', "vars/prod.tfvars": 'size = "huge"' };
    expect(await faults(files, "var_files: [vars/*.tfvars]")).toEqual([["vars/prod.tfvars", "with vars/prod.tfvars"]]);
  });

  test("holds a file against each root, unless it fits another and not this one", async () => {
    const typed = (attributes: string) => `variable "cluster" { type = object({ ${attributes} }) }`;
    const files = { "a/main.tf": typed("size = number, iops = number"), "b/main.tf": typed("size = number") };
    const config = "var_files: [all.tfvars]";
    expect(await faults({ ...files, "all.tfvars": "cluster = { size = 1, iops = 2 }" }, config)).toEqual([]);
    expect(await faults({ ...files, "all.tfvars": 'cluster = { size = "x", iops = 2 }' }, config)).not.toEqual([]);
  });
});

test.each([
  ["var_files: [vars/prod.tfvar]", "`vars/prod.tfvar` under `var_files` matches nothing"],
  ["roots: [{ path: 'stacks/*' }]", "`stacks/*` under `roots` matches nothing"],
  ["roots: [{ path: app, var_files: ['envs/*.tfvars'] }]", "`envs/*.tfvars` under `var_files` matches nothing"],
])("%s is named as a mistake, and the other settings hold", async (setting, reason) => {
  const files = { "app/main.tf": 'output "o" { value = var.a }' };
  expect(await checked(files, `${setting}\nrules: { terraform/undeclared-reference: note }`)).toMatchObject({
    findings: [{ severity: "note" }],
    skipped: [{ file: ".github/preapply.yml", reason }],
  });
});
