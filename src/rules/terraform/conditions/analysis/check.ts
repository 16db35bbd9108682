import type { Evaluated } from "../../../../terraform/subjects.ts";
import type { Report } from "../../../rule.ts";
import { type Landmark, landmarksIn } from "../../landmarks.ts";

type Check = (subject: Evaluated) => Iterable<Report>;
type CheckOf<Node> = (nodes: readonly Node[], subject: Evaluated) => Iterable<Report>;

const NOTHING: readonly Report[] = [];

/** A check of some calls or operations, in every instance. It does not start for an expression that has none of them. */
export function inEachInstance<Node extends Landmark>(
  isWanted: (node: Landmark) => node is Node,
  check: CheckOf<Node>,
): Check {
  return (subject) => {
    const landmarks = landmarksIn(subject.attribute.value);
    return landmarks.some(isWanted) ? check(landmarks.filter(isWanted), subject) : NOTHING;
  };
}

/** The same, only in the module evaluated alone, so that what it finds holds for any values. */
export function inModuleAlone<Node extends Landmark>(
  isWanted: (node: Landmark) => node is Node,
  check: CheckOf<Node>,
): Check {
  const checkInstance = inEachInstance(isWanted, check);
  return (subject) => (subject.instance.isAlone ? checkInstance(subject) : NOTHING);
}
