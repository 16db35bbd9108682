import type { Examples } from "../../rule.ts";
import { EXPOSED_ROOT, INCLUDE_ROOT, project, unit } from "../shared/examples.ts";

const REGION = `variable "region" {}`;
const READS_ENV = `locals {\n  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))\n}\n\n`;

export const examples: Examples = {
  fails: [
    {
      files: {
        ...project(`${READS_ENV}inputs = { region = local.env.locals.region_name }`, REGION),
        "live/env.hcl": `locals { name = "staging" }`,
      },
    },
    {
      files: {
        ...project(`${READS_ENV}inputs = { region = local.env.locals.region }`, REGION),
        "live/env.hcl": `locals { name = "staging" }`,
      },
    },
    {
      files: {
        ...project(`${READS_ENV}inputs = { region = local.env.region }`, REGION),
        "live/env.hcl": `locals { region = "eu-west-1" }`,
      },
      fixed: unit(`${READS_ENV}inputs = { region = local.env.locals.region }`),
    },
    {
      files: {
        ...project(`${INCLUDE_ROOT}inputs = { region = local.region }`, REGION),
        "live/root.hcl": `locals { region = "eu-west-1" }`,
      },
      fixed: unit(`${EXPOSED_ROOT}inputs = { region = include.root.locals.region }`),
    },
    {
      files: {
        ...project(`${INCLUDE_ROOT}inputs = { region = include.locals.region }`, REGION),
        "live/root.hcl": `locals { region = "eu-west-1" }`,
      },
      fixed: unit(`${EXPOSED_ROOT}inputs = { region = include.root.locals.region }`),
    },
    {
      files: project(`locals { region = "eu-west-1" }\ninputs = { region = local.regoin }`, REGION),
      fixed: unit(`locals { region = "eu-west-1" }\ninputs = { region = local.region }`),
    },
  ],
  passes: [
    {
      ...project(`${READS_ENV}inputs = { region = try(local.env.locals.region, "eu-west-1") }`, REGION),
      "live/env.hcl": `locals { name = "staging" }`,
    },
  ],
  defers: [
    {
      files: {
        ...project(`${INCLUDE_ROOT}inputs = { region = include.root.locals.region }`, REGION),
        "live/root.hcl": `locals { region = "eu-west-1" }`,
      },
      rule: "terragrunt/include-not-exposed",
    },
  ],
};
