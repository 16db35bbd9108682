import type { Examples } from "../../rule.ts";
import { EXPOSED_ROOT, INCLUDE_ROOT, project, unit } from "../shared/examples.ts";

const REGION = `variable "region" {}`;
const READS_ENV = `locals {\n  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))\n}\n\n`;

const reading = (before: string, read: string): string => `${before}inputs = { region = ${read} }`;
const ROOT = { "live/root.hcl": `locals { region = "eu-west-1" }` };
const STAGING = { "live/env.hcl": `locals { name = "staging" }` };
const OWN = `locals { region = "eu-west-1" }\n`;
const THROUGH_INCLUDE = unit(reading(EXPOSED_ROOT, "include.root.locals.region"));

export const examples: Examples = {
  fails: [
    { files: { ...project(reading(READS_ENV, "local.env.locals.region_name"), REGION), ...STAGING } },
    { files: { ...project(reading(READS_ENV, "local.env.locals.region"), REGION), ...STAGING } },
    {
      files: { ...project(reading(READS_ENV, "local.env.region"), REGION), "live/env.hcl": OWN },
      fixed: unit(reading(READS_ENV, "local.env.locals.region")),
    },
    { files: { ...project(reading(INCLUDE_ROOT, "local.region"), REGION), ...ROOT }, fixed: THROUGH_INCLUDE },
    { files: { ...project(reading(INCLUDE_ROOT, "include.locals.region"), REGION), ...ROOT }, fixed: THROUGH_INCLUDE },
    { files: project(reading(OWN, "local.regoin"), REGION), fixed: unit(reading(OWN, "local.region")) },
  ],
  passes: [{ ...project(reading(READS_ENV, 'try(local.env.locals.region, "eu-west-1")'), REGION), ...STAGING }],
  defers: [
    {
      files: { ...project(reading(INCLUDE_ROOT, "include.root.locals.region"), REGION), ...ROOT },
      rule: "terragrunt/include-not-exposed",
    },
  ],
};
