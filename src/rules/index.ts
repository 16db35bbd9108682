import { rules as iamDocument } from "./iam/document/index.ts";
import { rules as iamElements } from "./iam/elements/index.ts";
import { rules as iamPrincipals } from "./iam/principals/index.ts";
import { rules as iamConditions } from "./iam/conditions/index.ts";
import { rules as iamResources } from "./iam/resources/index.ts";
import { rules as iamActions } from "./iam/actions/index.ts";
import { rules as iamWiring } from "./iam/wiring/index.ts";
import { rules as terraformConditions } from "./terraform/conditions/index.ts";
import { rules as terraformValues } from "./terraform/values/index.ts";
import { rules as terraformInstances } from "./terraform/instances/index.ts";
import { rules as terraformExpressions } from "./terraform/expressions/index.ts";
import { rules as terragrunt } from "./terragrunt/index.ts";
import { rules as cloudformation } from "./cloudformation/index.ts";
import type { Rule } from "./rule.ts";
import syntaxError from "./file/syntax-error.ts";

export const RULES: readonly Rule[] = [
  syntaxError,
  ...iamDocument,
  ...iamElements,
  ...iamPrincipals,
  ...iamConditions,
  ...iamResources,
  ...iamActions,
  ...iamWiring,
  ...terraformConditions,
  ...terraformValues,
  ...terraformInstances,
  ...terraformExpressions,
  ...terragrunt,
  ...cloudformation,
];
