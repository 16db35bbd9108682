// npm run bench -- [--terraform CHECKOUT] [--cloudformation CHECKOUT]
// Times whole processes side by side. tflint and cfn-lint must be on PATH, and @aws/cloudformation-validate on NODE_PATH.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { isTemplateAt } from "../src/cloudformation/language.ts";
import type { Files } from "../src/rules/rule.ts";
import { diskTree } from "../src/host/disk.ts";
import { TreeWorkspace } from "../src/source/tree.ts";
import { walk } from "../src/source/workspace.ts";
import { type Command, measure, type Measurement, median, medianOf, preapplyCheck } from "./bench/measure.ts";
import { GROWING, SMALL_MODULE } from "./bench/projects.ts";

const { values: checkouts } = parseArgs({
  options: { terraform: { type: "string" }, cloudformation: { type: "string" } },
});
const scratch = mkdtempSync(join(tmpdir(), "preapply-bench-"));

// That peer is a library. It gets one engine for all the templates, as its makers advise.
const VALIDATE_ALL = `
  process.on("uncaughtException", (error) => { console.error(error); process.exit(127); });
  const { CompositeEngine, TemplateFile } = require("@aws/cloudformation-validate");
  const engine = new CompositeEngine();
  for (const path of process.argv.slice(1)) engine.validateTemplate(new TemplateFile(path));`;

function written(files: Files): string {
  const root = mkdtempSync(join(scratch, "project-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

const described = ({ seconds, megabytes }: Measurement): string =>
  `${seconds.toFixed(3)} s, ${megabytes.toFixed(0)} MB`;

function againstPeers(checkout: string, peers: readonly (Omit<Command, "cwd"> & { name: string })[]): void {
  const ours: Measurement[] = [];
  const theirs = new Map(peers.map((peer) => [peer, [] as Measurement[]]));
  // In turns, so that a machine whose speed drifts treats all alike.
  for (let round = 0; round < 3; round++) {
    for (let run = 0; run < 3; run++) ours.push(measure(preapplyCheck(checkout)));
    for (const [peer, runs] of theirs) runs.push(measure({ ...peer, cwd: checkout }));
  }
  const own = medianOf(ours);
  console.log(`${checkout}\n  preapply: ${described(own)}`);
  for (const [{ name }, runs] of theirs) {
    const peer = medianOf(runs);
    console.log(`  ${name}: ${described(peer)}, ${(peer.seconds / own.seconds).toFixed(1)} times as long`);
  }
}

if (checkouts.terraform)
  againstPeers(checkouts.terraform, [{ name: "tflint", program: "tflint", args: ["--recursive"] }]);
if (checkouts.cloudformation) {
  const workspace = new TreeWorkspace(diskTree(checkouts.cloudformation));
  const templates = [...walk(workspace)].filter((path) => isTemplateAt(workspace, path));
  againstPeers(checkouts.cloudformation, [
    { name: "cloudformation-validate", program: process.execPath, args: ["-e", VALIDATE_ALL, ...templates] },
    { name: "cfn-lint", program: "cfn-lint", args: ["--", ...templates] },
  ]);
}

const bare = median({ program: process.execPath, args: ["-e", "0"], cwd: scratch }, 21);
const small = median(preapplyCheck(written(SMALL_MODULE)), 21);
console.log(
  `one small module: ${described(small)}, ${(small.seconds / bare.seconds).toFixed(1)} times node -e 0 (${described(bare)})`,
);

for (const [what, [size, make]] of Object.entries(GROWING)) {
  const few = median(preapplyCheck(written(make(size))), 3);
  const many = median(preapplyCheck(written(make(size * 10))), 3);
  const growth = `${(many.seconds / few.seconds).toFixed(1)} times the time, ${(many.megabytes / few.megabytes).toFixed(1)} times the memory`;
  console.log(`${what} ${size} to ${size * 10}: ${described(few)} to ${described(many)}; ${growth}`);
}
rmSync(scratch, { recursive: true });
