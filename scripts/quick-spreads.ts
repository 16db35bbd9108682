import { readFileSync, writeFileSync } from "node:fs";
import type { Plugin } from "esbuild";

/**
 * Writes each object spread as `Object.assign`. In Node 20, `{ ...value, added }` gives every result a hidden class of its
 * own, which is thirty times slower to make and slows all code that reads it. esbuild's helpers for spreads are slow too.
 * It saves about a tenth of the processor time of a long check, and too little of a short one to measure easily.
 */
export const quickSpreads: Plugin = {
  name: "quick-spreads",
  setup(build) {
    build.initialOptions.supported = { "object-rest-spread": false };
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      for (const path of Object.keys(metafile?.outputs ?? {}))
        writeFileSync(path, readFileSync(path, "utf8").replace(/\b__spread(?:Values|Props)\(/g, "Object.assign("));
    });
  },
};
