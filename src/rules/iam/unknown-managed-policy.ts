import { closeManagedPolicy, findManagedPolicy, managedPoliciesDate } from "../../aws/catalogue/managed-policies.ts";
import { Element } from "../../aws/element.ts";
import type { Slot } from "../../aws/sites.ts";
import { allOf, type Edits, replaceText } from "../../edits/index.ts";
import { propertiesAt } from "../../resources/property.ts";
import { displayParts } from "../../values/display.ts";
import { code, didYouMean, shown } from "../../values/prose.ts";
import { equalsIgnoringCase } from "../../values/spelling/distance.ts";
import { partsOf, sliceParts } from "../../values/strings.ts";
import type { StringValue } from "../../values/value.ts";
import { defineRule, type Files, safe, unsafe } from "../rule.ts";
import { withFix } from "./shared/examples.ts";
import { sparingOtherReaders } from "./shared/fixes/other-readers.ts";
import { atCharacter } from "./shared/reports.ts";

const MANAGED_BY_AWS = /^(arn:([^:]+):iam::aws:policy)(\/(?:[\w.-]+\/)*)([\w+=.@-]+)$/;
const SERVICE_LINKED = "/aws-service-role/";

const UNATTACHABLE = "This policy will probably fail to attach.";

export default defineRule({
  id: "iam/unknown-managed-policy",
  on: "aws.slot",
  severity: "warning",
  stage: "apply",
  summary: "The ARN of a policy that AWS manages has the wrong path or a misspelt name, or cannot be attached.",
  why:
    "Many of AWS's policies have a path, such as `service-role/`, that is part of their ARN. Attaching an ARN that does " +
    "not exist fails with `NoSuchEntity`, and attaching the policy of a service-linked role with `PolicyNotAttachable`. " +
    "The catalogue of policies ages, so a name that may merely be new is only a note.",
  evidence: [
    "https://github.com/awsdocs/iam-user-guide/blob/0f5432d/doc_source/reference_identifiers.md",
    "https://github.com/aws/aws-cdk/issues/6131",
  ],

  *check(slot, project) {
    if (slot.wants !== "arn") return;
    for (const item of Element.ofSlot(slot).strings()) {
      const { value, text } = item;
      const [, head = "", partition = "", path = "", name] = MANAGED_BY_AWS.exec(text) ?? [];
      if (name === undefined || value.kind !== "string" || value.sensitive) continue;
      const listed = findManagedPolicy(name);
      if (listed?.path === SERVICE_LINKED && isOrdinaryAttachment(slot)) {
        yield {
          ...atCharacter(item, text.length - name.length),
          title: UNATTACHABLE,
          message: `${code(listed.name)} is kept under ${code(SERVICE_LINKED)} for a service-linked role, and IAM attaches it to nothing else.`,
        };
        continue;
      }
      if (listed && equalsIgnoringCase(listed.path, path)) continue;

      const { policy, isMistake = false } = listed
        ? { policy: listed, isMistake: true }
        : (closeManagedPolicy(name) ?? {});
      // The catalogue is that of the commercial partition, and the others have policies of their own.
      const isSure = isMistake && (listed !== undefined || !partition.startsWith("aws-"));
      const nameStart = text.length - name.length;
      const withName = (edits: Edits): Edits =>
        allOf(edits, listed || !policy ? [] : replaceText(value, nameStart, text.length, policy.name));
      const suggestion = policy && policy.path.slice(1) + policy.name;
      const fix = listed ? safe : unsafe;
      const isFixable = policy && isSure && !(policy.path === SERVICE_LINKED && isOrdinaryAttachment(slot));
      const ways = isFixable ? pathEdits(value, head.length, nameStart, policy.path) : [];
      const fixes = ways.map((edits) => fix(`Attach ${code(suggestion ?? "")}.`, withName(edits)));
      yield {
        ...atCharacter(item, nameStart),
        severity: isSure ? "warning" : "note",
        title: isSure ? UNATTACHABLE : "This policy may not exist.",
        message: listed
          ? `${shown(value)} does not exist. AWS keeps ${code(listed.name)} ${listed.path === "/" ? "without a path" : `under ${code(listed.path)}`}, and the path is part of the ARN.`
          : `AWS's policies of ${managedPoliciesDate()} have none called ${code(name)}.${isSure ? "" : " It may be newer, or retired."}${didYouMean(suggestion)}`,
        fixes: sparingOtherReaders(fixes, item.parts, project),
      };
    }
  },

  examples: {
    fails: [
      withFix(attachment('"arn:aws:iam::aws:policy/AWSLambdaBasicExecutionRole"'), "policy/", "policy/service-role/"),
      withFix(attachment('"arn:aws:iam::aws:policy/service-role/AmazonSSMManagedInstanceCore"'), "service-role/", ""),
      withFix(attachment('"arn:aws:iam::aws:policy/AmazonS3ReadOnlyAcess"'), "Acess", "Access"),
      withFix(
        attachment('"arn:aws:iam::aws:policy/AWSLambdaBasicExcutionRole"'),
        "AWSLambdaBasicExcution",
        "service-role/AWSLambdaBasicExecution",
      ),
      withFix(
        attachment('"arn:aws:iam::aws:policy/${each.key}"', 'toset(["ReadOnlyAccess", "Billing"])'),
        "Billing",
        "job-function/Billing",
      ),
      { files: attachment('"arn:aws:iam::aws:policy/AmazonEKSClusterPolicyV9"') },
      { files: attachment('"arn:aws:iam::aws:policy/aws-service-role/AWSConfigServiceRolePolicy"') },
      { files: attachment('"arn:aws:iam::aws:policy/AWSConfigServiceRolePolicy"') },
    ],
    passes: [
      {
        "main.tf": `
          resource "aws_iam_role_policy_attachment" "imported" {
            role       = "AWSServiceRoleForConfig"
            policy_arn = "arn:aws:iam::aws:policy/aws-service-role/AWSConfigServiceRolePolicy"
          }
        `,
      },
      {
        "main.tf":
          'data "aws_iam_policy" "config" {\n  arn = "arn:aws:iam::aws:policy/aws-service-role/AWSConfigServiceRolePolicy"\n}\n',
      },
      attachment('"arn:aws-us-gov:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole"'),
      attachment('"arn:aws:iam::123456789012:policy/AWSLambdaBasicExecutionRole"'),
    ],
  },
});

/** A data source may read any policy, nothing sure is known of boundaries, and a service-linked role may be imported. */
function isOrdinaryAttachment({ of, address, resource }: Slot): boolean {
  if (of !== "AWS::IAM::ManagedPolicy" || resource.mode === "data" || /boundary\w*$/i.test(address)) return false;
  const role = propertiesAt(resource, "role")[0]?.value ?? resource.physicalName();
  return !role || !/^AWSServiceRoleFor|aws_iam_service_linked_role/.test(displayParts(partsOf(role) ?? []));
}

/**
 * Ways to give the ARN a path. Where its name is interpolated, the path goes with the name first, since other names
 * may have other paths.
 */
function pathEdits(arn: StringValue, start: number, end: number, path: string): Edits[] {
  const name = sliceParts(arn.parts, end);
  const inPlace = replaceText(arn, start, end, path);
  if (end - start > 1 || !name[0]?.site) return [inPlace];
  const alone = { ...arn, parts: name.map((part) => ({ ...part, site: undefined })) };
  return [replaceText(alone, 0, 0, path.slice(1)), inPlace];
}

function attachment(arn: string, forEach?: string): Files {
  const repetition = forEach === undefined ? "" : `  for_each   = ${forEach}\n`;
  return {
    "main.tf": `resource "aws_iam_role_policy_attachment" "app" {\n${repetition}  role       = "app"\n  policy_arn = ${arn}\n}\n`,
  };
}
