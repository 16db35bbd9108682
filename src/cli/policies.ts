import type { RenderedPolicy } from "../aws/render.ts";
import { redactPolicy } from "../changes/redact.ts";
import { checkChange, type Comparison, policiesIn } from "../engine/compare.ts";
import type { Analysis } from "../engine/engine.ts";
import { createEngine } from "../product.ts";
import { redactorFor } from "../engine/secrets/redact.ts";
import { changeText, policyText, UNCOMPARED } from "../report/policies.ts";
import { skippedText } from "../report/text.ts";
import { changeSince } from "../host/git/since.ts";
import { print, printJson, terminalFor } from "./output.ts";
import { withProgress } from "./progress.ts";
import { openWorkingTree } from "../host/working-tree.ts";

export interface PoliciesFlags {
  readonly format: "text" | "json";
  readonly base?: string;
}

export async function policies(given: readonly string[], { format, base }: PoliciesFlags): Promise<void> {
  const tree = openWorkingTree(given);
  const { workspace, config, paths, pathOf } = tree;
  const terminal = terminalFor(tree);
  const relocated = <T extends { readonly file: string }>(item: T): T => ({ ...item, file: pathOf(item.file) });

  const result = await withProgress<Analysis | Comparison>((onProgress) =>
    base === undefined
      ? createEngine().check(workspace, { config, paths, onProgress, fixesFor: () => [] })
      : checkChange(createEngine(), changeSince(tree, base), { config, paths, onProgress }),
  );
  const printable = ({ evaluations, secrets }: Analysis): RenderedPolicy[] =>
    evaluations.flatMap((each) => policiesIn(each, paths)).map((policy) => redactPolicy(policy, redactorFor(secrets)));
  const uncompared = "evaluations" in result ? [] : result.uncompared.map((file) => ({ file, reason: UNCOMPARED }));
  const skipped = [...result.skipped, ...uncompared];
  if (format === "json") {
    const found =
      "evaluations" in result
        ? { policies: printable(result).map(relocated) }
        : { changes: result.permissions.map(relocated) };
    printJson({ ...found, skipped: skipped.map(relocated) });
    return;
  }
  if ("evaluations" in result)
    print(
      printable(result)
        .map((policy) => policyText(policy, terminal))
        .join("\n") || "No policies.\n",
    );
  else
    print(
      result.permissions.map((change) => changeText(change, terminal)).join("") ||
        (uncompared.length > 0 ? "" : "No change in permissions.\n"),
    );
  print(skippedText(skipped, terminal));
}
