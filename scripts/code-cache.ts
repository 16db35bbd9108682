// Run by the build as `code-cache.ts check PATH`. Checking something first makes V8 compile the functions that a check calls.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import v8 from "node:v8";
import { codeCacheOf, runCheckBundle } from "../src/cli/check-bundle.ts";

// A check sets V8's flags as it goes, and V8 refuses code that was saved under other flags than it starts with.
v8.setFlagsFromString = () => undefined;

const bundle = resolve("dist/check.cjs");
const { script } = runCheckBundle(bundle);
process.on("exit", () => writeFileSync(codeCacheOf(bundle), script.createCachedData()));
