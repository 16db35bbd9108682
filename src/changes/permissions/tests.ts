import { type Choices, implies } from "../../aws/permissions/compare.ts";
import { textOf } from "../../source/span.ts";
import type { Scenario } from "../../values/scenario.ts";

const NOT = "not ";

/** The tests on the way to something, as they are written: `IsProd`, `not (var.env == "dev")`. */
export function testsOf({ guards }: Scenario): Choices {
  return guards
    .filter(({ isIncidental }) => !isIncidental)
    .map(({ condition, holds, written }) => {
      const text = written ? textOf(written).replace(/\s+/g, " ") : "an unknown";
      const test = condition.replace(/unknown #\d+/, () => text).replace(/^(?!\().* .*$/, "($&)");
      return holds ? test : NOT + test;
    });
}

export function negated(test: string): string {
  return test.startsWith(NOT) ? test.slice(NOT.length) : NOT + test;
}

/** The ways for some tests to fail, in each of which a grant under them is absent. */
export function waysToFail(tests: Choices): Choices[] {
  return tests.map((test, index) => [...tests.slice(0, index), negated(test)]);
}

export function contradict(ours: Choices, theirs: Choices): boolean {
  return ours.some((test) => implies(theirs, [negated(test)]));
}
