import { identifierRead } from "../../../../resources/references.ts";
import type { ModuleInstance } from "../../../../terraform/instance.ts";
import type { Resource } from "../../../../resources/resource.ts";
import { soleHole } from "../../../../values/strings.ts";

/** The output of a module that gives one kind of identifier for a resource in it. */
export function outputGiving(instance: ModuleInstance, resource: Resource, wanted: string): string | undefined {
  return [...instance.module.outputs.keys()].find((name) => {
    const value = instance.output(name);
    const read = value && (identifierRead(value) ?? identifierRead(soleHole(value) ?? value));
    return read?.resource === resource && read.is === wanted;
  });
}
