import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { everyOutput, repository } from "../support/cli.ts";

const BACKEND = 'terraform {\n  backend "local" {}\n}\n';
const policy = (resource: string, effect = "Allow") => `resource "aws_iam_policy" "a" {
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "${effect}", Action = "s3:GetObject", Resource = ${resource} }]
  })
}
`;
const reading = (code: string) => `${BACKEND}locals {\n  s = yamldecode(file("secrets.yaml"))\n}\n${code}`;
const base64 = (text: string) => Buffer.from(text).toString("base64");
const SECRETS = `word: hunter2\nphrase: the hunter is in\nencoded: ${base64("gatherer")}\nlist: [hunter3, hunter4]\n`;

test.each(
  Object.entries({
    "in a file that does not decode": { "main.tf": reading(""), "secrets.yaml": `${SECRETS}a: b: c\n` },
    "in a policy": { "main.tf": reading(policy("local.s.word")) },
    "with spaces, inside a string": { "main.tf": reading(policy('"arn:aws:s3:${local.s.phrase}"')) },
    "in upper case": { "main.tf": reading(policy("upper(local.s.word)")) },
    "cut short": { "main.tf": reading(policy('"x${substr(local.s.word, 0, 6)}"')) },
    "after decoding": { "main.tf": reading(policy("base64decode(local.s.encoded)")) },
    "after encoding": { "main.tf": reading(policy("base64encode(local.s.word)")) },
    "as a whole file in Base64": { "main.tf": BACKEND + policy('filebase64("secrets.yaml")') },
    "as the key of an instance": {
      "main.tf": reading(policy('"*"', "allow").replace("{\n", "{\n  for_each = toset(local.s.list)\n")),
    },
    "as a key that is missing": { "main.tf": reading('output "o" {\n  value = { a = 1 }[local.s.word]\n}\n') },
    "as a pattern": { "main.tf": reading('output "o" {\n  value = regex("(${local.s.word}", "a")\n}\n') },
    "in a variable file": {
      "main.tf": `${BACKEND}variable "a" {\n  type = object({ port = number, user = optional(string) })\n}\n`,
      "terraform.tfvars": 'a = { port = "hunter2", usr = "hunter3" }\n',
    },
    "on a line that does not parse": { "main.tf": BACKEND, "terraform.tfvars": 'a = "hunter2\n' },
    "that a unit reads": {
      "module/main.tf": 'variable "a" {\n  type = number\n}\n',
      "live/secrets.hcl": 'locals {\n  a = "hunter2"\n}\n',
      "live/terragrunt.hcl":
        'terraform {\n  source = "../module"\n}\ninputs = {\n  a = read_terragrunt_config("secrets.hcl").locals.a\n}\n',
    },
  }),
)("a value from an ignored file is never printed %s", (_, files) => {
  const project = repository({ ".gitignore": "secrets.*\n*.tfvars\n" });
  project.commit();
  project.write({ "secrets.yaml": SECRETS, ...files });
  expect(project.json("check").findings).not.toEqual([]);
  expect(everyOutput(project)).not.toMatch(/hunter|gatherer|aHVudGVy|d29yZDog/i);
});

describe("what git ignores", () => {
  const FILES = { "main.tf": `${BACKEND}variable "a" {\n  type = number\n}\n`, "terraform.tfvars": 'a = "hunter2"\n' };

  test("is not a tracked file that matches a pattern", () => {
    const project = repository(FILES);
    project.commit();
    project.write({ ".gitignore": "*.tfvars\n" });
    expect(project.run("check").stdout).toContain('a = "hunter2"');
  });

  test.each<[string, (project: ReturnType<typeof repository>) => unknown]>([
    ["the clone's own list", (project) => project.write({ ".git/info/exclude": "*.tfvars\n" })],
    [
      "the user's list",
      (project) => {
        project.write({ excludes: "*.tfvars\n" });
        project.git("config", "core.excludesFile", join(project.root, "excludes"));
      },
    ],
    [
      "the patterns alone, where git cannot be asked",
      (project) => {
        project.write({ ".gitignore": "*.tfvars\n" });
        rmSync(join(project.root, ".git"), { recursive: true });
      },
    ],
  ])("is told by %s", (_, ignore) => {
    const project = repository(FILES);
    ignore(project);
    const { stdout } = project.run("check");
    expect(stdout).toMatch(/^terraform.tfvars:1:5: error/);
    expect(stdout).not.toContain("hunter");
  });

  test("is told by a nested repository for its own files", () => {
    const project = repository({ "inner/main.tf": FILES["main.tf"], "inner/terraform.tfvars": 'a = "hunter2"\n' });
    project.git("init", "--quiet", "inner");
    project.write({ "inner/.git/info/exclude": "*.tfvars\n" });
    expect(project.run("check").stdout).toContain("a string, `(sensitive)`");
  });
});

test.each([
  ["a word that a tracked file has too", policy("local.s.a"), "a: policy", '"policy"'],
  ["a number that loses its zeros", policy('"bucket-${local.s.a}"'), "a: 0098765.0", "98765"],
])("%s is hidden", (_, code, secrets, secret) => {
  const project = repository({ "main.tf": reading(code), "secrets.yaml": secrets });
  expect(project.run("check").stdout).toContain(secret);
  project.write({ ".gitignore": "secrets.yaml\n" });
  expect(project.run("check").stdout).not.toContain(secret);
});

test("an ignored file changes nothing in a finding that is not about it", () => {
  const project = repository({ "main.tf": reading(policy('"*"', "allow")), "secrets.yaml": SECRETS });
  const before = project.run("check").stdout;
  project.write({ ".gitignore": "secrets.yaml\n" });
  expect(before).toContain('+    Statement = [{ Effect = "Allow"');
  expect(project.run("check").stdout).toBe(before);
});

test("a change from one hidden value to another is a change in permissions", () => {
  const reads = (index: number) => ({ "main.tf": reading(policy(`"arn:aws:s3:::\${local.s.list[${index}]}/*"`)) });
  const project = repository({ ...reads(0), "secrets.yaml": SECRETS, ".gitignore": "secrets.yaml\n" });
  project.commit();
  project.write(reads(1));
  expect(project.json("policies", "--base", "main").changes).toMatchObject(
    ["added", "removed"].map((change) => ({ change, actions: ["s3:GetObject"], resources: ["(sensitive)"] })),
  );
});
