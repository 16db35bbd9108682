import type { Meaning } from "../values/meaning.ts";

interface PseudoParameter {
  readonly meaning?: Meaning;
  readonly isList?: boolean;
}

export const PSEUDO_PARAMETERS: ReadonlyMap<string, PseudoParameter> = new Map<string, PseudoParameter>([
  ["AWS::AccountId", { meaning: { is: "account-id" } }],
  ["AWS::NotificationARNs", { isList: true }],
  ["AWS::NoValue", {}],
  ["AWS::Partition", { meaning: { is: "partition" } }],
  ["AWS::Region", { meaning: { is: "region" } }],
  ["AWS::StackId", { meaning: { is: "arn", kind: "AWS::CloudFormation::Stack" } }],
  ["AWS::StackName", {}],
  ["AWS::URLSuffix", { meaning: { is: "dns-suffix" } }],
]);
