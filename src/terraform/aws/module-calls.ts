import type { Deployment, PolicySite, Property } from "../../aws/deployment.ts";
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
import {
  type MergedInputs,
  PLACEHOLDERS,
  type PolicyInput,
  type RegistryModule,
  registryModule,
  SWITCHES,
} from "./registry-modules.ts";
import { areStatementObjects, membersIn, statementsFrom } from "./statement-objects.ts";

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
  if (known) return askedOfKnown(call, known, holder);
  return { policies: [...handedOver(call, holder), ...statementsHandedOver(call, holder)], roleUses: [], slots: [] };
}

/** The arguments that are plainly policies, or lists or maps of them. */
function handedOver(call: CallInstance, holder: Resource): PolicySite[] {
  return [...call.block.body.attributes.keys()]
    .filter((name) => /polic/.test(name))
    .flatMap((name) => propertiesAt(holder, call, name))
    .flatMap(([property, value]) =>
      [value, ...membersIn(value), ...underUnknownKeys(value)]
        .filter(isPolicy)
        .map((document) => ({ ...property, kind: "unplaced", document })),
    );
}

function underUnknownKeys(value: Value): Value[] {
  const entries = value.kind === "unknown" && value.partial?.kind === "mapping" ? value.partial.entries : [];
  return entries.map(([, entry]) => takenFrom(value, entry, entry.origin.span));
}

/** The arguments that are plainly lists or maps of what `statement` blocks take. */
function statementsHandedOver(call: CallInstance, holder: Resource): PolicySite[] {
  return [...call.block.body.attributes.keys()]
    .filter((name) => name.endsWith("statements") && areStatementObjects(call.argument(name)))
    .flatMap((statements) => mergedDocument({ statements, addsNone: true }, call, holder))
    .map(([property, document]) => ({ ...property, kind: "unplaced", document }));
}

/** What a module may still fill in, with `templatestring`, `format` or `replace`. */
const UNFILLED = /\$\{(?![\w-]+:)|%[{sv]|\{\{|<\w[\w-]*>|__\w+__|\b_[A-Z][A-Z0-9_]*_\b/;

function isPolicy(value: Value): boolean {
  if (value.kind !== "string") return false;
  if (value.encodes) return value.encodes.kind === "mapping" && value.encodes.entries.has("Statement");
  const text = flatText(value.parts);
  return /^\s*\{/.test(text) && text.includes('"Statement"') && !UNFILLED.test(text);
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
      documentsOf(input, call, holder).map(([property, document]) => ({
        ...property,
        holder: input.isOfAnother ? { ...holder, address: property.address } : holder,
        kind: input.kind,
        document,
        identity: input.kind === "inline" ? ("role" as const) : undefined,
        checksLockout: input.kind === "kms" && isOff(call.argument("bypass_policy_lockout_safety_check")),
      })),
    );
  const slots = Object.entries(known.slots ?? {}).flatMap(([name, wanted]) =>
    propertiesAt(holder, call, name).flatMap(([property, given]) =>
      (given.kind === "mapping" ? membersIn(given) : [given]).map((value) => ({ ...property, ...wanted, value })),
    ),
  );
  return { policies, roleUses: [], slots };
}

function documentsOf(input: PolicyInput, call: CallInstance, holder: Resource): [Property, Value][] {
  if ("document" in input) return propertiesAt(holder, call, input.document).filter(([, value]) => isFinal(value));
  if (!("list" in input)) return mergedDocument(input, call, holder);
  return propertiesAt(holder, call, input.list).flatMap(([property, list]) =>
    membersIn(list).map((document, index): [Property, Value] => [
      { ...property, address: `${property.address}[${index}]` },
      document,
    ]),
  );
}

/** Empty text stands for no policy. */
function isFinal(value: Value): boolean {
  return value.kind !== "string" || !(flatText(value.parts) === "" || PLACEHOLDERS.test(flatText(value.parts)));
}

function mergedDocument(inputs: MergedInputs, call: CallInstance, holder: Resource): [Property, Value][] {
  const given = (name: string | undefined): [Property, Value] | [] =>
    (name !== undefined && propertiesAt(holder, call, name).find(([, value]) => isFinal(value))) || [];
  const [[ofSources, sources], [ofObjects, objects]] = [given(inputs.sources), given(inputs.statements)];
  const property = ofSources ?? ofObjects;
  if (!property || (inputs.mayBeEmpty && objects && membersIn(objects).length === 0)) return [];

  const origin = computedAt((sources ?? objects)?.origin.span ?? property.span);
  const added = [{ statement: unseen(ANY, "statements that a remote module adds", origin), guards: [] }];
  const layers = {
    sources: [...layersOf(sources), { statements: inputs.addsNone ? [] : added }],
    own: { statements: objects ? statementsFrom(objects, call.block.header, call.scenario) : [] },
    overrides: layersOf(given(inputs.overrides)[1]),
  };
  return [[property, unreadableIn(layers) ?? documentText(merged(layers, call.address, origin), false, origin)]];
}
