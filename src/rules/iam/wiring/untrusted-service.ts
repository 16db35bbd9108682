import { doubt } from "../../../project/doubt.ts";
import type { RoleUse } from "../../../aws/sites.ts";
import type { StringItem } from "../../../aws/element.ts";
import { policiesOf, type Policy } from "../../../aws/policy.ts";
import type { Statement } from "../../../aws/statement.ts";
import { addItem, allOf, type Edits, replaceValue, replaceWithList } from "../../../edits/index.ts";
import { referrersOf } from "../../../resources/references.ts";
import { replace } from "../../../source/edit.ts";
import { overlaps } from "../../../source/span.ts";
import { isPolicyBlock } from "../../../terraform/aws/document-text.ts";
import { stepsOf } from "../../../values/origin.ts";
import { HOLE } from "../../../values/strings.ts";
import { unsafe } from "../../shared/fixes.ts";
import { graded } from "../../shared/certainty.ts";
import { code, listed, shown } from "../../../values/prose.ts";
import { defineRule, type Files, type Fix } from "../../rule.ts";
import { DOCS } from "../evidence.ts";
import { hclStatement, mended, yamlStatements } from "../samples.ts";
import { sharersOf, slotsNaming, usesOfRole } from "./identity.ts";
import { policyArgumentAt, insertAfterBlock } from "./terraform/declare.ts";
import { newTrustPolicy } from "./trust/in-terraform.ts";
import { isTrustStatement } from "./trust/sorting.ts";
import { servicesFor, trustStatement } from "./trust/split.ts";

const INSTANCE_PROFILE = "AWS::IAM::InstanceProfile";

const FUNCTION =
  'resource "aws_lambda_function" "app" {\n  function_name = "app"\n  role          = aws_iam_role.app.arn\n}\n';
const PROFILE = 'resource "aws_iam_instance_profile" "app" {\n  role = aws_iam_role.app.name\n}\n';

const trusting = (service: string, users: string): Files => ({
  ...hclStatement(`Effect    = "Allow"\nAction    = "sts:AssumeRole"\nPrincipal = { Service = ${service} }`, "trust"),
  "users.tf": users,
});

const withoutUsers = ({ files, fixed = {} }: ReturnType<typeof mended>): ReturnType<typeof mended> => ({
  files,
  fixed: { "main.tf": fixed["main.tf"] ?? "" },
});

export default defineRule({
  id: "iam/untrusted-service",
  on: "aws.deployment",
  severity: "warning",
  stage: "apply",
  summary: "A role is handed to a service that its trust policy does not name.",
  why: "A service can use a role only if the role trusts that service's principal. Lambda and many others check this when the resource is created. The rest fail when they first need the role.",
  evidence: [
    DOCS.principal,
    "https://github.com/pdomala/LambdaCDDemo/issues/1",
    "https://github.com/Miserlou/Zappa/issues/381",
  ],
  explains: ["iam/invalid-principal"],

  *check(deployment) {
    for (const policy of policiesOf(deployment)) {
      const uses = policy.kind === "trust" ? usesOfRole(policy) : [];
      const trusted = uses.length > 0 ? trustedServices(policy) : undefined;
      if (!trusted) continue;
      const unserved = uses.filter(
        (use) => !trusted.some((service) => serves(service, use)) && policy.scenario.and(use.scenario),
      );
      const inUse = unserved.filter((use) => !isLeftOver(use, policy, trusted));
      const refused = inUse.length > 0 ? inUse : unserved;
      const [use] = refused;
      if (!use) continue;

      const [only, other] = trusted;
      const isShared = sharersOf(policy).length > 0;
      const isLambda = use.services[0].startsWith("lambda.");
      const trusts = only ? `only ${listed(trusted.map(({ value }) => shown(value)))}` : "no service";
      yield {
        at: only && !other && !isShared ? only.value : policy.site.span,
        address: policy.address,
        about: "service",
        doubts: inUse.length > 0 ? [] : [doubt("left-over-profile", "nothing refers to the instance profile")],
        scenario: policy.scenario.and(use.scenario),
        stage: use.resource.kind === INSTANCE_PROFILE ? "silent" : "apply",
        ...graded(
          isLambda ? "error" : "warning",
          `${code(use.resource.address.text)} will not be able to use this role.`,
        ),
        message: `The role must trust ${code(use.services[0])} for that, but it trusts ${trusts}.`,
        related: [
          { span: policy.site.span, label: policy.address },
          ...refused.map(({ span, address }) => ({ span, label: address })),
        ],
        fixes: isShared
          ? [ownPolicy(policy, uses)]
          : inPlace(policy, trusted, refused, refused.length < uses.length || mayBeUsedUnseen(policy, uses)),
      };
    }
  },

  examples: {
    fails: [
      withoutUsers(mended(trusting('"ec2.amazonaws.com"', FUNCTION), "ec2.", "lambda.")),
      withoutUsers(
        mended(
          trusting('"ec2.amazonaws.com"', FUNCTION + PROFILE),
          '"ec2.amazonaws.com"',
          '["ec2.amazonaws.com", "lambda.amazonaws.com"]',
        ),
      ),
      mended(
        {
          "template.yaml": `${yamlStatements("- Effect: Allow\n  Action: sts:AssumeRole\n  Principal:\n    Service: ecs.amazonaws.com", "trust")["template.yaml"] ?? ""}  Task:\n    Type: AWS::ECS::TaskDefinition\n    Properties:\n      TaskRoleArn: !GetAtt App.Arn\n`,
        },
        "ecs.amazonaws",
        "ecs-tasks.amazonaws",
      ),
    ],
    passes: [
      {
        ...hclStatement(
          'Effect    = "Allow"\nAction    = "sts:AssumeRole"\nPrincipal = { AWS = "111122223333" }',
          "trust",
        ),
        "users.tf": PROFILE,
      },
      trusting('"lambda.amazonaws.com"', FUNCTION + PROFILE),
      trusting(
        '"s3.amazonaws.com"',
        `${PROFILE}module "copy" {\n  source = "acme/copy/aws"\n  role   = aws_iam_role.app.arn\n}\n`,
      ),
      trusting('["edgelambda.amazonaws.com", "lambda.amazonaws.com"]', FUNCTION),
      trusting('"ec2.${data.aws_partition.current.dns_suffix}"', `data "aws_partition" "current" {}\n${PROFILE}`),
      trusting("var.services", `variable "services" {}\n${FUNCTION}`),
    ],
  },
});

function allowing({ statements }: Policy): Statement[] {
  return statements.filter(({ effect }) => effect !== "Deny");
}

/** All the services that a sound trust policy can name. Nothing if it may trust others, or has a fault of its own. */
function trustedServices(policy: Policy): StringItem[] | undefined {
  const statements = allowing(policy);
  if (!policy.hasAllStatements || statements.length === 0 || !statements.every(isTrustStatement)) return undefined;
  if (statements.some((statement) => statement.element("Principal").value?.kind !== "mapping")) return undefined;
  const types = statements.flatMap((statement) => statement.principals());
  const isPlain = types.every((type) => {
    if (type.name === "Service") return type.isClosed && type.isPresent && type.items().length <= type.strings().length;
    if (type.name !== "AWS") return type.name === "Federated";
    return type.isClosed && type.strings().every(({ text }) => /^(?:arn:|\d{12}$)/.test(text) || text === HOLE);
  });
  const services = types.filter(({ name }) => name === "Service").flatMap((type) => type.strings());
  return isPlain && types.length > 0 && !services.some(({ text }) => /^arn:|[*, ]/.test(text)) ? services : undefined;
}

/**
 * An instance profile that nothing takes does no harm to a role that is plainly for people, for workloads elsewhere, or
 * for another service here.
 */
function isLeftOver({ resource }: RoleUse, policy: Policy, trusted: readonly StringItem[]): boolean {
  if (resource.kind !== INSTANCE_PROFILE || slotsNaming(policy.deployment, resource).length > 0) return false;
  const isForOthers = allowing(policy).some((statement) =>
    statement.principals().some(({ name }) => name !== "Service"),
  );
  if (isForOthers || referrersOf(resource, policy.deployment).length > 0) return isForOthers;
  const uses = usesOfRole(policy);
  return uses.some((use) => trusted.some((service) => serves(service, use))) || mayBeUsedUnseen(policy, uses);
}

/** The role leaves through an output, or goes to something other than its policies and the uses that are known. */
function mayBeUsedUnseen({ site, deployment }: Policy, uses: readonly RoleUse[]): boolean {
  const known = uses.flatMap(({ span, role }) => [span, ...stepsOf(role.origin).map((step) => step.span)]);
  const granting = new Set(deployment.links.map(({ resource }) => resource.address.text));
  return referrersOf(site.resource, deployment).some(
    ({ from, span, isOrderOnly }) =>
      !isOrderOnly && !granting.has(from.text) && !known.some((place) => overlaps(place, span)),
  );
}

/** A principal may have a region after the service's name, and another partition's suffix. */
function serves({ text }: StringItem, { services }: RoleUse): boolean {
  const [known = ""] = text.toLowerCase().split(HOLE);
  return services.some((service) => {
    const name = service.replace(/amazonaws\.com$/, "");
    return known.startsWith(name) || (known.length < text.length && name.startsWith(known));
  });
}

function inPlace(policy: Policy, trusted: readonly StringItem[], refused: readonly RoleUse[], isInUse: boolean): Fix[] {
  const wanted = servicesFor(refused);
  const names = listed(wanted.map(code));
  const [only, other] = trusted;
  const [service, another] = wanted;
  // A condition was written for the service that is there.
  const isPlain = allowing(policy).every((statement) => statement.element("Condition").isAbsent);
  const instead: Fix[] =
    only && !other && service !== undefined && another === undefined && !isInUse && isPlain
      ? [
          unsafe(
            `Trust ${names} instead of ${shown(only.value)}, which nothing here gives the role to.`,
            replaceValue(only.value, service),
          ),
        ]
      : [];
  return [...instead, unsafe(`Trust ${names} as well.`, added(policy, trusted, wanted))];
}

/** Beside the other services if they are trusted without a condition, which was not written for the new ones. */
function added(policy: Policy, trusted: readonly StringItem[], services: readonly string[]): Edits {
  const statements = allowing(policy);
  const last = trusted.at(-1);
  if (last && statements.every((statement) => statement.element("Condition").isAbsent)) {
    if (last.container.kind === "sequence")
      return allOf(...services.map((service) => addItem(last.container, service)));
    return replaceWithList(last.container, last.value, [{ copy: last.value }, ...services]);
  }
  return statements[0] && addItem(statements[0].container, trustStatement(services));
}

/** A document that other roles have too is right for them, so this role gets one of its own. */
function ownPolicy({ site, document }: Policy, uses: readonly RoleUse[]): Fix {
  const services = servicesFor(uses);
  const policyArgument = policyArgumentAt(site.resource, site.span);
  const trust =
    policyArgument && newTrustPolicy(policyArgument, services, document !== undefined && isPolicyBlock(document));
  const edits =
    trust &&
    allOf([
      replace(policyArgument.expression, trust.expression),
      insertAfterBlock(policyArgument.owner.block, ...trust.blocks),
    ]);
  return unsafe(`Give the role a trust policy of its own, for ${listed(services.map(code))} only.`, edits);
}
