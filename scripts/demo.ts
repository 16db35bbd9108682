// Prints the review that a pull request adding examples/ would get.
import { previewReview } from "../src/cli/preview.ts";
import { DEFAULT_CONFIG } from "../src/engine/config.ts";
import { diskTree } from "../src/host/disk.ts";
import { memoryWorkspace, TreeWorkspace } from "../src/source/tree.ts";
import { walk } from "../src/source/workspace.ts";

const head = new TreeWorkspace(diskTree("examples"));
await previewReview(
  { base: memoryWorkspace({}), head, renames: new Map(), changed: new Set(walk(head)) },
  DEFAULT_CONFIG,
);
