import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";

type Wrapper = (require: NodeJS.Require, filename: string, module: object) => void;

/**
 * Compiling the program takes longer than checking a small module, and Node 20 keeps no compiled code between runs. So
 * the build writes the command line a second time, as one function expression, with V8's compiled code for it beside it.
 * Another version of V8 ignores that code and compiles as usual.
 */
export function runCheckBundle(filename: string): { script: Script; exports: { default?: unknown } } {
  const cache = codeCacheOf(filename);
  const script = new Script(readFileSync(filename, "utf8"), {
    filename,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  const module = { exports: {} };
  (script.runInThisContext() as Wrapper)(createRequire(filename), filename, module);
  return { script, exports: module.exports };
}

export function codeCacheOf(bundle: string): string {
  return `${bundle}.cache`;
}
