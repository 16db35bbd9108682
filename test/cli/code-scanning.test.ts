import { expect, test } from "vitest";
import { RULES } from "../../src/rules/index.ts";
import { filesIn, repository } from "../support/cli.ts";

const runOf = (project, ...args) => JSON.parse(project.run("check", "--format", "sarif", ...args).stdout).runs[0];
const hashesOf = (project, ...args) =>
  runOf(project, ...args).results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);

test("each rule has help, and descriptions within code scanning's limit", () => {
  const { rules } = runOf(repository(filesIn("examples"))).tool.driver;
  expect(rules.length).toBeGreaterThan(2);
  for (const { id, help, fullDescription } of rules) {
    expect(help.text).toContain(fullDescription.text);
    expect(help.markdown).toContain(`## ${id}`);
  }
  expect(
    RULES.filter(({ summary, why }) => [summary, why].some(({ length }) => length === 0 || length > 1024)),
  ).toEqual([]);
});

test("the trace is a code flow that ends at the finding", () => {
  const { results } = runOf(repository(filesIn("examples")));
  const { codeFlows, relatedLocations, locations } = results.find(({ ruleId }) =>
    ruleId.endsWith("contains-collection"),
  );
  const steps = codeFlows[0].threadFlows[0].locations.map(({ location }) => location);
  expect(steps[0].physicalLocation.artifactLocation.uri).toBe("validation/live/config.yaml");
  expect(relatedLocations).toMatchObject(steps.slice(0, -1));
  expect(steps.at(-1)).toMatchObject(locations[0]);
});

const twin = (name) => `output "${name}" {\n  value = lenght("a")\n}\n# ${"-".repeat(100)}\n`;

// The hashes are those that github/codeql-action gives for the same files.
test.each([
  ["a short file", 'locals {\n  a = lenght("a")\n}\n', ["f05f72844acc74a2:1"]],
  ["the same with other blanks and line ends", 'locals {\r\n\ta  =  lenght("a")\r\n}\r\n', ["f05f72844acc74a2:1"]],
  ["a byte order mark and wide characters", '\uFEFFlocals { a = lenght("名🚀") }', ["d99ec52c63af532b:1"]],
  ["lines that are alike", twin("a") + twin("b"), ["4491fd13622c1239:1", "4491fd13622c1239:2"]],
])("the line hash of %s is the one that upload-sarif expects", (_, text, hashes) => {
  expect(hashesOf(repository({ "main.tf": text }))).toEqual(hashes);
});

test.each([
  ["on its line", (secret) => `locals {\n  a = [lenght("a"), sensitive("${secret}")]\n}\n`],
  ["on a later line", (secret) => `locals {\n  a = lenght("a")\n  b = sensitive("${secret}")\n}\n`],
  [
    "after a syntax error",
    (secret) => `locals { a = = }\nvariable "b" {\n  default = "${secret}"\n  sensitive = true\n}\n`,
  ],
])("a secret %s has no bearing on the SARIF", (_, text) => {
  const [one, other] = ["hunter2", "hunter3"].map((secret) => {
    const project = repository({});
    project.commit();
    project.write({ "main.tf": text(secret) });
    return [runOf(project), runOf(project, "--base", "main")];
  });
  for (const { results } of one) expect(results[0].partialFingerprints.primaryLocationLineHash).toMatch(/^\w+:1$/);
  expect(one).toEqual(other);
});

test("workflow commands name the place in the message, and what was not checked comes first", () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 1\n`;
  const project = repository({ "a/main.tf": 'locals {\n  a = lenght("a")\n}\n', "b/main.tf": pointer });
  expect(project.run("check", "--format", "github").stdout).toMatch(
    /^::notice file=b\/main\.tf::b\/main\.tf: Not checked.*\n::error file=a\/main\.tf,line=2,.*?::a\/main\.tf:2: /,
  );
});
