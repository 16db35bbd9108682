import { lazyModule, once } from "../../source/lazy.ts";
import { own } from "../../source/table.ts";
import { equalsIgnoringCase } from "../../values/spelling/distance.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import type { Risk } from "../permissions/risks.ts";
import type { ManagedPoliciesFile } from "./files.ts";
import { isTypo, camelWordsOf } from "./spelling.ts";

export interface ManagedPolicy {
  readonly name: string;
  /** With a slash at each end: `/service-role/`. */
  readonly path: string;
}

const file = lazyModule<ManagedPoliciesFile>("#data/managed-policies.json");

/** A policy that AWS manages, by its name in any case. */
export function findManagedPolicy(wanted: string): ManagedPolicy | undefined {
  const { paths } = file();
  const name = Object.hasOwn(paths, wanted)
    ? wanted
    : Object.keys(paths).findLast((each) => equalsIgnoringCase(each, wanted));
  return name === undefined ? undefined : { name, path: paths[name] ?? "/" };
}

export function managedPolicyRisk(name: string): Risk | undefined {
  return own(file().risks, findManagedPolicy(name)?.name ?? name);
}

export function managedPoliciesDate(): string {
  return file().date;
}

const vocabulary = once(() => new Set(Object.keys(file().paths).flatMap(camelWordsOf)));

/** The policy that a name which is not in the catalogue is close to, and whether the name is surely no newer policy. */
export function closeManagedPolicy(name: string): { policy: ManagedPolicy; isMistake: boolean } | undefined {
  const all = Object.entries(file().paths).map(([each, path]) => ({ name: each, path }));
  // AWS's own names are inconsistent in just these ways, and people guess wrongly.
  const essence = (text: string): string => text.replace(/^(?:AWS|Amazon)|[-_]|Access$/gi, "").toLowerCase();
  const [alike, another] = all.filter((policy) => essence(policy.name) === essence(name));
  if (alike && !another) return { policy: alike, isMistake: true };
  const close = suggestName(name, Object.keys(file().paths), "letters");
  const policy = all.find((each) => each.name === close);
  return policy && { policy, isMistake: isTypo(name, policy.name, vocabulary()) };
}
