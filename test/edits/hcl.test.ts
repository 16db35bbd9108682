import { describe, it } from "vitest";
import { addEntry, removeEntry, renameKey } from "../../src/edits/index.ts";
import { blockStatement, hclDocument, hclStatement } from "../../src/rules/iam/shared/examples.ts";
import { expectEdit } from "./harness.ts";
import {
  add,
  addStatement,
  append,
  both,
  drop,
  dropStatement,
  object,
  remove,
  rename,
  repeatStatement,
  retype,
  set,
  split,
  toArn,
  withObjects,
} from "./operations.ts";

describe("an HCL object", () => {
  it.each([
    [
      "realigns for a longer key",
      'Effect = "Allow"\nAction = "a:B"',
      add("Resource", "*"),
      'Effect   = "Allow"\nAction   = "a:B"\nResource = "*"',
    ],
    [
      "realigns without it",
      'Effect   = "Allow" # one\nResource = "*"     # two\nAction   = "a:B"   # three',
      remove("Resource"),
      'Effect = "Allow" # one\nAction = "a:B"   # three',
    ],
    [
      "leaves what was not aligned",
      'Sid = "A"\nEffect = "Allow"',
      add("Resource", "*"),
      'Sid = "A"\nEffect = "Allow"\nResource = "*"',
    ],
    [
      "follows quoted keys, colons and commas",
      '"Effect" : "Allow",\n"Action" : "a:B"',
      add("Resource", "*"),
      '"Effect" : "Allow",\n"Action" : "a:B",\n"Resource" : "*"',
    ],
    ["adds first", 'Effect = "Allow"', add("Sid", "A", "Effect"), 'Sid    = "A"\nEffect = "Allow"'],
    [
      "takes a long value out of the column",
      'Sid    = "A"\nEffect = "Allow"',
      set("Sid", object({ a: 1 })),
      'Sid = {\n  a = 1\n}\nEffect = "Allow"',
    ],
    [
      "renames",
      'Effect    = "Allow"\nResources = "*"',
      rename("Resources", "Resource"),
      'Effect   = "Allow"\nResource = "*"',
    ],
    [
      "combines changes",
      'Effect   = "Allow"\nAction   = "a:B"\nResource = "*"',
      both(remove("Resource"), set("Action", "sts:AssumeRole"), add("Principal", object({ Service: "ec2", AWS: "*" }))),
      'Effect = "Allow"\nAction = "sts:AssumeRole"\nPrincipal = {\n  Service = "ec2"\n  AWS     = "*"\n}',
    ],
    ["escapes", 'Resource = "a/X"', retype("Resource", "X", '${aws:username}"'), 'Resource = "a/$${aws:username}\\""'],
    ["adds to a line", 'Action = ["a:B"]', append("Action", "a:C"), 'Action = ["a:B", "a:C"]'],
    ["adds to nothing", "Action = []", append("Action", "a:C"), 'Action = ["a:C"]'],
    [
      "adds after a comment",
      'Action = [\n  "a:Long" # why\n]',
      append("Action", "a:C"),
      'Action = [\n  "a:Long", # why\n  "a:C"\n]',
    ],
    ["keeps a trailing comma", 'Action = [\n  "a:B",\n]', append("Action", "a:C"), 'Action = [\n  "a:B",\n  "a:C",\n]'],
    [
      "drops the first and the last",
      'Action = ["a:A", "a:B", "a:C"]',
      both(drop("Action", 0), drop("Action", 2)),
      'Action = ["a:B"]',
    ],
    [
      "adds within a concat",
      'Action = concat(["a:A"], ["a:B"])',
      append("Action", "a:C"),
      'Action = concat(["a:A"], ["a:B", "a:C"])',
    ],
    [
      "drops within a concat",
      'Action = concat(["a:A"], ["a:B", "a:C"])',
      drop("Action", 1),
      'Action = concat(["a:A"], ["a:C"])',
    ],
    ["does not drop one branch", 'Action = [timestamp() == "" ? "a:A" : "a:B", "a:C"]', drop("Action", 0), undefined],
    [
      "splits a template",
      'Resource = "${aws_s3_bucket.data.arn},${aws_s3_bucket.data.arn}/*"',
      split,
      'Resource = [aws_s3_bucket.data.arn, "${aws_s3_bucket.data.arn}/*"]',
    ],
    ["splits an item", 'Resource = [\n  "a,b",\n  "c"\n]', split, 'Resource = [\n  "a",\n  "b",\n  "c"\n]'],
    ["undoes a join", 'Resource = [join(",", ["a", "b"])]', split, 'Resource = ["a", "b"]'],
    [
      "splices a joined list",
      'Resource = ["c", join(",", ["a", aws_s3_bucket.data.arn])]',
      split,
      'Resource = ["c", "a", aws_s3_bucket.data.arn]',
    ],
    [
      "splits a branch",
      'Resource = timestamp() == "" ? "a,b" : "c"',
      split,
      'Resource = timestamp() == "" ? ["a", "b"] : ["c"]',
    ],
    [
      "builds on a reference",
      "Resource = aws_s3_bucket.data.arn",
      withObjects,
      'Resource = [aws_s3_bucket.data.arn, "${aws_s3_bucket.data.arn}/*"]',
    ],
    [
      "changes an attribute",
      'Resource = "${aws_s3_bucket.data.id}/*"',
      toArn,
      'Resource = "${aws_s3_bucket.data.arn}/*"',
    ],
  ])("%s", (_, before, edit, after) => expectEdit(hclStatement(before), edit, after && hclStatement(after)));

  it("edits within a merge", () => {
    const merging = (first, second) => hclDocument(`Statement = merge({ ${first} }, { ${second} })`);
    expectEdit(
      merging('Sid = "A", Resource = "*"', 'Action = "a:B"'),
      both(remove("Resource"), add("Principal", "*")),
      merging('Sid = "A"', 'Action = "a:B", Principal = "*"'),
    );
  });

  it("copies a statement with its comments", () => {
    const statement = '  {\n    Action = "a:B" # why\n  },\n';
    expectEdit(
      hclDocument(`Statement = [\n${statement}]`),
      repeatStatement,
      hclDocument(`Statement = [\n${statement}${statement}]`),
    );
  });

  it("follows statements that share their brackets' lines", () => {
    const after = 'Statement = [{\n  Action = "a:B"\n  }, {\n  Action = "a:C"\n}]';
    expectEdit(
      hclStatement('Action = "a:B"'),
      addStatement(object({ Action: "a:C" })),
      hclDocument(`Version = "2012-10-17"\n${after}`),
    );
  });
});

describe("a value that comes through a reference", () => {
  const withLocal = (local, entries) => ({
    ...hclStatement(entries),
    "locals.tf": `locals {\n  it = ${local}\n}\n\nresource "aws_s3_bucket" "b" {}\n`,
  });
  const withInput = (value, entries) => ({
    ...hclStatement(entries),
    "variables.tf": 'variable "it" {}\n',
    "terraform.tfvars": `it = ${value}\n`,
  });

  it("is respelt at its source", () =>
    expectEdit(
      withInput('"Gett"', 'Action = "a:${var.it}"'),
      retype("Action", "a:Gett", "a:Get"),
      withInput('"Get"', 'Action = "a:${var.it}"'),
    ));
  it("is built on at its use", () =>
    expectEdit(
      withInput('"arn"', "Resource = [var.it]"),
      withObjects,
      withInput('"arn"', 'Resource = [var.it, "${var.it}/*"]'),
    ));
  it("is split, not copied, if it is an input", () =>
    expectEdit(
      withInput('"a,b"', 'Resource = [var.it, "c"]'),
      split,
      withInput('"a,b"', 'Resource = flatten([split(",", var.it), "c"])'),
    ));
  it("gives way to the list that it joins", () =>
    expectEdit(
      withLocal('join(",", sort(["a", "b"]))', "Resource = local.it"),
      split,
      withLocal('join(",", sort(["a", "b"]))', 'Resource = sort(["a", "b"])'),
    ));
  it("is not dropped for one input", () =>
    expectEdit(withInput('"a"', 'Action = [var.it, "b"]'), drop("Action", 0), undefined));
  it("is dropped from an input's list", () =>
    expectEdit(withInput('["a", "b"]', "Action = var.it"), drop("Action", 0), withInput('["b"]', "Action = var.it")));
  it("is not dropped from under an index", () =>
    expectEdit(withLocal('["a", "b"]', "Action = [for i in [0] : local.it[i]]"), drop("Action", 0), undefined));
  it("leaves a local to its other readers", () =>
    expectEdit(
      withLocal("aws_s3_bucket.b.id", "Resource = local.it"),
      toArn,
      withLocal("aws_s3_bucket.b.id", "Resource = aws_s3_bucket.b.arn"),
    ));
  it("is not split inside one reference", () =>
    expectEdit(withLocal('"a,b"', 'Resource = "x${local.it}"'), split, undefined));
});

describe("a policy document's blocks", () => {
  const condition = (test, variable) =>
    `condition {\n  test     = "${test}"\n  variable = "${variable}"\n  values   = ["v"]\n}`;
  const principals = (type, id) => `principals {\n  type        = "${type}"\n  identifiers = ["${id}"]\n}`;
  const actions = 'actions = ["a:B"]\n\n';
  const inner = (name) => (statement) => statement.value.entries.get(name);

  it.each([
    [
      "adds an attribute before blocks",
      actions + principals("AWS", "*"),
      add("Resource", "*"),
      `actions   = ["a:B"]\nresources = ["*"]\n\n${principals("AWS", "*")}`,
    ],
    [
      "swaps resources for principals",
      'actions   = ["a:B"]\nresources = ["*"]',
      both(remove("Resource"), add("Principal", object({ Service: "ec2" }))),
      actions + principals("Service", "ec2"),
    ],
    [
      "removes blocks with their spacing",
      `${actions}${principals("AWS", "a")}\n\n${principals("Service", "b")}`,
      remove("Principal"),
      actions.trim(),
    ],
    [
      "replaces everyone",
      actions + principals("*", "*"),
      set("Principal", object({ AWS: "*" })),
      actions + principals("AWS", "*"),
    ],
    [
      "renames an attribute",
      'actions = ["a:B"]\nsid     = "A"',
      rename("Action", "NotAction"),
      'not_actions = ["a:B"]\nsid         = "A"',
    ],
    [
      "renames an operator",
      actions + condition("StringEquals", "k"),
      (s) => renameKey(inner("Condition")(s), "StringEquals", "StringLike"),
      actions + condition("StringLike", "k"),
    ],
    [
      "adds a key to an operator",
      actions + condition("Bool", "k"),
      (s) => addEntry(inner("Condition")(s).entries.get("Bool"), "l", "v"),
      `${actions}${condition("Bool", "k")}\n\n${condition("Bool", "l")}`,
    ],
    [
      "removes one type of principal",
      `${principals("AWS", "a")}\n\n${principals("Service", "b")}`,
      (s) => removeEntry(inner("Principal")(s), "AWS"),
      principals("Service", "b"),
    ],
    ["drops an action", 'actions = ["a:B", "a:C"]', drop("Action", 1), 'actions = ["a:B"]'],
    ["has no default to edit", 'actions = ["a:B"]', set("Effect", "Deny"), undefined],
  ])("%s", (_, before, edit, after) => expectEdit(blockStatement(before), edit, after && blockStatement(after)));

  it("adds and removes a statement", () => {
    const one = blockStatement('actions = ["a:B"]');
    const two = {
      "main.tf": one["main.tf"].replace(
        "  }\n",
        '  }\n\n  statement {\n    sid     = "C"\n    actions = ["a:C"]\n  }\n',
      ),
    };
    expectEdit(one, addStatement(object({ Sid: "C", Action: "a:C" })), two);
    expectEdit(two, dropStatement(1), one);
  });
});
