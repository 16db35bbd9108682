import { compilePattern } from "../../../terraform/functions/patterns.ts";
import { code } from "../../../values/prose.ts";
import { isCall, parentsOf } from "../../hcl/syntax.ts";
import { defineRule } from "../../rule.ts";
import { conditionKind, consequenceOfConstant, SYMPTOMS } from "../shared/conditions.ts";
import { faulty, validated } from "../shared/examples.ts";
import { inModuleAlone, samplesOf } from "../shared/operations.ts";
import { patternsOf, takesPattern } from "../shared/patterns.ts";
import { patternRepairs } from "./fixes.ts";

const UNSUPPORTED: readonly (readonly [RegExp, string])[] = [
  [/\(\?<?[=!]/, "it has no lookahead or lookbehind"],
  [/\{(?:\d+,)?(?!1000\D)\d{4,},?\d*\}/, "it allows no repeat count over 1000"],
  [/(?<!\\)\\[1-9]/, "it has no backreferences"],
];

const name = { name: "name", type: "string", default: '"dev"' };
const matches = (pattern: string): string => `can(regex("${pattern}", var.name))`;

export default defineRule({
  id: "terraform/invalid-pattern",
  on: "terraform.expression",
  severity: "error",
  stage: "plan",
  summary: "A regular expression is not valid RE2.",
  why: "Terraform's patterns are RE2, which has no lookaround, no backreferences and no repeat count over 1000. Inside `can`, the error becomes `false`, so every value is refused with the validation's own message.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/regexall"],
  explains: SYMPTOMS,

  check: inModuleAlone(takesPattern, function* (calls, subject) {
    const root = subject.attribute.value;
    const samples = samplesOf(subject);
    for (const use of calls.flatMap((call) => patternsOf(call, samples))) {
      const { call, pattern, value } = use;
      const objection = compilePattern(pattern);
      if (typeof objection !== "string") continue;
      const reason = UNSUPPORTED.find(([feature]) => feature.test(pattern))?.[1] ?? objection;
      const catcher = parentsOf(call, root).find((parent) => isCall(parent, "can", "try"));
      yield {
        title: `This pattern will fail the ${conditionKind(subject) ?? "plan"}.`,
        ...(catcher && consequenceOfConstant(subject, catcher, false)),
        ...(isCall(catcher, "try") && { title: "This pattern never matches." }),
        at: call,
        about: pattern,
        message:
          `Terraform's regular expression engine, RE2, rejects ${code(pattern)}: ${reason}.` +
          (catcher ? ` ${code(catcher.name)} hides the error, so nothing ever matches.` : ""),
        proof: value,
        fixes: patternRepairs(use, root),
      };
    }
  }),

  examples: {
    fails: [
      faulty(name, matches("^(?!aws)[a-z]+$"), `${matches("^[a-z]+$")} && !${matches("^aws")}`),
      faulty(name, matches("^[a-z-]+(?<!-)$"), `${matches("^[a-z-]+$")} && !${matches("-$")}`),
      faulty(name, matches("^[a-z]{1,1024}$"), `${matches("^[a-z]+$")} && length(var.name) <= 1024`),
      faulty(name, matches("^(app/)?[a-z]{1,1024}$"), matches("^(app/)?[a-z]{1,1000}[a-z]{0,24}$")),
      faulty(name, 'length(regexall("*v$", var.name)) > 0', 'length(regexall(".*v$", var.name)) > 0'),
      faulty(name, matches("^((?!admin).)*$"), `!${matches("admin")}`),
      faulty(name, `!${matches("(.)\\\\1")}`),
    ],
    passes: [validated(name, matches("^(?i)(?:[a-z]{1,1000})$")), validated(name, matches("^[(?!a-z)]+$"))],
  },
});
