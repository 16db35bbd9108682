import { execFileSync } from "node:child_process";

/** Some tests run the built CLI, server and worker threads, which must not be older than the source. */
export function setup() {
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], { stdio: "inherit" });
}
