import { describe, it } from "vitest";
import { droppingComments } from "../../src/edits/index.ts";
import { yamlStatements } from "../../src/rules/iam/shared/examples.ts";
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

describe("a YAML template", () => {
  it.each([
    [
      "adds last",
      "- Effect: Allow # why",
      add("Principal", object({ AWS: ["*"] })),
      '- Effect: Allow # why\n  Principal:\n    AWS:\n      - "*"',
    ],
    ["adds on the dash's line", "- Effect: Allow", add("Sid", "No", "Effect"), '- Sid: "No"\n  Effect: Allow'],
    ["removes from the dash's line", "- Sid: A\n  # why\n  Effect: Allow", remove("Sid"), "- # why\n  Effect: Allow"],
    ["removes a block", "- Sid: A\n  Action:\n  - a:B\n  - a:C", remove("Action"), "- Sid: A"],
    ["renames", "- 'effect': Allow", rename("effect", "Effect"), "- 'Effect': Allow"],
    [
      "edits a flow mapping",
      "- {Sid: A, Resource: x}",
      both(remove("Sid"), add("Action", ["a:B", "c,d"])),
      '- {Resource: x, Action: [a:B, "c,d"]}',
    ],
    [
      "follows a neighbour's quotes",
      "- Action:\n  - 'a:B'",
      append("Action", "a:C"),
      "- Action:\n  - 'a:B'\n  - 'a:C'",
    ],
    ["adds a first item", "- Action:\n    - a:B", append("Action", "a:A", 0), "- Action:\n    - a:A\n    - a:B"],
    ["empties a list", "- Action:\n  - a:B\n  Sid: A", drop("Action", 0), "- Action: []\n  Sid: A"],
    [
      "drops a branch",
      "- Action: [!If [IsProd, a:B, a:C], a:D]",
      drop("Action", 0),
      "- Action: [!If [IsProd, !Ref AWS::NoValue, a:C], a:D]",
    ],
    ["replaces a block by a scalar", "- Action:\n  - a:B\n  Sid: A", set("Action", "a:C"), "- Action: a:C\n  Sid: A"],
    ["keeps a comment after the key", "- Action: # why\n  - a:B", set("Action", "a:C"), "- Action: # why\n    a:C"],
    ["quotes a scalar that needs it", "- Action: a:B", retype("Action", "a:B", "*"), '- Action: "*"'],
    [
      "edits a folded scalar",
      "- Action: >-\n    a:B\n    a:Cc",
      retype("Action", "Cc", "C"),
      "- Action: >-\n    a:B\n    a:C",
    ],
    [
      "escapes in a Sub",
      "- Resource: !Sub '${Name}/X'",
      retype("Resource", "X", "${aws:userid}"),
      "- Resource: !Sub '${Name}/${!aws:userid}'",
    ],
    ["splits folded lines", "- Resource:\n    - a,\n      b\n    - c", split, "- Resource:\n    - a\n    - b\n    - c"],
    [
      "splits a Sub",
      "- Resource: !Sub '${Name}, a/${Name}'",
      split,
      "- Resource:\n    - !Ref Name\n    - !Sub 'a/${Name}'",
    ],
    [
      "splits a Sub that uses a variable twice",
      "- Resource: !Sub ['${A},${A}/*', {A: !GetAtt Bucket.Arn}]",
      split,
      "- Resource:\n    - !GetAtt Bucket.Arn\n    - !Sub '${Bucket.Arn}/*'",
    ],
    [
      "splits in flow",
      "- Resource: [x, !Join [',', [a, !GetAtt Bucket.Arn]]]",
      split,
      "- Resource: [x, a, !GetAtt Bucket.Arn]",
    ],
    [
      "joins what Sub cannot name",
      "- Resource: !Join ['', [a, !ImportValue x, ',b']]",
      split,
      "- Resource:\n    - !Join ['', [a, !ImportValue x]]\n    - b",
    ],
    [
      "builds on a call",
      "- Resource: !GetAtt Bucket.Arn",
      withObjects,
      '- Resource:\n    - !GetAtt Bucket.Arn\n    - !Sub "${Bucket.Arn}/*"',
    ],
    ["changes a Ref", "- Resource: !Ref Bucket", toArn, "- Resource: !GetAtt Bucket.Arn"],
    [
      "changes a Ref in long form",
      "- Resource:\n    Ref: Bucket",
      toArn,
      "- Resource:\n    Fn::GetAtt:\n      - Bucket\n      - Arn",
    ],
    ["changes a name in a Sub", "- Resource: !Sub ${Bucket}/*", toArn, "- Resource: !Sub ${Bucket.Arn}/*"],
    [
      "splits a branch",
      "- Resource: !If\n    - IsProd\n    - a,b\n    - c",
      split,
      "- Resource: !If\n    - IsProd\n    - - a\n      - b\n    - c",
    ],
    [
      "lifts an If, and keeps the other items",
      "- Resource:\n    - x\n    - !If\n      - IsProd\n      - !Join ['', ['a/', !Ref Name, ',', 'b/', !Ref Name]]\n      - !Sub 'c/${Name}'",
      split,
      "- Resource: !If\n    - IsProd\n    - - x\n      - !Sub 'a/${Name}'\n      - !Sub 'b/${Name}'\n    - - x\n      - !Sub 'c/${Name}'",
    ],
    [
      "puts a lone item in brackets",
      "- Resource:\n    - !If [IsProd, 'a,b', 'c:d']",
      split,
      "- Resource: !If\n    - IsProd\n    - - a\n      - b\n    - ['c:d']",
    ],
    [
      "moves a statement with its comments",
      "- Sid: A\n\n# about B\n# and more\n- Sid: B\n  Action: a:B # why\n\n# about C\n- Sid: C",
      both(dropStatement(1), (first, all) => add("Moved", [{ copy: all[1].value }])(first)),
      "- Sid: A\n  Moved:\n    # about B\n    # and more\n    - Sid: B\n      Action: a:B # why\n\n# about C\n- Sid: C",
    ],
    [
      "moves a first item with its comments",
      "- Action:\n    # about B\n    - a:B # why\n    - a:C\n  NotAction:\n    - a:D",
      both(drop("Action", 0), append("NotAction", "a:B")),
      "- Action:\n    - a:C\n  NotAction:\n    - a:D\n    # about B\n    - a:B # why",
    ],
    [
      "takes no line of a text for a comment",
      "- Sid: |\n    # text\n- Sid: B\n- Sid: C",
      both(dropStatement(1), (first, all) => add("Moved", [{ copy: all[1].value }])(first)),
      "- Sid: |\n    # text\n  Moved:\n    - Sid: B\n- Sid: C",
    ],
    [
      "drops an item of a copy with its comment",
      "- Action:\n    # about B\n    - a:B\n    - a:C",
      (first) => droppingComments(drop("Action", 0)(first)),
      "- Action:\n    - a:C",
    ],
    [
      "keeps the heading of an item that is only removed",
      "- Action:\n    # reading\n    - a:B\n    - a:C",
      drop("Action", 0),
      "- Action:\n    # reading\n    - a:C",
    ],
    [
      "keeps a list that has comments",
      "- Resource:\n    - x # why\n    - !If [IsProd, 'a,b', c]",
      split,
      "- Resource:\n    - x # why\n    - !If [IsProd, 'a', c]\n    - !If\n      - IsProd\n      - b\n      - !Ref AWS::NoValue",
    ],
    [
      "adds a statement",
      "- Sid: A",
      addStatement(object({ Sid: "B", Action: ["a:B"] })),
      "- Sid: A\n- Sid: B\n  Action:\n    - a:B",
    ],
    [
      "copies a statement",
      "- Sid: A # why\n  Action: |\n    a:B",
      repeatStatement,
      "- Sid: A # why\n  Action: |\n    a:B\n- Sid: A # why\n  Action: |\n    a:B",
    ],
    ["removes a statement", "- Sid: A\n\n- Sid: B\n\n- Sid: C", dropStatement(1), "- Sid: A\n\n- Sid: C"],
  ])("%s", (_, before, edit, after) => expectEdit(yamlStatements(before), edit, yamlStatements(after)));
});

describe("YAML that Terraform decodes", () => {
  const project = (call) => (text) => ({
    "main.tf": `resource "aws_iam_policy" "app" {\n  policy = jsonencode(yamldecode(${call}))\n}\n`,
    "p.yaml": `Statement:\n- ${text}\n`,
  });
  const [file, template] = [project('file("p.yaml")'), project('templatefile("p.yaml", { arn = "a" })')];

  it("keeps its dashes at the key's column", () =>
    expectEdit(file("Sid: A"), add("Action", ["a:B"]), file("Sid: A\n  Action:\n  - a:B")));
  it("is respelt in a template", () =>
    expectEdit(template("Action: ${arn}:Gett"), retype("Action", "Gett", "Get"), template("Action: ${arn}:Get")));
  it("uses a template's variable", () =>
    expectEdit(template('Resource:\n  - "${arn}"'), withObjects, template('Resource:\n  - "${arn}"\n  - "${arn}/*"')));
});
