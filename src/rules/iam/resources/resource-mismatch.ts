import { splitArn } from "../../../aws/arn.ts";
import { arnFault } from "../../../aws/arn-faults.ts";
import { neighboursOf } from "../../../aws/catalogue/misnomers.ts";
import { type Action, findActions, isSettled } from "../../../aws/catalogue/services.ts";
import type { PolicyKind } from "../../../aws/kinds.ts";
import type { AwsDeployment } from "../../../aws/sites.ts";
import type { StringItem } from "../../../aws/element.ts";
import { policiesOf } from "../../../aws/policy.ts";
import { mayApplyTo, resourcePatterns } from "../../../aws/reach.ts";
import { governedBy } from "../../../aws/render.ts";
import type { Statement } from "../../../aws/statement.ts";
import { hasWildcard, matchesWildcard } from "../../../aws/wildcard.ts";
import { groupBy } from "../../../source/group.ts";
import { memoizeWeakly } from "../../../source/lazy.ts";
import { withSoleArns } from "../../../terraform/aws/sole-instance.ts";
import { type Origin, stepsOf } from "../../../values/origin.ts";
import { graded } from "../../shared/certainty.ts";
import { code, listed, shown } from "../../../values/prose.ts";
import { defineRule } from "../../rule.ts";
import { DOCS } from "../evidence.ts";
import { excerpt, refusal } from "../reports.ts";
import { blockStatement, hclStatement, mended, yamlGrant, yamlStatements } from "../samples.ts";
import { mismatchFixes, takesNoResource } from "./resource-mismatch-fixes.ts";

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
    const mayBeNeeded = ({ service }: Named): boolean =>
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
    const names = listed(idle.map(({ item }) => excerpt(item.text, item.value)));
    yield {
      at: resource.keySpan,
      proof: resource.value,
      about: first.item.text,
      scenario: first.item.scenario,
      ...graded(
        needed ? "warning" : "note",
        isRefused
          ? refusal(policy)
          : `This statement does not ${isDenial ? "deny" : "allow"} ${excerpt(first.item.text, first.item.value)}.`,
      ),
      stage: isRefused ? "apply" : "silent",
      message: `${names} cannot apply to ${listed(resources.map(shown), "or", 3)}. ${excerpt(first.item.text, first.item.value)} ${needs(first)}.`,
      fixes: mismatchFixes(statement, idle, isWhollyIdle),
    };
  },

  examples: {
    fails: [
      mended(
        blockStatement('actions   = ["s3:GetObject"]\nresources = [aws_s3_bucket.data.arn]'),
        "[aws_s3_bucket.data.arn]",
        '["${aws_s3_bucket.data.arn}/*"]',
      ),
      mended(
        yamlGrant("[s3:ListBucket, s3:GetObject]", "[arn:aws:s3:::reports/*]"),
        "[arn:aws:s3:::reports/*]",
        "[arn:aws:s3:::reports, arn:aws:s3:::reports/*]",
      ),
      mended(yamlGrant("ecr:GetAuthorizationToken", "'arn:aws:ecr:*:*:repository/app'"), /'arn.*/, "'*'"),
    ],
    passes: [
      yamlGrant("dynamodb:ListTables", "arn:aws:dynamodb:*:*:table/*"),
      yamlGrant("cloudformation:CreateChangeSet", "'arn:aws:cloudformation:*:aws:transform/LanguageExtensions'"),
      yamlGrant("codestar-connections:UseConnection", "'arn:aws:codeconnections:*:*:connection/*'"),
      yamlGrant("logs:PutLogEvents", "'arn:aws:logs:*:*:destination:audit'"),
      yamlGrant("logs:DescribeLogGroups", "'arn:aws:logs:*:*:log-group:*'"),
      yamlStatements(
        `- { Effect: Deny, Action: [iam:DeleteUser, iam:DeleteRole], Resource: "arn:aws:iam::*:user/ci" }`,
      ),
      yamlGrant("[s3:ListBucket, s3:GetObject]", "arn:aws:s3:::reports-*"),
      yamlGrant("[dynamodb:GetItem, dynamodb:GetRecords]", "arn:aws:dynamodb:*:*:table/jobs"),
      yamlGrant("s3:GetObject", "!Sub arn:aws:s3:::${Name}"),
      yamlStatements(`
        - { Effect: Allow, Action: [s3:ListBucket, s3:GetObject], Resource: "arn:aws:s3:::reports/*" }
        - { Effect: Allow, Action: s3:ListBucket, Resource: "arn:aws:s3:::reports" }`),
      hclStatement('Effect   = "Allow"\nAction   = "s3:*"\nResource = aws_s3_bucket.data.arn'),
    ],
  },
});

/** An item of `Action`, and the actions that it stands for. */
export interface Named {
  readonly item: StringItem;
  readonly service: string;
  readonly matches: readonly Action[];
}

function resolved(item: StringItem): Named {
  return { item, service: serviceOf(item), matches: findActions(item.text) };
}

function serviceOf({ text }: StringItem): string {
  return text.slice(0, text.indexOf(":")).toLowerCase();
}

/** The statement's resources, if they are all there to see and all are sound ARNs. */
function patternsIn(statement: Statement): string[] | undefined {
  const resource = statement.element("Resource");
  const strings = resource.strings();
  if (!resource.isClosed || strings.length === 0 || strings.length < resource.items().length) return undefined;
  if (strings.some(({ text }) => text === "*")) return undefined;
  const services = [...new Set(statement.element("Action").knownStrings().map(serviceOf))];
  const patterns = strings.flatMap(({ parts }) => resourcePatterns(withSoleArns(parts), services));
  const isSound = (pattern: string): boolean => pattern.lastIndexOf("arn:") === 0 && !/[\s,]/.test(pattern);
  return patterns.every(isSound) && !strings.some(({ parts }) => arnFault(parts)) ? patterns : undefined;
}

const statementsByHolder = memoizeWeakly((deployment: AwsDeployment) =>
  groupBy(
    policiesOf(deployment).flatMap(({ statements }) => statements),
    ({ policy }) => [governedBy(policy)],
  ),
);

/** More than any identity can have. Past it, the statements are not searched. */
const MAX_SIBLINGS = 500;

/** An action that is listed to no effect does no harm if the same identity may get it by another statement. */
function isGivenElsewhere({ item, matches }: Named, statement: Statement): boolean {
  const { policy } = statement;
  const action = item.text.toLowerCase();
  const siblings = statementsByHolder(policy.deployment).get(governedBy(policy)) ?? [];
  return (
    siblings.length > MAX_SIBLINGS ||
    siblings
      .filter((other) => other.item !== statement.item && other.effect === statement.effect)
      .filter((other) =>
        other
          .element("Action")
          .knownStrings()
          .some(({ text }) => matchesWildcard(text.toLowerCase(), action)),
      )
      .some((other) => patternsIn(other)?.some((pattern) => matches.some((each) => mayApplyTo(each, pattern))) ?? true)
  );
}

/**
 * Actions that are known to fail without `*`. Not all do that the reference lists without a resource:
 * `logs:DescribeLogGroups` works on `log-group:*`, and `iam:ListRoles` on `role/*`.
 */
const ACCOUNT_WIDE =
  /^(?:s3:ListAllMyBuckets|cloudwatch:PutMetricData|(?:ec2|autoscaling|elasticloadbalancing):Describe[\w*]+|xray:Put\w+|ecr:GetAuthorizationToken|dynamodb:ListTables|sqs:ListQueues|sns:ListTopics|lambda:ListFunctions|secretsmanager:ListSecrets|kms:List(?:Keys|Aliases))$/i;

/** The actions that a statement is written for, or that the others in it depend on. */
const ESSENTIAL = /^(?:ecr:GetAuthorizationToken|s3:(?:(?:Get|Put|Delete)Object\*?|ListBucket|GetBucketLocation))$/i;

/** Spare actions that AWS's CDK puts into every grant on a table or a stream. */
const HABITUAL =
  /^(?:dynamodb:(?:GetRecords|GetShardIterator|DescribeStream)|kinesis:(?:SubscribeToShard|DescribeStreamConsumer))$/i;

/** The action by which each kind of target is sent an event. */
const DELIVERS =
  /^(?:sns:Publish|sqs:SendMessage|lambda:InvokeFunction|events:PutEvents|states:StartExecution|(?:kinesis|firehose):PutRecord\w*)$/i;

/** A module that is given one target, of whatever kind, lists the action of each kind. */
function takesAnyTarget(statement: Statement, actions: readonly Named[], unmatched: readonly Named[]): boolean {
  const [target, another] = statement.element("Resource").strings();
  const isGiven = (step: Origin): boolean => step.kind === "passed" && (step.label?.startsWith("var.") ?? false);
  return (
    target !== undefined &&
    !another &&
    stepsOf(target.value.origin).some(isGiven) &&
    actions.some((action) => DELIVERS.test(action.item.text) && !unmatched.includes(action))
  );
}

/** The services that are listed beside the right one with the same action, as `kinesis:PutRecord` is on a Firehose stream. */
function misnamedServices(actions: readonly Named[], unmatched: readonly Named[]): string[] {
  const working = actions.filter((action) => !unmatched.includes(action)).map(({ item }) => item.text.toLowerCase());
  const hasTwin = ({ item, service }: Named): boolean =>
    !hasWildcard(item.text) &&
    neighboursOf(service).some((other) => working.includes(other + item.text.slice(service.length).toLowerCase()));
  return unmatched.filter(hasTwin).map(({ service }) => service);
}

function isUnderstood(action: Named): boolean {
  return !takesNoResource(action) || ACCOUNT_WIDE.test(action.item.text);
}

/** A spare action among others that work is common and harmless. */
function isNeeded(action: Named, patterns: readonly string[], isWhollyIdle: boolean): boolean {
  const { item, service } = action;
  if (takesNoResource(action)) return isWhollyIdle || ESSENTIAL.test(item.text);
  const services = patterns.map((pattern) => splitArn(pattern)?.service ?? "");
  if (![service, ...services].every(isSettled)) return false;
  return isWhollyIdle || ESSENTIAL.test(item.text) || (!hasWildcard(item.text) && !services.includes(service));
}

function needs({ matches, service }: Named): string {
  const all = matches.flatMap(({ resourceTypes }) => resourceTypes);
  const types = [...new Set(all.map(({ name }) => name))];
  if (types.length === 0) return "takes only the resource `*`";
  if (service === "s3" && types.includes("bucket")) return "applies to a bucket, whose ARN has no slash";
  if (service === "s3" && types.includes("object"))
    return "applies to objects, whose ARNs go on after the bucket's, as in `/*`";
  const example = all[0]?.arnFormats[0]?.replace(/\$\{(\w+)\}/g, "<$1>");
  return `applies to resources of the type ${listed(types.map(code), "or")}${example ? `, as in ${code(example)}` : ""}`;
}
