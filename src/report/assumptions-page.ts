import { type Assumption, ASSUMPTIONS, CONVENTIONS, type Premise } from "../project/assumptions.ts";
import { FOLDER_NAMES } from "../project/folders.ts";
import { code } from "../values/prose.ts";

const QUESTIONS: Record<Premise, string> = {
  runs: "Does this code run here?",
  final: "Is this value final?",
  absent: "Is this name or file really absent?",
  meant: "Was this meant?",
};

/** The table of assumptions as Markdown, for the manual. */
export function assumptionsPage(): string {
  const all = Object.entries<Assumption>(ASSUMPTIONS);
  const tables = Object.entries(QUESTIONS).map(([premise, question]) =>
    section(question, [
      "| Assumption | Kind | Says |",
      "| --- | --- | --- |",
      ...all
        .filter(([, assumption]) => assumption.premise === premise)
        .map(
          ([id, { strength, softens, says }]) => `| ${code(id)} | ${strength}${softens ? ", warns" : ""} | ${says} |`,
        ),
    ]),
  );
  const folders = Object.entries(FOLDER_NAMES).map(([role, names]) => `| ${role} | ${names.map(code).join(", ")} |`);
  return [
    ...tables,
    section("Roles of folders", ["| Role | Names |", "| --- | --- |", ...folders]),
    section(
      "What evaluation takes for granted",
      CONVENTIONS.map((convention) => `- ${convention}`),
    ),
  ].join("\n");
}

function section(heading: string, lines: readonly string[]): string {
  return `### ${heading}\n\n${lines.join("\n")}\n`;
}
