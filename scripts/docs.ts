// Writes the pages that are generated from the source. With --check it only says whether they are current.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { format } from "prettier";
import { z } from "zod";
import { configSchema } from "../src/host/config-file.ts";
import { assumptionsPage } from "../src/report/assumptions-page.ts";
import { rulePage } from "../src/report/rule-page.ts";
import { RULES } from "../src/rules/index.ts";

const rules = RULES.toSorted((a, b) => a.id.localeCompare(b.id, "en"));
const rows = rules.map(({ id, severity, stage, summary, examples }) => {
  const hasFix = examples.fails.some(({ fixed }) => fixed);
  return `| [${id}](#${id.replace("/", "")}) | ${summary.replaceAll("|", "\\|")} | ${severity} | ${stage} | ${hasFix ? "yes" : "no"} |`;
});

const GENERATED = /(?<=<!-- generated: assumptions -->\n)[^]*(?=<!-- end of generated -->)/;
const limits = readFileSync("docs/limits.md", "utf8").replace(GENERATED, () => `\n${assumptionsPage()}\n`);

const PAGES = {
  "docs/limits.md": await format(limits, { parser: "markdown" }),
  "docs/rules.md": `# Rules

\`npm run docs\` generates this page from the rules' examples, which also run as tests. Severity and stage are a rule's
usual ones: a finding has a lower severity where it is less certain. A fix is offered only where the files determine one.

| Rule | Finds | Severity | Stage | Fix |
| --- | --- | --- | --- | --- |
${rows.join("\n")}

${rules.map(rulePage).join("\n")}`,
  "docs/preapply.schema.json": `${JSON.stringify({ title: "preapply", ...z.toJSONSchema(configSchema()) }, undefined, 2)}\n`,
};

for (const [path, content] of Object.entries(PAGES)) {
  if (!process.argv.includes("--check")) writeFileSync(path, content);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== content) {
    console.error(`${path} is out of date: run \`npm run docs\``);
    process.exitCode = 1;
  }
}
