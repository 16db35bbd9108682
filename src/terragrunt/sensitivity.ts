import type { Sensitivity } from "../project/language.ts";
import { sensitiveAmong, sensitivity as terraform } from "../terraform/sensitivity.ts";
import { isOwn } from "./own-input.ts";
import type { TerragruntSubjects } from "./subjects.ts";

export const sensitivity: Sensitivity<TerragruntSubjects> = {
  ...terraform,
  values: {
    ...terraform.values,
    "terragrunt.unit": ({ run }) => {
      const inputs = [...run.unit.inputs().byName.values()];
      const given = inputs.filter((input) => run.module.variables.has(input.name) || isOwn(input, run));
      return sensitiveAmong(given, run.module).flatMap(({ value, replaces }) =>
        replaces ? [value, replaces.value] : [value],
      );
    },
  },
};
