import type { Completeness, Sink } from "../values/sink.ts";
import { unknownIn } from "../values/unknowns.ts";
import type { Value } from "../values/value.ts";
import type { AwsDeployment } from "./sites.ts";
import { policiesOf, type Policy } from "./policy.ts";
import type { AwsSubjects } from "./subjects.ts";

/** Emits a deployment, and every policy, statement and slot in it. */
export function emitAwsDeployment(deployment: AwsDeployment, sink: Sink<AwsSubjects>): void {
  sink.emit("aws.deployment", deployment);
  for (const slot of deployment.slots) sink.emit("aws.slot", slot);
  for (const policy of policiesOf(deployment)) {
    sink.emit("iam.policy", policy);
    for (const statement of policy.statements) sink.emit("iam.statement", statement);
    const { file, start } = policy.site.span;
    sink.count("policies", `${file.path}:${start}`, ...coverageOf(policy));
  }
}

/** A policy is fully evaluated if all its statements, their elements and their actions are known. */
function coverageOf(policy: Policy): [Completeness, reason?: string] {
  const { document, statements } = policy;
  if (!document) return ["fully"];
  if (document.kind === "unknown") return ["not", document.reason];
  if (document.kind === "mapping" && !policy.hasAllStatements) {
    const listed = policy.element("Statement");
    const gap = listed.items().find(({ value }) => value.kind !== "mapping")?.value ?? listed.value;
    return [statements.length > 0 ? "partly" : "not", reasonIn(gap)];
  }
  for (const statement of statements)
    for (const actions of statement.either("Action"))
      if (!actions.isClosed || actions.strings().some(({ isKnown }) => !isKnown))
        return ["partly", reasonIn(actions.value)];
  return ["fully"];
}

function reasonIn(value: Value | undefined): string | undefined {
  return value && unknownIn(value)?.reason;
}
