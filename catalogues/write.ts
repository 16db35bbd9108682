import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Catalogue } from "./catalogue.ts";

/** Replaces a directory with the catalogues' files, their sources' licences, and a notice that names both. */
export async function writeCatalogues(directory: string, catalogues: readonly Catalogue[]): Promise<void> {
  const distilled = await Promise.all(catalogues.map(async (each) => ({ ...each, files: await each.distil() })));
  rmSync(directory, { recursive: true, force: true });
  const place = (name: string): string => {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    return join(directory, name);
  };

  const rows = distilled.map(({ source, holds, levels, files }) => {
    for (const [name, content] of Object.entries(files)) writeFileSync(place(name), `${laidOut(content, levels)}\n`);
    const { version, license, licenceFile } = packageNamed(source);
    const copy = `licences/${source.replace("@", "").replace("/", "-")}.txt`;
    copyFileSync(licenceFile, place(copy));
    const names = new Set(Object.keys(files).map((name) => `\`${name.replace(/\/.*/, "/")}\``));
    return `| ${[...names].join(", ")} | ${holds} | \`${source}\` | ${version} | [${license}](${copy}) |`;
  });
  writeFileSync(place("NOTICE.md"), notice(rows));
}

function laidOut(value: unknown, levels: number, indent = ""): string {
  if (levels === 0 || typeof value !== "object" || value === null) return JSON.stringify(value);
  const isArray = Array.isArray(value);
  const inner = `${indent} `;
  const lines = Object.entries(value)
    .filter(([, entry]) => entry !== undefined)
    .map(([key, entry]) => inner + (isArray ? "" : `${JSON.stringify(key)}: `) + laidOut(entry, levels - 1, inner));
  const body = lines.length > 0 ? `\n${lines.join(",\n")}\n${indent}` : "";
  return isArray ? `[${body}]` : `{${body}}`;
}

function packageNamed(name: string): { version: string; license: string; licenceFile: string } {
  const root = join(import.meta.dirname, "node_modules", name);
  const licence = readdirSync(root).find((file) => file.startsWith("LICENSE"));
  if (licence === undefined) throw new Error(`${name} has no licence file`);
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { version: string; license: string };
  return { ...manifest, licenceFile: join(root, licence) };
}

function notice(rows: readonly string[]): string {
  return `# Notice

The scripts in \`catalogues/\` write this folder, so do not edit it. Each file is an extract of an npm package, changed in
form and content, and stays under that package's licence.

| Files | Hold | Package | Version | Licence |
| --- | --- | --- | --- | --- |
${rows.join("\n")}
`;
}
