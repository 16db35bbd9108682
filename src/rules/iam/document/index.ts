import type { Rule } from "../../rule.ts";
import invalidCharacter from "./invalid-character.ts";
import invalidEffect from "./invalid-effect.ts";
import invalidElement from "./invalid-element.ts";
import invalidJson from "./invalid-json.ts";
import invalidPolicyVariable from "./invalid-policy-variable.ts";
import invalidVersion from "./invalid-version.ts";
import joinedArns from "./joined-arns.ts";
import nestedList from "./nested-list.ts";
import notAPolicy from "./not-a-policy.ts";
import policyTooLarge from "./policy-too-large.ts";
import repeatedKey from "./repeated-key.ts";
import wrongType from "./wrong-type.ts";

export const rules: readonly Rule[] = [
  invalidCharacter,
  invalidEffect,
  invalidElement,
  invalidJson,
  invalidPolicyVariable,
  invalidVersion,
  joinedArns,
  nestedList,
  notAPolicy,
  policyTooLarge,
  repeatedKey,
  wrongType,
];
