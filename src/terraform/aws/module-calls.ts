import type { Deployment, PolicySite } from "../../aws/deployment.ts";
import type { Resource } from "../../values/meaning.ts";
import { computedAt } from "../../values/origin.ts";
import { flatText } from "../../values/strings.ts";
import { ANY } from "../../values/type.ts";
import { takenFrom, unseen, type Value } from "../../values/value.ts";
import type { CallInstance } from "../instance.ts";
import { layersOf } from "./document-merge.ts";
import { documentText } from "./document-text.ts";
import { merged, unreadableIn } from "./policy-document.ts";
import { isOff, isTrue, propertiesAt } from "./properties.ts";
import { PLACEHOLDERS, type PolicyInput, type RegistryModule, registryModule, SWITCHES } from "./registry-modules.ts";

type Asked = Pick<Deployment, "policies" | "roleUses" | "slots">;

/** What a call of a remote module asks of AWS, as far as that can be told. */
export function askedByCall(call: CallInstance): Asked | undefined {
  if (call.child || call.call.source === undefined) return undefined;
  const known = registryModule(call.call.source);
  const holder: Resource = {
    address: call.address,
    type: "module",
    kind: known?.kind,
    span: call.block,
    physicalName: () => (known?.name === undefined ? undefined : call.argument(known.name)),
  };
  return known ? askedOfKnown(call, known, holder) : { policies: handedOver(call, holder), roleUses: [], slots: [] };
}

/** The arguments that are plainly policies, or lists or maps of them. */
function handedOver(call: CallInstance, holder: Resource): PolicySite[] {
  const isPolicy = (value: Value): boolean =>
    value.kind === "string" && value.encodes?.kind === "mapping" && value.encodes.entries.has("Statement");
  return [...call.block.body.attributes.keys()]
    .filter((name) => /polic/.test(name))
    .flatMap((name) => propertiesAt(holder, call, name))
    .flatMap(([property, value]) =>
      [value, ...membersIn(value)].filter(isPolicy).map((document) => ({ ...property, kind: "unplaced", document })),
    );
}

function membersIn(value: Value): Value[] {
  const members = value.kind === "sequence" ? value.items : value.kind === "mapping" ? [...value.entries.values()] : [];
  return members.map((member) => takenFrom(value, member, member.origin.span));
}

function askedOfKnown(call: CallInstance, known: RegistryModule, holder: Resource): Asked | undefined {
  const isSwitchedOff = (name: string): boolean => call.argument(name) !== undefined && isOff(call.argument(name));
  if (isSwitchedOff("create")) return undefined;

  if (SWITCHES.some(isSwitchedOff)) {
    // A module that makes no role of its own attaches no policy, and uses the role that it is given.
    const roleUses = Object.entries(known.roles ?? {}).flatMap(([name, service]) =>
      propertiesAt(holder, call, name).map(([property, role]) => ({ ...property, role, services: [service] as const })),
    );
    return { policies: [], roleUses, slots: [] };
  }

  const policies = known.policies
    .filter(({ needs = [] }) => needs.every((name) => isTrue(call.argument(name))))
    .flatMap((input) =>
      propertiesAt(holder, call, input.name).flatMap(([property, value]) =>
        documentsIn(value, input, call).map((document, index) => ({
          ...property,
          address: input.holds === "list" ? `${property.address}[${index}]` : property.address,
          kind: input.kind,
          document,
          identity: input.kind === "inline" ? ("role" as const) : undefined,
          checksLockout: input.kind === "kms" && isOff(call.argument("bypass_policy_lockout_safety_check")),
        })),
      ),
    );
  const slots = Object.entries(known.slots ?? {}).flatMap(([name, wanted]) =>
    propertiesAt(holder, call, name).flatMap(([property, given]) =>
      (given.kind === "mapping" ? membersIn(given) : [given]).map((value) => ({ ...property, ...wanted, value })),
    ),
  );
  return { policies, roleUses: [], slots };
}

function documentsIn(value: Value, { holds, overriddenBy }: PolicyInput, call: CallInstance): Value[] {
  if (holds === "list") return membersIn(value);
  if (value.kind === "string" && (flatText(value.parts) === "" || PLACEHOLDERS.test(flatText(value.parts)))) return [];
  if (holds === "document") return [value];

  const origin = computedAt(value.origin.span);
  const added = {
    statements: [{ statement: unseen(ANY, "statements that a remote module adds", origin), guards: [] }],
  };
  const overrides = layersOf(overriddenBy === undefined ? undefined : call.argument(overriddenBy));
  const layers = { sources: [...layersOf(value), added], own: { statements: [] }, overrides };
  return [unreadableIn(layers) ?? documentText(merged(layers, call.address, origin), false, origin)];
}
