import { expect, test } from "vitest";
import { everyOutput, repository } from "../support/cli.ts";

const ESCAPES = "\x1b[2J\x9b31m\u202E\x07";
const RAW = /[^\P{Cc}\t\n]|\u202E/u;
const SECRET = 'sensitive("hunter2")';
const locals = (...lines: string[]) => `locals {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

test.each([
  ["a secret", SECRET],
  ["a control character", `"${ESCAPES}"`],
])("a patch leaves out each line with %s, applies, and says what it lacks", (_, hidden) => {
  const lines = (name: string) => [
    `a = ${hidden}`,
    `b = ${name}("below")`,
    "c = 1",
    `d = [${hidden}, lenght("beside")]`,
    `e = ${name}("between")`,
    "f = 1",
    'g = lenght("above")',
    `h = ${hidden}`,
  ];
  const project = repository({ "main.tf": locals(...lines("lenght")) });
  const { stdout, stderr } = project.run("fix", "--unsafe", "--diff");
  expect(stdout + stderr).not.toContain("hunter");
  expect(stdout + stderr).not.toMatch(RAW);
  expect(stderr.match(/^.*(?=: left out)/gm)).toEqual(["main.tf:5", "main.tf:8"]);
  project.write({ patch: stdout });
  project.git("apply", "patch");
  expect(project.read("main.tf")).toBe(locals(...lines("length")));

  project.run("fix", "--unsafe");
  expect(project.read("main.tf")).not.toContain("lenght");
});

test("control characters in names and values stay text in every format", () => {
  const project = repository({});
  project.commit();
  project.write({
    [`a${ESCAPES}/main.tf`]: `resource "aws_iam_policy" "a" {
  for_each = toset(["${ESCAPES}"])
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "allow", Action = "s3:GetObject", Resource = "${ESCAPES}" }] # ${ESCAPES}
  })
}
${locals('a = lenght("a")')}`,
    [`b${ESCAPES}/main.tf`]: "# a\rb",
  });
  const formats = ["check --format sarif", "check --format github", "policies --format json", "policies --base main"];
  expect(everyOutput(project, ...formats)).not.toMatch(RAW);
  expect(project.json("check").findings[0].file).toBe(`a${ESCAPES}/main.tf`);
  expect(project.run("review").stdout).toContain("```diff");

  project.write({ ".github/preapply.yml": `"a\u202E": 1\n` });
  expect(project.run("check").stderr).toContain("a\\u202e");
  expect(project.run("check", ESCAPES).stderr).not.toMatch(RAW);
});
