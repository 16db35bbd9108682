import type { ResourceSubjects } from "../resources/deployment.ts";
import type { AwsDeployment, Slot } from "./sites.ts";
import type { Policy } from "./policy.ts";
import type { Statement } from "./statement.ts";

export interface AwsSubjects extends ResourceSubjects {
  "aws.deployment": AwsDeployment;
  "aws.slot": Slot;
  "iam.policy": Policy;
  "iam.statement": Statement;
}
