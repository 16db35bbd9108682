import type { Resource } from "../../resources/resource.ts";
import { once } from "../../source/lazy.ts";
import { NONE, type PropertyFacts } from "./facts.ts";
import { PROPERTIES } from "./table.ts";

type FactsByPath = Map<string, PropertyFacts[]>;

const NO_ROWS: FactsByPath = new Map();

const byType = once(() => {
  const types = new Map<string, FactsByPath>();
  const add = (prefix: string, names: string, path: string, facts: PropertyFacts): void => {
    for (const name of path === NONE ? [] : names.split(" ")) {
      const type = name.replace(/^(data\.)?/, `$1${prefix}`);
      const paths = types.get(type) ?? new Map<string, PropertyFacts[]>();
      types.set(type, paths.set(path, [...(paths.get(path) ?? []), facts]));
    }
  };
  for (const [terraformTypes, cloudFormationTypes, ...rows] of PROPERTIES)
    for (const [terraform, cloudFormation, ...parts] of rows) {
      const facts = parts.reduce((all, part) => ({ ...all, ...part }));
      add("aws_", terraformTypes, terraform, facts);
      add("AWS::", cloudFormationTypes, cloudFormation, facts);
    }
  return types;
});

/** The table's rows for a resource's type, by path. */
export function factsOf({
  type,
  mode,
}: Pick<Resource, "type" | "mode">): ReadonlyMap<string, readonly PropertyFacts[]> {
  return byType().get(mode === "data" ? `data.${type}` : type) ?? NO_ROWS;
}
