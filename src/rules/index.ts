import { rules as iamDocument } from "./iam/document/index.ts";
import { rules as iamElements } from "./iam/elements/index.ts";
import { rules as iamPrincipals } from "./iam/principals/index.ts";
import { rules as iamConditions } from "./iam/conditions/index.ts";
import { rules as iamResources } from "./iam/resources/index.ts";
import { rules as iamActions } from "./iam/actions/index.ts";
import { rules as iamWiring } from "./iam/wiring/index.ts";
import type { Rule } from "./rule.ts";
import syntaxError from "./file/syntax-error.ts";
import { TERRAFORM_RULES } from "./terraform/index.ts";
import { TERRAGRUNT_RULES } from "./terragrunt/index.ts";
import { CLOUDFORMATION_RULES } from "./cloudformation/index.ts";

export const RULES: readonly Rule[] = [
  syntaxError,
  ...iamDocument,
  ...iamElements,
  ...iamPrincipals,
  ...iamConditions,
  ...iamResources,
  ...iamActions,
  ...iamWiring,
  ...TERRAFORM_RULES,
  ...TERRAGRUNT_RULES,
  ...CLOUDFORMATION_RULES,
];
