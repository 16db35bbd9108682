import type { Rule } from "../../rule.ts";
import anyLosesType from "./any-loses-type.ts";
import conditionFails from "./condition-fails.ts";
import droppedAttribute from "./dropped-attribute.ts";
import mixedCollection from "./mixed-collection.ts";
import missingValue from "./missing-value.ts";
import moduleArguments from "./module-arguments.ts";
import notAConstant from "./not-a-constant.ts";
import numberLosesDigits from "./number-loses-digits.ts";
import repeatedDataKey from "./repeated-data-key.ts";
import repeatedKey from "./repeated-key.ts";
import sensitiveOutput from "./sensitive-output.ts";
import undeclaredVariable from "./undeclared-variable.ts";
import validationFails from "./validation-fails.ts";
import wrongType from "./wrong-type.ts";
import yamlCoercion from "./yaml-coercion.ts";

export const rules: readonly Rule[] = [
  anyLosesType,
  conditionFails,
  droppedAttribute,
  mixedCollection,
  moduleArguments,
  missingValue,
  notAConstant,
  numberLosesDigits,
  repeatedDataKey,
  repeatedKey,
  sensitiveOutput,
  undeclaredVariable,
  validationFails,
  wrongType,
  yamlCoercion,
];
