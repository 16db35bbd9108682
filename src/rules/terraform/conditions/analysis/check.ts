import type { Operation } from "../../../../hcl/operations.ts";
import type { Computation, Evaluated } from "../../../../terraform/subjects.ts";
import type { Report } from "../../../rule.ts";

type Check = (subject: Computation) => Iterable<Report>;
type CheckOf<Node> = (nodes: readonly Node[], subject: Evaluated) => Iterable<Report>;

const NOTHING: readonly Report[] = [];

/** A check of some calls or operations, in every instance. It does not start for an expression that has none of them. */
export function inEachInstance<Node extends Operation>(
  isWanted: (node: Operation) => node is Node,
  check: CheckOf<Node>,
): Check {
  return (subject) =>
    subject.operations.some(isWanted) ? check(subject.operations.filter(isWanted), subject) : NOTHING;
}

/** The same, only in the module evaluated alone, so that what it finds holds for any values. */
export function inModuleAlone<Node extends Operation>(
  isWanted: (node: Operation) => node is Node,
  check: CheckOf<Node>,
): Check {
  const checkInstance = inEachInstance(isWanted, check);
  return (subject) => (subject.instance.isAlone ? checkInstance(subject) : NOTHING);
}
