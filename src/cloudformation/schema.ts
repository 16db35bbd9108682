import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { memoizeText, once } from "../source/lazy.ts";
import { own } from "../source/table.ts";
import type { IdentifierKind } from "../values/meaning.ts";

/** A resource type for its properties, or a type within it: `AWS::S3::Bucket`, `AWS::S3::Bucket.CorsRule`. */
export type StructureName = `${string}::${string}`;

/** `string` is any scalar, `arn` a string that must be an ARN, and `tag` the structure that all services share. */
export type Shape =
  "string" | "arn" | "any" | "tag" | StructureName | { readonly list: Shape } | { readonly map: Shape };

export interface ResourceSchema {
  /** What `Ref` gives, where that is certain. */
  readonly ref?: IdentifierKind;
  readonly attributes: Readonly<Record<string, "string" | "list" | "any">>;
  readonly properties: StructureName;
  readonly required: readonly string[];
}

export type Structure = Readonly<Record<string, Shape>>;

/** Each service has a file in `data/cloudformation/`, so that a run reads only the few that it uses. */
export interface ServiceSchemas {
  readonly resources: Readonly<Record<string, ResourceSchema>>;
  readonly structures: Readonly<Record<string, Structure>>;
}

const TAG: Structure = { Key: "string", Value: "string" };

const directory = once(() => join(dirname(createRequire(import.meta.url).resolve("#package")), "data/cloudformation"));

const files = once(() => {
  const read = (file: string): ServiceSchemas =>
    JSON.parse(readFileSync(join(directory(), file), "utf8")) as ServiceSchemas;
  return new Map(readdirSync(directory()).map((file) => [file, once(() => read(file))]));
});

/** The file that has a resource type or a structure: `aws-s3.json`. */
export function fileFor(name: string): string {
  return `${name.split("::", 2).join("-").toLowerCase()}.json`;
}

const serviceOf = memoizeText((name) => files().get(fileFor(name))?.());

export function schemaOf(type: string): ResourceSchema | undefined {
  return own(serviceOf(type)?.resources, type);
}

export function isStructure(shape: Shape | undefined): shape is "tag" | StructureName {
  return shape === "tag" || (typeof shape === "string" && shape.includes("::"));
}

export function shapeOfMember(shape: Shape, key: string): Shape {
  if (isStructure(shape)) return own(shape === "tag" ? TAG : serviceOf(shape)?.structures[shape], key) ?? "any";
  return typeof shape === "object" && "map" in shape ? shape.map : "any";
}

export function shapeOfItem(shape: Shape): Shape | undefined {
  return typeof shape === "object" && "list" in shape ? shape.list : undefined;
}
