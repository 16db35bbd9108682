import type { PolicyKind } from "../../../aws/kinds.ts";
import { mayApplyTo } from "../../../aws/reach.ts";
import { code, listed, shown } from "../../../values/prose.ts";
import { defineRule } from "../../rule.ts";
import { graded } from "../../shared/certainty.ts";
import { DOCS } from "../shared/evidence.ts";
import { refusal, shownText } from "../shared/reports.ts";
import {
  DELIVERS,
  HABITUAL,
  isGivenElsewhere,
  isNeeded,
  isUnderstood,
  type ListedAction,
  misnamedServices,
  patternsIn,
  resolved,
  takesAnyTarget,
} from "./actions.ts";
import { examples } from "./examples.ts";
import { mismatchFixes } from "./fixes.ts";

/** More pairs of an action and a resource than a policy has room for. */
const MAX_PAIRS = 50_000;

const JUDGED: readonly PolicyKind[] = ["managed", "inline", "permission-set", "s3", "unplaced"];

export default defineRule({
  id: "iam/resource-mismatch",
  on: "iam.statement",
  severity: "warning",
  stage: "silent",
  summary: "An action can apply to none of its statement's resources.",
  why:
    "`s3:GetObject` applies to objects, `s3:ListBucket` to buckets, and some actions only to `*`. S3 refuses a bucket " +
    "policy that mixes them up. In an identity's policy, the action is simply not granted.",
  evidence: [
    "https://github.com/ministryofjustice/modernisation-platform/pull/10762",
    "https://github.com/aws-amplify/amplify-cli/issues/5528",
    DOCS.resource,
  ],

  *check(statement) {
    const { policy } = statement;
    const resource = statement.element("Resource");
    const patterns = JUDGED.includes(policy.kind) ? patternsIn(statement) : undefined;
    if (!patterns || !resource.value) return;

    const actions = statement
      .element("Action")
      .knownStrings()
      .map(resolved)
      .filter(({ matches }) => matches.length > 0);
    if (actions.length * patterns.length > MAX_PAIRS) return;
    const unmatched = actions.filter(
      ({ matches }) => !matches.some((action) => patterns.some((each) => mayApplyTo(action, each))),
    );
    if (unmatched.length === 0) return;
    const isRefused = policy.kind === "s3" || (policy.kind === "unplaced" && /bucket_polic\w+$/.test(policy.address));
    const spare = takesAnyTarget(statement, actions, unmatched) ? DELIVERS : undefined;
    const misnamed = misnamedServices(actions, unmatched);
    const idle = unmatched.filter((action) =>
      isRefused
        ? action.service === "s3"
        : isUnderstood(action) &&
          !misnamed.includes(action.service) &&
          !spare?.test(action.item.text) &&
          !isGivenElsewhere(action, statement),
    );
    const isWhollyIdle =
      statement.element("Action").isComplete && unmatched.length === statement.element("Action").strings().length;
    const isDenial = statement.effect === "Deny";
    // A remote module may give the identity more, so a spare action in what it is handed proves little.
    const mayBeNeeded = ({ service }: ListedAction): boolean =>
      (!isDenial || service === "s3") && (isWhollyIdle || policy.kind !== "unplaced");
    const needed = idle.find(
      (action) => isRefused || (mayBeNeeded(action) && isNeeded(action, patterns, isWhollyIdle)),
    );
    // A list of denials that is broader than its resources does no harm.
    const first =
      needed ?? (isDenial && !isWhollyIdle ? undefined : idle.find(({ item }) => !HABITUAL.test(item.text)));
    if (!first) return;

    const resources =
      resource.value.kind === "unknown" ? resource.strings().map(({ value }) => value) : [resource.value];
    const names = listed(idle.map(({ item }) => shownText(item.text, item.value)));
    yield {
      at: resource.keySpan,
      proof: resource.value,
      about: first.item.text,
      scenario: first.item.scenario,
      ...graded(
        needed ? "warning" : "note",
        isRefused
          ? refusal(policy)
          : `This statement does not ${isDenial ? "deny" : "allow"} ${shownText(first.item.text, first.item.value)}.`,
      ),
      stage: isRefused ? "apply" : "silent",
      message: `${names} cannot apply to ${listed(resources.map(shown), "or", 3)}. ${shownText(first.item.text, first.item.value)} ${needs(first)}.`,
      fixes: mismatchFixes(statement, idle, isWhollyIdle),
    };
  },

  examples,
});

function needs({ matches, service }: ListedAction): string {
  const all = matches.flatMap(({ resourceTypes }) => resourceTypes);
  const types = [...new Set(all.map(({ name }) => name))];
  if (types.length === 0) return "takes only the resource `*`";
  if (service === "s3" && types.includes("bucket")) return "applies to a bucket, whose ARN has no slash";
  if (service === "s3" && types.includes("object"))
    return "applies to objects, whose ARNs go on after the bucket's, as in `/*`";
  const example = all[0]?.arnFormats[0]?.replace(/\$\{(\w+)\}/g, "<$1>");
  return `applies to resources of the type ${listed(types.map(code), "or")}${example ? `, as in ${code(example)}` : ""}`;
}
