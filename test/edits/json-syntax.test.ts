import { expect, test } from "vitest";
import { fixed } from "../support/check.ts";

const saved = (configuration) => ({ "main.tf.json": `${JSON.stringify(configuration, undefined, 2)}\n` });
const variable = { users: { type: "list(string)" }, on: { type: "bool" } };
const repeated = (settings) => ({ variable, resource: { terraform_data: { user: settings } } });
const policy = (text) => ({ resource: { aws_s3_bucket: { data: {} }, aws_iam_policy: { app: { policy: text } } } });
const encoded = (statement) => policy(`\${jsonencode({ Version = "2012-10-17", Statement = [{ ${statement} }] })}`);
const document = (resource) => ({
  ...policy("${data.aws_iam_policy_document.app.json}"),
  data: { aws_iam_policy_document: { app: { statement: [{ actions: ["s3:GetObject"], resources: [resource] }] } } },
});

test.each([
  ["wraps an interpolation", repeated({ for_each: "${var.users}" }), repeated({ for_each: "${toset(var.users)}" })],
  ["makes an expression of a list", repeated({ for_each: ["a"] }), repeated({ for_each: '${toset(["a"])}' })],
  [
    "removes an argument",
    repeated({ count: "${var.on ? 1 : 0}", for_each: "${toset(var.users)}" }),
    repeated({ for_each: expect.stringContaining("if var.on") }),
  ],
  [
    "escapes quotes in code",
    encoded('Effect = "Allow", Action = "s3:GetObject", Resource = aws_s3_bucket.data.arn'),
    encoded('Effect = "Allow", Action = "s3:GetObject", Resource = "${aws_s3_bucket.data.arn}/*"'),
  ],
  ["extends a template", document("${aws_s3_bucket.data.arn}"), document("${aws_s3_bucket.data.arn}/*")],
])("a fix in JSON syntax %s", async (_, before, after) => {
  expect(JSON.parse((await fixed(saved(before)))["main.tf.json"])).toEqual(after);
});

test("a fix declares a type in JSON syntax", async () => {
  const files = {
    ...saved({ variable: { tags: { default: {} } } }),
    "terragrunt.hcl": 'inputs = { tags = { a = "b" } }',
  };
  expect(await fixed(files)).toMatchObject(saved({ variable: { tags: { default: {}, type: "map(string)" } } }));
});
