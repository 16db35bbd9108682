import { describe, expect, test } from "vitest";
import { createEngine } from "../../src/product.ts";
import { memoryWorkspace } from "../../src/source/tree.ts";
import { analyse, check, compare } from "../support/check.ts";
import { filesIn } from "../support/cli.ts";

const VALIDATION = filesIn("examples/validation");
const TRUST = filesIn("examples/trust-policy");
const RULE = "modules/policy/variables.tf";
const CONTAINS = /contains\(.*\)/;
const NESTED =
  'alltrue([for c in statement.capabilities : contains(["create", "read", "update", "patch", "delete", "list"], c)])';

describe("the verifier", () => {
  async function objectionTo(files, rule, path, pattern, text) {
    const workspace = memoryWorkspace(files);
    const engine = createEngine();
    const finding = (await engine.check(workspace)).findings.find((finding) => finding.rule === rule);
    const file = workspace.read(path);
    const { index, 0: old } = pattern.exec(file.text);
    const edits = [{ span: { file, start: index, end: index + old.length }, text }];
    const verifier = await engine.verifier(workspace);
    return (await verifier.judge({ edits, findings: [finding], safety: "unsafe" })).objection;
  }
  const corrected = { ...VALIDATION, [RULE]: VALIDATION[RULE].replace(CONTAINS, NESTED) };
  const CHILD_TYPE = "map(object({ path = string, capabilities = set(string) }))";

  test("accepts the nested alltrue, and the outer type with one more map", async () => {
    expect(await objectionTo(VALIDATION, "terraform/contains-collection", RULE, CONTAINS, NESTED)).toBeUndefined();
    expect(
      await objectionTo(corrected, "terraform/any-loses-type", "stack/main.tf", /map\(any\)/, `map(${CHILD_TYPE})`),
    ).toBeUndefined();
  });

  test.each([
    ["the child's own type on the outer variable", /map\(any\)/, CHILD_TYPE],
    [
      "one object where a map of them is required",
      /each\.value/,
      "{ path = each.value.path, capabilities = toset(each.value.capabilities) }",
    ],
    ["one literal object", /each\.value/, '{ path = "secret/app", capabilities = toset(["read"]) }'],
  ])("refuses %s, which breaks the project", async (_, pattern, text) => {
    expect(await objectionTo(VALIDATION, "terraform/contains-collection", "stack/main.tf", pattern, text)).toMatch(
      /^it causes/,
    );
    expect(await objectionTo(corrected, "terraform/any-loses-type", "stack/main.tf", pattern, text)).toMatch(
      /^it causes/,
    );
  });

  test("refuses an edit that leaves the finding, or does not parse", async () => {
    expect(await objectionTo(VALIDATION, "terraform/contains-collection", RULE, /"patch", /, "")).toBe(
      "the finding remains",
    );
    expect(await objectionTo(VALIDATION, "terraform/contains-collection", RULE, CONTAINS, "(")).toMatch(
      /^it causes file\/syntax-error/,
    );
  });
});

test("one engine sees a change to a file that is read from afar, and its undoing", async () => {
  const engine = createEngine();
  const good = { ...VALIDATION, [RULE]: VALIDATION[RULE].replace(CONTAINS, NESTED) };
  const bad = { ...good, "live/config.yaml": good["live/config.yaml"].replace("update", "upgrade") };
  const errorsIn = async (files) =>
    (await engine.check(memoryWorkspace(files))).findings.filter(({ severity }) => severity === "error");
  expect(await errorsIn(good)).toEqual([]);
  expect(await errorsIn(bad)).toMatchObject([{ file: "live/config.yaml" }]);
  expect(await errorsIn(good)).toEqual([]);
});

test("a fingerprint stays when its block moves to another file", async () => {
  const [before] = await check(TRUST);
  const [after] = await check({ "server.tf": TRUST["server.tf"] + TRUST["iam.tf"] });
  expect(after.file).not.toBe(before.file);
  expect(after.fingerprint).toBe(before.fingerprint);
});

describe("preapply-ignore", () => {
  const commented = (comment) => ({
    ...TRUST,
    "iam.tf": TRUST["iam.tf"].replace("  assume_role_policy", `  ${comment}\n$&`),
  });
  const SILENCED = commented("# preapply-ignore iam/trust-policy-has-resource: never applied");

  test("above the attribute silences a finding inside its heredoc", async () => {
    expect(await analyse(SILENCED)).toMatchObject({ findings: [], suppressed: [{ reason: "never applied" }] });
  });

  test("needs the rule's id and a reason", async () => {
    expect(await check(commented("# preapply-ignore iam/joined-arns: other"))).toHaveLength(1);
    expect(await check(commented("// preapply-ignore iam/trust-policy-has-resource"))).toMatchObject([
      { message: expect.stringContaining("a reason") },
    ]);
  });

  test("is listed by the change that adds it, and by no later one", async () => {
    expect(await compare(TRUST, SILENCED)).toMatchObject({
      resolved: [],
      newlySuppressed: [{ reason: "never applied" }],
    });
    expect(await compare(SILENCED, SILENCED)).toMatchObject({ newlySuppressed: [] });
  });
});

test.each([
  ["main.tf", "locals {\n<<<<<<< HEAD\n  a = 1\n=======\n  a = 2\n>>>>>>> main\n}\n", "merge conflict"],
  ["t.yaml", "Resources:\n  A:\n    Type: AWS::SQS::Queue\n    Metadata: *\n", "needs quotes"],
  ["t.yaml", "Resources:\n  A:\n    Type: AWS::SQS::Queue\n    Metadata: !ref A\n", "written !Ref"],
])("a syntax error in %s names its cause: %j", async (path, text, cause) => {
  expect(await check({ [path]: text })).toMatchObject([{ message: expect.stringContaining(cause) }]);
});

test("a syntax error names a character that cannot be seen", async () => {
  expect(await check({ "main.tf": "locals {\n  a\u00A0= 1\n}\n" })).toMatchObject([
    { line: 2, message: expect.stringContaining("no-break space") },
  ]);
});

test.each([
  ["terragrunt.hcl", "inputs = {\n  {{ range .variables }}\n}\n"],
  ["main.tf", '{% if cookiecutter.logs %}\nresource "aws_s3_bucket" "logs" {}\n{% endif %}\n'],
  ["main.tf", "locals {\n  size = <%= size %>\n}\n"],
])("scaffolding in %s is skipped, and is no syntax error", async (file, text) => {
  expect(await analyse({ [file]: text })).toMatchObject({
    findings: [],
    skipped: [{ file, reason: "another tool must fill it in first" }],
  });
});

test.each(['greeting = "{{ name }}"\n  zones = ["a" "b"]', 'name = "${{ var.name }}"', "tags = merge({{ a = 1 }})"])(
  "%j is a syntax error, though it has double braces",
  async (text) => {
    expect(await check({ "main.tf": `locals {\n  ${text}\n}\n` })).toMatchObject([{ rule: "file/syntax-error" }]);
  },
);

test("a symbolic link that was saved as text is named as one, and what it would declare is not missed", async () => {
  const files = { "app/variables.tf": "../shared/variables.tf", "app/main.tf": 'output "name" { value = var.name }' };
  expect(await analyse(files)).toMatchObject({
    findings: [],
    skipped: [{ file: "app/variables.tf", reason: "it is a symbolic link that was saved as text" }],
  });
});
