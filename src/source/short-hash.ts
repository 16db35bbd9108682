import { lazyModule } from "./lazy.ts";

const crypto = lazyModule<typeof import("node:crypto")>("node:crypto");

/** Markers in comments store these, so the result for given parts must never change. */
export function shortHash(...parts: readonly unknown[]): string {
  return crypto().createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
}
