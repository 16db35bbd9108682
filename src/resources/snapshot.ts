import type { Value } from "../values/value.ts";
import type { Deployment } from "./deployment.ts";
import type { Digest, Digester } from "./digest.ts";

/** A resource, or an object beside the resources such as an output, as plain data. */
export interface DeployedObject {
  readonly address: string;
  readonly kind: string | undefined;
  /** It only feeds or reports on a deployment, so it has no effect while that fails. */
  readonly isAuxiliary: boolean;
  readonly properties: ReadonlyMap<string, Digest>;
}

/** All that a deployment has, by scenario and address. It keeps nothing of the evaluation alive. */
export function* objectsOf(deployment: Deployment, digester: Digester): Generator<[key: string, DeployedObject]> {
  const scenario = [deployment.isAlone ? "alone" : "with values", ...deployment.scenario.labels].join("\n");
  const entry = (object: Omit<DeployedObject, "properties">, value: Value): [string, DeployedObject] => [
    `${scenario}\n${object.address}`,
    { ...object, properties: digestsIn(value, digester) },
  ];
  for (const resource of deployment.resources) {
    const settings = resource.settings();
    if (settings) yield entry({ address: resource.address.text, kind: resource.kind, isAuxiliary: false }, settings);
  }
  for (const [address, value] of deployment.auxiliaries())
    yield entry({ address, kind: undefined, isAuxiliary: true }, value);
}

/** A null is the same as nothing. */
function digestsIn(object: Value, digester: Digester): Map<string, Digest> {
  const entries = object.kind === "mapping" ? [...object.entries] : [["", object] as const];
  return new Map(entries.flatMap(([name, value]) => (value.kind !== "null" ? [[name, digester.of(value)]] : [])));
}
