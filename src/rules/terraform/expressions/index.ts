import type { Rule } from "../../rule.ts";
import cidrOutOfRange from "./cidr-out-of-range.ts";
import cycle from "./cycle.ts";
import duplicateDeclaration from "./duplicate-declaration.ts";
import inconsistentConditional from "./inconsistent-conditional.ts";
import invalidArgument from "./invalid-argument.ts";
import invalidIndex from "./invalid-index.ts";
import invalidInterpolation from "./invalid-interpolation.ts";
import invalidOperand from "./invalid-operand.ts";
import missingAttribute from "./missing-attribute.ts";
import missingFile from "./missing-file.ts";
import missingModule from "./missing-module.ts";
import quotedType from "./quoted-type.ts";
import templateFails from "./template-fails.ts";
import undeclaredReference from "./undeclared-reference.ts";

export const rules: readonly Rule[] = [
  cidrOutOfRange,
  cycle,
  duplicateDeclaration,
  inconsistentConditional,
  invalidArgument,
  invalidIndex,
  invalidInterpolation,
  invalidOperand,
  missingAttribute,
  missingFile,
  missingModule,
  templateFails,
  undeclaredReference,
  quotedType,
];
