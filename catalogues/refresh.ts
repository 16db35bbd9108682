import { join } from "node:path";
import { cloudformation } from "./cloudformation.ts";
import { githubApi } from "./github-api.ts";
import { iamActions } from "./iam-actions.ts";
import { managedPolicies } from "./managed-policies.ts";
import { writeCatalogues } from "./write.ts";

const ROOT = join(import.meta.dirname, "..");

await writeCatalogues(join(ROOT, "data"), [cloudformation, iamActions, managedPolicies]);
await writeCatalogues(join(ROOT, "test/recorded/github-api"), [githubApi]);
