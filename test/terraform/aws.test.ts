import { describe, expect, test } from "vitest";
import { alarms, analyse, fixed } from "../support/check.ts";

const rulesIn = async (...blocks) =>
  (await alarms({ "main.tf": blocks.join("\n") })).map((alarm) => alarm.split(" ")[0]);
const encoded = (statement) =>
  `jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", ${statement} }] })`;
const block = (header, ...lines) => `${header} {\n${lines.join("\n")}\n}`;

const UNSEEN = 'variable "unseen" {}';
const MISSPELT = 'actions = ["s3:GetObjcet"]\nresources = ["*"]';
const managed = (...body) => [
  UNSEEN,
  block('data "aws_iam_policy_document" "app"', ...body),
  block('resource "aws_iam_policy" "app"', "policy = data.aws_iam_policy_document.app.json"),
];
const dynamic = (type, ...body) => block(`dynamic "${type}"`, "for_each = var.unseen", block("content", ...body));

describe("a policy document with unknown parts", () => {
  test("shows the statement of an unknown for_each", async () => {
    expect(await rulesIn(...managed(dynamic("statement", MISSPELT)))).toEqual(["iam/unknown-action"]);
  });

  test("keeps its own statements in sight beside an unknown source, and counts as partly known", async () => {
    const blocks = managed("source_policy_documents = [var.unseen]", block("statement", MISSPELT));
    const { findings, coverage } = await analyse({ "main.tf": blocks.join("\n") });
    expect(findings.map(({ rule }) => rule)).toEqual(["iam/unknown-action"]);
    expect(coverage.find(({ what }) => what === "policies")).toMatchObject({ fully: 0, partly: 1 });
  });

  test("does not take an unknown list or block to be there", async () => {
    const lists = ["actions", "not_actions", "resources", "not_resources"].map(
      (name) => `${name} = statement.value.${name}`,
    );
    const principals = dynamic("principals", "type = principals.value.type", "identifiers = principals.value.ids");
    expect(await rulesIn(...managed(dynamic("statement", ...lists, principals)))).toEqual([]);
  });

  test("judges only what is left after an override", async () => {
    const override = encoded('Sid = "Read", Action = "s3:GetObject", Resource = "*"');
    const body = [`override_policy_documents = [${override}]`, block("statement", 'sid = "Read"', MISSPELT)];
    expect(await rulesIn(...managed(...body))).toEqual([]);
  });

  test("finds no Sid repeated in branches that exclude each other", async () => {
    const statement = (choice) =>
      block(
        'dynamic "statement"',
        `for_each = var.unseen ? ${choice}`,
        block("content", 'sid = "A"', 'actions = ["s3:*"]', 'resources = ["*"]'),
      );
    expect(await rulesIn(...managed(statement("[1] : []"), statement("[] : [1]")))).toEqual([]);
  });

  test("hands on a source that is not JSON", async () => {
    expect(await rulesIn(...managed('source_policy_documents = ["{ \\"Statement\\": [], }"]'))).toEqual([
      "iam/invalid-json",
    ]);
  });

  test("stops doubling at a limit", async () => {
    const twice = (n) => `source_policy_documents = [for _ in [1, 2] : data.aws_iam_policy_document.d${n}.json]`;
    const chain = Array.from({ length: 40 }, (_, n) => block(`data "aws_iam_policy_document" "d${n + 1}"`, twice(n)));
    const first = block('data "aws_iam_policy_document" "d0"', block("statement", 'actions = ["s3:*"]'));
    const { findings, skipped } = await analyse({ "main.tf": [first, ...chain].join("\n") });
    expect(findings).toEqual([]);
    expect(skipped[0].reason).toContain("over the limit");
  });
});

describe("where policies are", () => {
  const WITH_PRINCIPAL = encoded('Principal = "*", Action = "s3:GetObject", Resource = "*"');
  const organization = (type) => block('resource "aws_organizations_policy" "p"', type, `content = ${WITH_PRINCIPAL}`);
  const call = (source, ...inputs) => block('module "m"', `source = "${source}"`, ...inputs);
  const BUCKET_MODULE = "terraform-aws-modules/s3-bucket/aws";
  const grant = (resource) => encoded(`Principal = "*", Action = "s3:GetObject", Resource = "${resource}"`);

  test.each([
    [
      "an inline block",
      [block('resource "aws_iam_role" "r"', block("inline_policy", `policy = ${WITH_PRINCIPAL}`))],
      ["iam/element-not-allowed"],
    ],
    [
      "a file system's policy that grants nothing on purpose",
      [block('resource "aws_efs_file_system_policy" "p"', `policy = ${encoded('Principal = "*", Action = ""')}`)],
      [],
    ],
    ["an empty inline block", [block('resource "aws_iam_role" "r"', "inline_policy {}")], []],
    ["a service control policy", [organization("")], ["iam/element-not-allowed"]],
    ["a tag policy", [organization('type = "TAG_POLICY"')], []],
    ["a policy of unknown type", [UNSEEN, organization("type = var.unseen")], []],
    [
      "the policy module",
      [call("terraform-aws-modules/iam/aws//modules/iam-policy", `policy = ${WITH_PRINCIPAL}`)],
      ["iam/element-not-allowed"],
    ],
    [
      "the same from GitHub",
      [
        call(
          "github.com/terraform-aws-modules/terraform-aws-iam//modules/iam-policy?ref=v5",
          `policy = ${WITH_PRINCIPAL}`,
        ),
      ],
      ["iam/element-not-allowed"],
    ],
    ["another publisher's module", [call("acme/iam/aws//modules/iam-policy", `policy = ${WITH_PRINCIPAL}`)], []],
    [
      "the bucket module",
      [call(BUCKET_MODULE, "attach_policy = true", `policy = ${grant("arn:aws:s3:::reports")}`)],
      ["iam/resource-mismatch"],
    ],
    ["a policy that it does not attach", [call(BUCKET_MODULE, `policy = ${grant("arn:aws:s3:::reports")}`)], []],
    ["its placeholders", [call(BUCKET_MODULE, "attach_policy = true", `policy = ${grant("_S3_BUCKET_ARN_/*")}`)], []],
    [
      "a second policy on its bucket",
      [
        call(BUCKET_MODULE, "attach_policy = true", `policy = ${grant("arn:aws:s3:::reports/a/*")}`),
        block(
          'resource "aws_s3_bucket_policy" "p"',
          "bucket = module.m.s3_bucket_id",
          `policy = ${grant("arn:aws:s3:::reports/b/*")}`,
        ),
      ],
      ["iam/competing-policies"],
    ],
    [
      "a role given to the function module",
      [
        block(
          'resource "aws_iam_role" "r"',
          `assume_role_policy = ${encoded('Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" }')}`,
        ),
        call("terraform-aws-modules/lambda/aws", "create_role = false", "lambda_role = aws_iam_role.r.arn"),
      ],
      ["iam/untrusted-service"],
    ],
    [
      "policies on two instances of an unknown for_each",
      [
        UNSEEN,
        block('resource "aws_s3_bucket" "b"', "for_each = var.unseen"),
        ...["x", "y"].map((key) =>
          block(
            `resource "aws_s3_bucket_policy" "${key}"`,
            `bucket = aws_s3_bucket.b["${key}"].id`,
            `policy = ${grant(`\${aws_s3_bucket.b["${key}"].arn}/${key}`)}`,
          ),
        ),
      ],
      [],
    ],
    [
      "a data source's argument",
      [block('data "aws_iam_policy" "p"', 'arn = "ReadOnlyAccess"')],
      ["iam/wrong-identifier"],
    ],
    [
      "a default that stands for none",
      [block('variable "key"', 'default = "changeme"'), block('resource "aws_ebs_volume" "v"', "kms_key_id = var.key")],
      [],
    ],
  ])("%s", async (_, blocks, rules) => {
    expect(await rulesIn(...blocks)).toEqual(rules);
  });
});

describe("a template_file", () => {
  const project = (statement, vars) => ({
    "policy.tpl": `{"Version": "2012-10-17", "Statement": [\n{"Effect": "Allow", ${statement}}\n]}`,
    "main.tf": [
      'resource "aws_s3_bucket" "logs" {}',
      block('data "template_file" "p"', 'template = file("${path.module}/policy.tpl")', vars),
      block('resource "aws_iam_policy" "p"', "policy = data.template_file.p.rendered"),
    ].join("\n"),
  });
  const BUCKET = "vars = { bucket = aws_s3_bucket.logs.arn }";

  test("is rendered with its variables, and mended in its file", async () => {
    const files = project('"Action": "s3:GetObject", "Resource": "${bucket}"', BUCKET);
    expect(await alarms(files)).toEqual(["iam/resource-mismatch policy.tpl:2"]);
    expect((await fixed(files))["policy.tpl"]).toContain('"${bucket}/*"');
  });

  test.each([
    ["a policy variable", '"Action": "s3:GetObject", "Resource": "${bucket}/$${aws:username}/*"', BUCKET],
    ["a template that fails", '"Action": "s3:GetObjcet", "Resource": "${missing}"', ""],
    ["a number, which becomes text", '"Action": "s3:*", "Resource": "${n == "1" ? "*" : "none"}"', "vars = { n = 1 }"],
  ])("draws nothing with %s", async (_, statement, vars) => {
    expect(await alarms(project(statement, vars))).toEqual([]);
  });
});

describe("statements given to a registry module as objects", () => {
  const call = (name, ...inputs) => ({
    "main.tf": `${UNSEEN}\n${block('module "m"', `source = "terraform-aws-modules/${name}/aws"`, ...inputs)}\n`,
  });
  const lambda = (...attributes) =>
    call("lambda", "attach_policy_statements = true", "policy_statements = {", "read = {", ...attributes, "}", "}");
  const queue = (statement) =>
    call("sqs", "create_queue_policy = true", `queue_policy_statements = { send = ${statement} }`);

  test("are checked and mended where they are written", async () => {
    const files = lambda('actions = ["s3:GetObject"]', 'resources = ["arn:aws:s3:::reports"]');
    expect(await alarms(files)).toEqual(["iam/resource-mismatch main.tf:8"]);
    expect((await fixed(files))["main.tf"]).toContain('["arn:aws:s3:::reports/*"]');
  });

  test.each(["condition", "conditions"])("take their conditions from `%s`", async (name) => {
    const condition = `${name} = [{ test = "StringEqual", variable = "aws:username", values = ["ci"] }]`;
    expect(await alarms(lambda('actions = ["s3:*"]', 'resources = ["*"]', condition))).toEqual([
      "iam/invalid-operator main.tf:9",
    ]);
  });

  const PATTERN = 'principals = [{ type = "AWS", identifiers = ["arn:aws:iam::111122223333:role/ci-*"] }]';
  test.each([`{ actions = ["sqs:*"], ${PATTERN} }`, `merge({ actions = ["sqs:*"] }, { ${PATTERN} })`])(
    "get no fix that adds an element which the module would drop: %s",
    async (statement) => {
      const { findings } = await analyse(queue(statement));
      expect(findings.map(({ rule, fix }) => [rule, fix])).toEqual([["iam/invalid-principal", undefined]]);
    },
  );

  test.each([
    ["principals that are not known", queue('{ actions = ["sqs:SendMessage"], principals = var.unseen }')],
    [
      "a queue and its dead-letter queue",
      call(
        "sqs",
        ...["create_queue_policy", "create_dlq", "create_dlq_queue_policy"].map((name) => `${name} = true`),
        ...["", "dlq_"].map(
          (prefix) =>
            `${prefix}queue_policy_statements = [{ actions = ["sqs:*"], principals = [{ type = "*", identifiers = ["*"] }] }]`,
        ),
      ),
    ],
    ["a statement that is not known", queue("var.unseen")],
    ["statements that are not attached", call("lambda", 'policy_statements = { a = { actions = ["s3:GetObjcet"] } }')],
  ])("draw nothing for %s", async (_, files) => expect(await alarms(files)).toEqual([]));
});
