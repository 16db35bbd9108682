// Distils AWS's resource schemas to what evaluation needs: what Ref and GetAtt give, and the shape of each property.
import { writeFileSync } from "node:fs";
import { loadAwsServiceSpecSync } from "@aws-cdk/aws-service-spec";
import type { Attribute, Property, PropertyType, Resource } from "@aws-cdk/service-spec-types";
import type { Identifier, ResourceSchema, Schemas, Shape } from "../../src/cloudformation/schema.ts";

/** Where the schema's name for the identifier does not say what it is. */
const REF_OVERRIDES: Record<string, Identifier> = {
  "AWS::CloudFormation::Stack": "arn",
  "AWS::Events::Rule": "id",
  "AWS::IAM::Policy": "name",
  "AWS::IAM::ServiceLinkedRole": "name",
  "AWS::IAM::VirtualMFADevice": "arn",
  "AWS::SecretsManager::Secret": "arn",
  "AWS::SecretsManager::SecretTargetAttachment": "arn",
};

/** Attributes that the package leaves out and cfn-lint's schemas have. */
const FURTHER_ATTRIBUTES: Record<string, ResourceSchema["attributes"]> = {
  "AWS::Elasticsearch::Domain": { DomainArn: "string" },
  "AWS::OpenSearchService::Domain": { DomainArn: "string" },
};

/** These services take a short name in properties that are called ARNs, without their schemas saying so. */
const LENIENT_TYPES = /^AWS::(ECS|Batch|EMR|Glue|OpsWorks|Serverless)::/;
/** SAM accepts more than its schemas say, except in what it hands to CloudFormation unchanged. */
const PASSED_THROUGH_BY_SAM =
  /^(Environment|FunctionName|KmsKeyArn|Layers|Parameters|PermissionsBoundary|Role|VpcConfig)$/;
const TAKES_MORE_THAN_AN_ARN = /\b(names?|ids?|identifiers?|alias(es)?|urls?|keys?)\b/i;

const database = loadAwsServiceSpecSync();
const TAG = 0;
const structures: Record<string, Shape>[] = [{ Key: "string", Value: "string" }];
const structureIndexes = new Map<string, number>();

const typesOf = (field: Property | Attribute): PropertyType[] => [field.type, ...(field.previousTypes ?? [])];
const isScalar = ({ type }: PropertyType): boolean =>
  ["string", "number", "integer", "boolean", "date-time"].includes(type);

/** Nothing where the types disagree: older ones are often still accepted. */
function shapeOf(types: readonly PropertyType[], wantsArn: boolean, isLenient: boolean): Shape | undefined {
  const options = types.flatMap((type) => (type.type === "union" ? type.types : [type]));
  const [first] = options;
  if (options.every(isScalar)) return wantsArn && first?.type === "string" ? "arn" : "string";
  if (options.every(({ type }) => type === "tag")) return TAG;
  const lists = options.filter((type) => type.type === "array");
  if (lists.length === options.length) {
    const elements = lists.map(({ element }) => element);
    return { list: shapeOf(elements, wantsArn, isLenient) ?? "any" };
  }
  if (first?.type === "map" && options.length === 1)
    return { map: shapeOf([first.element], false, isLenient) ?? "any" };
  if (first?.type !== "ref" || options.some(({ type }) => type !== "ref" && type !== "json")) return undefined;
  const { $id, properties } = database.get("typeDefinition", first.reference.$ref);
  return structureOf($id, properties, isLenient);
}

function structureOf(id: string, properties: Record<string, Property>, isLenient: boolean): number {
  const known = structureIndexes.get(id);
  if (known !== undefined) return known;
  const structure: Record<string, Shape> = {};
  const index = structures.push(structure) - 1;
  structureIndexes.set(id, index);
  for (const [name, property] of Object.entries(properties)) {
    const shape = shapeOf(typesOf(property), !isLenient && takesOnlyArns(name, property), isLenient);
    if (shape !== undefined) structure[name] = shape;
  }
  return index;
}

function takesOnlyArns(name: string, { documentation = "" }: Property): boolean {
  return (
    /(Arn|ARN)s?$/.test(name) &&
    !/kms|key|OrArn/i.test(name) &&
    /\bARNs?\b/.test(documentation) &&
    !TAKES_MORE_THAN_AN_ARN.test(documentation.replace(/resource names?/gi, ""))
  );
}

function refOf(resource: Resource): Identifier | undefined {
  const [identifier, ...others] = resource.cfnRefIdentifier ?? resource.primaryIdentifier ?? [];
  if (identifier === undefined || others.length > 0) return undefined;
  if (/arn$/i.test(identifier)) return "arn";
  if (identifier.endsWith("Url")) return "url";
  // Some schemas call an ARN an id, so only a type that has an ARN besides surely gives something else.
  if (!Object.keys(resource.attributes).some((name) => /arn$/i.test(name))) return undefined;
  if (identifier.endsWith("Name")) return "name";
  return /.Id$/.test(identifier) ? "id" : undefined;
}

function attributeShape(attribute: Attribute): "string" | "list" | "any" {
  const types = typesOf(attribute);
  if (types.every(isScalar)) return "string";
  return types.every(({ type }) => type === "array") ? "list" : "any";
}

const resources: Record<string, string> = {};
for (const resource of database.all("resource")) {
  const type = resource.cloudFormationType;
  const properties = Object.entries(resource.properties).filter(
    ([name]) => !type.startsWith("AWS::Serverless::") || PASSED_THROUGH_BY_SAM.test(name),
  );
  const attributes = Object.entries(resource.attributes).map(([name, each]) => [name, attributeShape(each)] as const);
  resources[type] = JSON.stringify({
    ref: REF_OVERRIDES[type] ?? refOf(resource),
    attributes: { ...Object.fromEntries(attributes), ...FURTHER_ATTRIBUTES[type] },
    properties: structureOf(resource.$id, Object.fromEntries(properties), LENIENT_TYPES.test(type)),
    required: Object.keys(resource.properties).filter((name) => resource.properties[name]?.required),
  } satisfies ResourceSchema);
}
const schemas: Schemas = { resources, structures: structures.map((structure) => JSON.stringify(structure)) };
writeFileSync("data/cloudformation-schemas.json", JSON.stringify(schemas));
