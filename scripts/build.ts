import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";
import { quickSpreads } from "./quick-spreads.ts";

function runScript(path: string, ...args: string[]): void {
  execFileSync(process.execPath, ["--import", "tsx", path, ...args], { stdio: ["ignore", "ignore", "inherit"] });
}

const isCodeOnly = process.argv.includes("--code-only");

// Each script in data/ distils one large development dependency into files that are small and quick to load.
mkdirSync("data", { recursive: true });
if (!isCodeOnly) for (const script of readdirSync("scripts/data")) runScript(`scripts/data/${script}`);

rmSync("dist", { recursive: true, force: true });
const common: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
  plugins: [quickSpreads],
};
await build({
  ...common,
  entryPoints: { preapply: "src/cli/main.ts", "analysis-thread": "src/github/analysis-thread.ts" },
  outdir: "dist",
  format: "esm",
  splitting: true,
});

// What src/cli/check-bundle.ts runs.
await build({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/check.cjs",
  format: "cjs",
  external: ["../github/*", "./fix.ts", "./review.ts", "./policies.ts", "./explain.ts"],
  minifyWhitespace: true,
  define: { "import.meta.url": "filename" },
  banner: { js: '(function (require, filename) { "use strict";' },
  footer: { js: "})" },
});
runScript("scripts/code-cache.ts", "check", "examples", "--fail-on", "never");

await build({
  ...common,
  entryPoints: ["src/cli/launcher.ts"],
  outfile: "dist/launcher.cjs",
  format: "cjs",
  define: { "import.meta.dirname": "__dirname" },
  plugins: [
    {
      name: "main",
      setup: (it) => it.onResolve({ filter: /main\.ts$/ }, () => ({ path: "./preapply.js", external: true })),
    },
  ],
});
