import type { Finding, Location, Skipped, VerifiedFix } from "../engine/finding.ts";
import { RULES } from "../rules/index.ts";
import { escapeControlsInLines } from "../source/controls.ts";
import { groupBy } from "../source/group.ts";
import { printableFix } from "./fix-preview.ts";
import { fullMessage } from "./wording.ts";

/** SARIF 2.1.0, with paths from the root of the repository, as code scanning expects. */
export function sarifReport(findings: readonly Finding[], skipped: readonly Skipped[], version: string): object {
  const rules = RULES.filter(({ id }) => findings.some(({ rule }) => rule === id));
  const driver = {
    name: "preapply",
    version,
    rules: rules.map(({ id, summary, why, evidence, severity }) => ({
      id,
      shortDescription: { text: summary },
      fullDescription: { text: why },
      helpUri: evidence[0],
      defaultConfiguration: { level: severity },
    })),
  };
  const notifications = skipped.map(({ file, reason }) => ({
    level: "warning",
    message: message(`Not checked in full: ${reason}`),
    locations: [{ physicalLocation: { artifactLocation: artifact(file) } }],
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver },
        columnKind: "unicodeCodePoints",
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: findings.map(result),
      },
    ],
  };
}

function result(finding: Finding): object {
  const fix = printableFix(finding);
  return {
    ruleId: finding.rule,
    level: finding.severity,
    message: message(fullMessage(finding)),
    locations: [{ physicalLocation: physicalLocation(finding) }],
    relatedLocations: finding.trace.map((step, id) => ({
      id,
      message: message(step.label),
      physicalLocation: physicalLocation(step),
    })),
    partialFingerprints: { "preapply/v1": finding.fingerprint },
    fixes: fix && [{ description: message(fix.description), artifactChanges: artifactChanges(fix) }],
    properties: { stage: finding.stage },
  };
}

function artifactChanges({ edits }: VerifiedFix): object[] {
  return Array.from(
    groupBy(edits, ({ file }) => [file]),
    ([file, inFile]) => ({
      artifactLocation: artifact(file),
      replacements: inFile.map((edit) => ({ deletedRegion: region(edit), insertedContent: { text: edit.text } })),
    }),
  );
}

/** In SARIF `[text](target)` is a link, so brackets that could make one are escaped. */
function message(text: string): object {
  return { text: escapeControlsInLines(text).replaceAll("](", "\\](") };
}

function artifact(file: string): object {
  return { uri: file.split("/").map(encodeURIComponent).join("/") };
}

function physicalLocation(location: Location): object {
  return { artifactLocation: artifact(location.file), region: region(location) };
}

function region({ line, column, endLine, endColumn }: Location): object {
  return { startLine: line, startColumn: column, endLine, endColumn };
}
