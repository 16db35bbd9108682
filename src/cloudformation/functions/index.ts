import { conditionFunction, equalsTest, ifThenElse } from "./conditional.ts";
import { findInMap } from "./find-in-map.ts";
import type { Intrinsic } from "./intrinsic.ts";
import { cidr, getAZs, length, select, split } from "./lists.ts";
import { getAtt, ref } from "./references.ts";
import { sub } from "./sub.ts";
import { base64, importValue, join, toJsonString } from "./text.ts";

export const INTRINSICS: ReadonlyMap<string, Intrinsic> = new Map(
  Object.entries<Intrinsic>({
    Ref: ref,
    "Fn::And": conditionFunction,
    "Fn::Base64": base64,
    "Fn::Cidr": cidr,
    "Fn::Equals": equalsTest,
    "Fn::FindInMap": findInMap,
    "Fn::GetAtt": getAtt,
    "Fn::GetAZs": getAZs,
    "Fn::If": ifThenElse,
    "Fn::ImportValue": importValue,
    "Fn::Join": join,
    "Fn::Length": length,
    "Fn::Not": conditionFunction,
    "Fn::Or": conditionFunction,
    "Fn::Select": select,
    "Fn::Split": split,
    "Fn::Sub": sub,
    "Fn::ToJsonString": toJsonString,
  }),
);
