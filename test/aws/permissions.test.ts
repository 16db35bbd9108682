import { describe, expect, it } from "vitest";
import { differencesBetween } from "../../src/aws/permissions/compare.ts";
import { readDocument } from "../../src/aws/permissions/grant.ts";

const allow = (Action, Resource = "*", rest = {}) => ({ Effect: "Allow", Action, Resource, ...rest });
const policy = (Statement, { scenario = [], document = { Statement } } = {}) => ({
  scenario,
  reading: readDocument(document),
});
const brief = (base, head) =>
  differencesBetween(base, head).map((each) =>
    each.change === "unknown"
      ? "unknown"
      : [each.change, each.effect, each.principals, each.actions, each.resources, each.conditions, each.scenarios]
          .flat(2)
          .join(" "),
  );
const between = (base, head) => brief([policy(base)], [policy(head)]);

describe("no change", () => {
  it.each([
    ["a list of one", allow("s3:GetObject"), [allow(["s3:GetObject"], ["*"], { Sid: "Read" })]],
    ["order and case", allow(["s3:GetObject", "s3:PutObject"]), allow(["s3:putobject", "s3:GetObject"])],
    ["a split", allow(["a:B", "a:C"], ["x", "y"]), [allow("a:B", ["x", "y"]), allow("a:C", "x"), allow("a:C", "y")]],
    ["what a wildcard gave already", allow("s3:*"), [allow("s3:*"), allow("s3:Get*", "arn:aws:s3:::a/*")]],
    [
      "the form of a condition",
      allow("a:B", "*", { Condition: { Bool: { "aws:SecureTransport": true } } }),
      allow("a:B", "*", { Condition: { Bool: { "aws:securetransport": ["true"] } } }),
    ],
    [
      "the form of a principal",
      allow("a:B", "*", { Principal: { AWS: "111122223333" } }),
      allow("a:B", "*", { Principal: { AWS: ["arn:aws:iam::111122223333:root"] } }),
    ],
  ])("%s", (_, base, head) => expect(between(base, head)).toEqual([]));

  it("a move to another policy of the same role", () => {
    const head = [policy(allow("a:B")), policy(allow("a:C"))];
    expect(brief([policy(allow(["a:B", "a:C"]))], head)).toEqual([]);
  });
});

describe("changes", () => {
  it("names only what is new", () => {
    expect(between(allow("a:B", "x"), allow(["a:B", "a:C"], ["x", "y"]))).toEqual([
      "added Allow a:B y",
      "added Allow a:C x y",
    ]);
  });

  it("says what a narrowed wildcard keeps", () => {
    expect(differencesBetween([policy(allow("s3:*"))], [policy(allow("s3:GetObject"))])).toMatchObject([
      { change: "removed", actions: ["s3:*"], apartFrom: ["s3:GetObject"] },
    ]);
  });

  it("sees a dropped condition as a gain", () => {
    expect(between(allow("a:B", "*", { Condition: { Bool: { k: true } } }), allow("a:B"))).toEqual([
      "added Allow a:B *",
    ]);
  });

  it.each([
    ["StringEquals", ["added Allow a:B * StringEquals k = x or y"]],
    ["StringNotEquals", ["removed Allow a:B * StringNotEquals k = x"]],
  ])("sees which way a further value of %s goes", (operator, expected) => {
    const within = (...values) => allow("a:B", "*", { Condition: { [operator]: { k: values } } });
    expect(between(within("x"), within("x", "y"))).toEqual(expected);
  });

  it("sees a new principal of a trust policy", () => {
    const trust = (...Service) => ({ Effect: "Allow", Action: "sts:AssumeRole", Principal: { Service } });
    expect(between(trust("a"), trust("a", "b"))).toEqual(["added Allow Service b sts:AssumeRole"]);
  });

  it("does not take a wildcard in a NotAction for a grant", () => {
    const except = { Effect: "Deny", NotAction: "s3:*", Resource: "*" };
    expect(between(except, [except, { ...allow("s3:GetObject"), Effect: "Deny" }])).toEqual([
      "added Deny s3:GetObject *",
    ]);
  });

  it("names the scenario, unless the change is in all", () => {
    const head = [
      policy(allow(["a:B", "a:C"]), { scenario: ["dev"] }),
      policy(allow(["a:C", "a:D", "a:B"], "*"), { scenario: ["prod"] }),
    ];
    expect(brief([policy(allow(["a:B", "a:C", "a:E"]))], head)).toEqual([
      "removed Allow a:E *",
      "added Allow a:D * prod",
    ]);
  });

  it("claims no loss when the new document cannot be read", () => {
    expect(brief([policy(allow("a:B"))], [policy([], { document: "<var.policy>" })])).toEqual(["unknown"]);
  });

  it("covers a policy that is deleted", () => {
    expect(brief([policy(allow("a:B"))], [])).toEqual(["removed Allow a:B *"]);
  });
});
