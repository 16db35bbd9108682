import { describe, expect, test } from "vitest";
import { alarms, check } from "../support/check.ts";

const called = (body: string, badge = 'title = "Gold"') => ({
  "badges/main.tf": `variable "badges" { type = map(map(string)) }\n${body}\n`,
  "live/main.tf": `module "badges" {\n  source = "../badges"\n  badges = { gold = { ${badge} } }\n}\n`,
});
const inLoop = (result: string) => `output "o" { value = [for badge in var.badges : ${result}] }`;

describe("a key that is read only if it is there", () => {
  const forms = [
    `resource "terraform_data" "badge" {
      for_each = var.badges
      input    = contains(keys(each.value), "extras") ? each.value.extras : {}
    }`,
    inLoop('lookup(badge, "extras", null) == null ? [] : badge["extras"]'),
    inLoop('can(badge.extras) ? split(",", badge.extras) : ""'),
    inLoop('contains(keys(badge), "extras") ? lookup(badge, "extras") : {}'),
    inLoop('contains(keys(badge), "extras") ? badge.extras.colour : null'),
    inLoop('contains(keys(badge), "extras") ? [for extra in badge.extras : extra] : []'),
    inLoop('badge.extras.colour if contains(keys(badge), "extras")'),
  ];

  test.each(forms)("is no fault while no caller sets it: %s", async (body) => {
    expect(await check(called(body))).toEqual([]);
  });

  test.each(forms)("fails once a caller sets it: %s", async (body) => {
    expect(await check(called(body, 'extras = "ribbon"'))).toMatchObject([{ severity: "error", stage: "plan" }]);
  });

  test("has its type all the same where `terraform validate` sees it", async () => {
    const body = 'output "o" { value = contains(keys(var.badges.gold), "extras") ? var.badges.gold.extras : {} }';
    expect(await alarms(called(body))).toEqual(["terraform/inconsistent-conditional badges/main.tf:2"]);
  });

  test("does not excuse a result whose syntax gives its type", async () => {
    const body = inLoop('contains(keys(badge), "extras") ? "${badge.extras}!" : {}');
    expect(await alarms(called(body))).toEqual(["terraform/inconsistent-conditional badges/main.tf:2"]);
  });
});

test("a mismatch behind a test for null is a fault of that branch", async () => {
  const files = {
    "main.tf": `
      variable "jobs" { type = map(object({ retry = optional(object({ delay = string })) })) }
      output "o" { value = [for job in var.jobs : job.retry != null ? job.retry.delay : {}] }`,
  };
  expect(await check(files)).toMatchObject([
    { severity: "warning", title: "The plan will fail when this branch is taken." },
  ]);
});

describe("a loop over a collection of which some members are known", () => {
  const filtering = (collection: string) => ({
    "main.tf": `
      variable "json" { type = string }
      output "o" { value = [for item in ${collection} : item if item != ""] }`,
  });

  test.each([
    'merge(jsondecode(var.json), { links = { home = "/" } })',
    "values(merge(jsondecode(var.json), { sizes = [length(var.json)] }))",
    "concat(jsondecode(var.json), [{ text = var.json }])",
    "flatten([jsondecode(var.json), { text = var.json }])",
  ])("may meet other types in %s", async (collection) => {
    expect(await check(filtering(collection))).toEqual([]);
  });

  test("meets no other types where all are known", async () => {
    expect(await alarms(filtering("merge({ a = { text = var.json } }, { b = { text = var.json } })"))).toEqual([
      "terraform/never-equal main.tf:2",
    ]);
  });
});
