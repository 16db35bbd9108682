import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { createEngine } from "../../src/product.ts";
import { alarms, fixed, workspaceOf } from "../support/check.ts";

const json = (value) => JSON.stringify(value, null, 2);
const indented = (text, by) => text.trimEnd().replace(/\n/g, `\n${" ".repeat(by)}`);

function hcl(value) {
  if (Array.isArray(value)) return `[${value.map(hcl).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value).replaceAll("${", "$$${");
  const entries = Object.entries(value).map(([key, entry]) => `${/^\w+$/.test(key) ? key : json(key)} = ${hcl(entry)}`);
  return `{\n  ${indented(entries.join("\n"), 2)}\n}`;
}

function blocks({ Statement }) {
  const list = (value) => hcl([value].flat());
  const statements = Statement.map(({ Sid, Effect, Action, Resource, Principal = {}, Condition = {} }) => [
    "statement {",
    ...(Sid ? [`  sid = ${hcl(Sid)}`] : []),
    `  effect = ${hcl(Effect)}`,
    `  actions = ${list(Action)}`,
    ...(Resource ? [`  resources = ${list(Resource)}`] : []),
    ...Object.entries(Principal).map(
      ([type, ids]) => `  principals {\n    type = "${type}"\n    identifiers = ${list(ids)}\n  }`,
    ),
    ...Object.entries(Condition).flatMap(([operator, keys]) =>
      Object.entries(keys).map(
        ([key, values]) =>
          `  condition {\n    test = "${operator}"\n    variable = "${key}"\n    values = ${list(values)}\n  }`,
      ),
    ),
    "}",
  ]);
  return `data "aws_iam_policy_document" "app" {\n  ${indented(statements.flat().join("\n"), 2)}\n}\n`;
}

const HOLDERS = {
  managed: ["aws_iam_policy", "policy", "AWS::IAM::ManagedPolicy", "PolicyDocument"],
  trust: ["aws_iam_role", "assume_role_policy", "AWS::IAM::Role", "AssumeRolePolicyDocument"],
};

const resource = ([type, attribute], value) => `resource "${type}" "app" {\n  ${attribute} = ${value}\n}\n`;
const template = ([, , Type, property], value) => ({ Resources: { App: { Type, Properties: { [property]: value } } } });
const escaped = (policy) => json(policy).replaceAll("${", "$$${");

const SYNTAXES = {
  jsonencode: (policy, holder) => ({ "main.tf": resource(holder, `jsonencode(${indented(hcl(policy), 2)})`) }),
  heredoc: (policy, holder) => ({ "main.tf": resource(holder, `<<-EOF\n    ${indented(escaped(policy), 4)}\n  EOF`) }),
  "quoted string": (policy, holder) => ({ "main.tf": resource(holder, hcl(JSON.stringify(policy))) }),
  file: (policy, holder) => ({ "main.tf": resource(holder, 'file("policy.json")'), "policy.json": json(policy) }),
  templatefile: (policy, holder) => ({
    "main.tf": resource(holder, 'templatefile("policy.tftpl", {})'),
    "policy.tftpl": escaped(policy),
  }),
  yamldecode: (policy, holder) => ({
    "main.tf": resource(holder, 'jsonencode(yamldecode(file("policy.yaml")))'),
    "policy.yaml": stringify(policy, { version: "1.1" }),
  }),
  "policy document": (policy, holder) => ({
    "main.tf": blocks(policy) + resource(holder, "data.aws_iam_policy_document.app.json"),
  }),
  "module input": (policy, holder) => ({
    "main.tf": `locals {\n  policy = ${indented(hcl(policy), 2)}\n}\n\nmodule "app" {\n  source = "./app"\n  policy = local.policy\n}\n`,
    "app/main.tf": `variable "policy" {}\n\n${resource(holder, "jsonencode(var.policy)")}`,
  }),
  tfvars: (policy, holder) => ({
    "terraform.tfvars": `policy = ${hcl(policy)}\n`,
    "main.tf": `variable "policy" {}\n\n${resource(holder, "jsonencode(var.policy)")}`,
  }),
  Terragrunt: (policy, holder) => ({
    "live/terragrunt.hcl": `terraform {\n  source = "../app"\n}\n\ninputs = {\n  policy = jsonencode(${indented(hcl(policy), 2)})\n}\n`,
    "app/main.tf": `variable "policy" {\n  type = string\n}\n\n${resource(holder, "var.policy")}`,
  }),
  "YAML template": (policy, holder) => ({ "stack.yaml": stringify(template(holder, policy)) }),
  "JSON template": (policy, holder) => ({ "stack.json": json(template(holder, policy)) }),
  "JSON in Sub": (policy, holder) => ({
    "stack.yaml": stringify(template(holder, { "Fn::Sub": `${json(policy).replaceAll("${", "${!")}\n` }), {
      blockQuote: "literal",
    }),
  }),
};

const read = { Effect: "Allow", Action: "s3:GetObject", Resource: "arn:aws:s3:::reports/*" };
const trust = { Effect: "Allow", Action: "sts:AssumeRole", Principal: { Service: "ec2.amazonaws.com" } };
const ROLE = "arn:aws:iam::111122223333:role/deploy";
const OIDC = { Federated: "arn:aws:iam::111122223333:oidc-provider/gitlab.com" };
const TWO = ["arn:aws:s3:::reports/*", "arn:aws:s3:::exports/*"];

/** The rule, a sound statement, what makes it faulty, and what a fix makes of that. `json` faults have no block form. */
const FAULTS = [
  ["joined-arns", read, { Resource: TWO.join(",") }, { Resource: TWO }],
  ["joined-arns", read, { Action: ["s3:GetObject, s3:PutObject"] }, { Action: ["s3:GetObject", "s3:PutObject"] }],
  ["joined-arns", trust, { Principal: { AWS: `${ROLE} ${ROLE}2` } }, { Principal: { AWS: [ROLE, `${ROLE}2`] } }],
  ["invalid-effect", read, { Effect: "allow" }, {}, "json"],
  ["invalid-element", { Effect: "Allow", Action: "s3:GetObject" }, { resources: "*" }, { Resource: "*" }, "json"],
  ["nested-list", read, { Resource: [[TWO[0]], TWO[1]] }, { Resource: TWO }, "json"],
  ["wrong-type", read, { Effect: ["Allow"] }, {}, "json"],
  ["missing-element", { Effect: "Allow", Action: "ecr:GetAuthorizationToken" }, {}, { Resource: "*" }],
  ["element-not-allowed", read, { Principal: { AWS: ROLE } }, {}],
  ["invalid-sid", read, { Sid: "Read the-reports" }, { Sid: "ReadTheReports" }],
  ["invalid-principal", trust, { Principal: { Service: ROLE } }, { Principal: { AWS: ROLE } }],
  [
    "invalid-principal",
    trust,
    { Principal: { Service: ["ec2.amazonaws.com", ROLE] } },
    { Principal: { Service: "ec2.amazonaws.com", AWS: ROLE } },
  ],
  ["invalid-principal", trust, { Principal: "ec2.amazonaws.com" }, {}, "json"],
  ["wrong-sts-action", { ...trust, Principal: OIDC }, {}, { Action: "sts:AssumeRoleWithWebIdentity" }],
  ["malformed-arn", read, { Resource: "arn:aws:s3::reports/*" }, {}],
  ["malformed-arn", read, { Resource: "arn:aws:s3:eu-west-1:111122223333:reports/*" }, {}],
  ["not-an-arn", read, { Resource: "reports/*" }, {}],
  ["arn-inside-arn", read, { Resource: "arn:aws:s3:::arn:aws:s3:::reports/*" }, {}],
  ["resource-mismatch", read, { Resource: "arn:aws:s3:::reports" }, {}],
  [
    "resource-mismatch",
    { ...read, Action: ["s3:GetObject", "s3:ListBucket"] },
    {},
    { Resource: ["arn:aws:s3:::reports", read.Resource] },
  ],
  [
    "invalid-operator",
    read,
    { Condition: { StringEqual: { "aws:username": "kim" } } },
    { Condition: { StringEquals: { "aws:username": "kim" } } },
  ],
  [
    "literal-wildcard",
    read,
    { Condition: { StringEquals: { "aws:username": "kim*", "aws:PrincipalTag/team": "data" } } },
    { Condition: { StringEquals: { "aws:PrincipalTag/team": "data" }, StringLike: { "aws:username": "kim*" } } },
  ],
  [
    "invalid-policy-variable",
    read,
    { Resource: "arn:aws:s3:::homes/${aws:PrincipalTag/team, all}/*" },
    { Resource: "arn:aws:s3:::homes/${aws:PrincipalTag/team, 'all'}/*" },
  ],
];

/** Single items and the order of lists mean nothing. */
function normal(value) {
  if (Array.isArray(value)) return value.length === 1 ? normal(value[0]) : value.map(normal).sort();
  return typeof value === "object" ? Object.fromEntries(Object.entries(value).map(([k, v]) => [k, normal(v)])) : value;
}

describe.each(FAULTS)("%s in %j with %j", (rule, sound, fault, fixedPolicy, only) => {
  const holder = HOLDERS[sound.Action.includes("sts:AssumeRole") ? "trust" : "managed"];
  const policy = (changes) => ({ Version: "2012-10-17", Statement: [{ ...sound, ...changes }] });

  test.each(Object.keys(SYNTAXES).filter((name) => !only || name !== "policy document"))("%s", async (name) => {
    const files = SYNTAXES[name](policy(fault), holder);
    expect((await alarms(files)).map((alarm) => alarm.split(" ")[0])).toEqual([`iam/${rule}`]);

    const { findings, evaluations } = await createEngine({ keeps: { policies: true } }).check(
      workspaceOf(await fixed(files)),
    );
    expect(findings).toEqual([]);
    const policies = evaluations.flatMap(({ snapshot }) => snapshot.policies);
    expect(policies.map(({ document }) => normal(document))).toContainEqual(normal(policy(fixedPolicy)));
  });
});
