import { join } from "node:path";
import { runCheckBundle } from "./check-bundle.ts";

// A worker starts from the saved compiled code too.
export default runCheckBundle(join(import.meta.dirname, "check.cjs")).exports.default;
