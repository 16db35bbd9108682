import { shapeOf, splitArn } from "../../../aws/arn.ts";
import { identifierRead, resourceNamedBy } from "../../../resources/references.ts";
import type { Resource } from "../../../resources/resource.ts";
import { flatText, HOLE, partsOf, soleHole } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";

/** What a value surely is. `text` is none of the others, and was not read from a resource. */
export interface Given {
  readonly is: "arn" | "name" | "url" | "id" | "document" | "text";
  /** The CloudFormation type of what it identifies. */
  readonly kind?: string;
  readonly resource?: Resource;
}

const KINDS_IN_IAM = new Map([
  ["role", "AWS::IAM::Role"],
  ["policy", "AWS::IAM::ManagedPolicy"],
  ["instance-profile", "AWS::IAM::InstanceProfile"],
]);

export function givenBy(value: Value): Given | undefined {
  if (value.kind === "unknown" && value.resource?.isDocument) return { is: "document" };
  const meaning = soleHole(value)?.meaning;
  if (meaning?.is === "arn" || meaning?.is === "name" || meaning?.is === "url" || meaning?.is === "id")
    return { ...meaning, resource: resourceNamedBy(value) };
  const parts = partsOf(value) ?? [];
  const shape = shapeOf(parts);
  if (shape.startsWith("arn:")) return { is: "arn", kind: kindOfArn(shape) };
  const read = identifierRead(value);
  if (read?.is === "name") return { is: "name", kind: read.resource.kind, resource: read.resource };
  const [start = ""] = flatText(parts).split(HOLE);
  if (/^\s*\{\s*"/.test(start)) return { is: "document" };
  if (/^https?:\/\//.test(start)) return { is: "url" };
  return "arn:".startsWith(start) || !/^\w/.test(start) ? undefined : { is: "text" };
}

function kindOfArn(shape: string): string | undefined {
  const { service, region, resource = "" } = splitArn(shape) ?? {};
  if (service === "s3") return region === "" ? "AWS::S3::Bucket" : "AWS::S3::AccessPoint";
  return service === "iam" ? KINDS_IN_IAM.get(resource.split("/")[0] ?? "") : undefined;
}

export const WORDS = { arn: "ARN", name: "name", url: "URL", id: "id" } as const;
