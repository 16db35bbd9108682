import type { Span } from "../source/span.ts";
import type { Subject } from "../values/sink.ts";
import type { Scenario } from "../values/scenario.ts";
import { knownText } from "../values/strings.ts";
import type { MappingValue, Value } from "../values/value.ts";
import { branchesOf, type Variant } from "../values/variants.ts";
import { inheriting } from "./contents.ts";
import { Element, elementsIn, type Item, type StringItem } from "./element.ts";
import { type Operator, parseOperator } from "./operators.ts";
import type { Policy } from "./policy.ts";

export const STATEMENT_ELEMENTS = [
  "Sid",
  "Effect",
  "Principal",
  "NotPrincipal",
  "Action",
  "NotAction",
  "Resource",
  "NotResource",
  "Condition",
] as const;

export type ElementName = (typeof STATEMENT_ELEMENTS)[number];

type Negatable = "Principal" | "Action" | "Resource";

/** A string that stands where a policy takes an ARN. */
export interface ArnPlace {
  readonly item: StringItem;
  readonly role: "resource" | "principal" | "condition";
}

/** One key under one operator. */
export interface Condition {
  /** Its name is the operator as written, and its value is the object of keys. */
  readonly operator: Element;
  /** Its name is the key, with a `HOLE` for each hole, and it holds the values. */
  readonly key: Element;
  /** Nothing if there is no such operator. */
  readonly parsed: Operator | undefined;
}

/** One way that a statement can turn out: every choice in it is made, except those on opaque conditions. */
export class Statement implements Subject {
  readonly policy: Policy;
  readonly value: MappingValue;
  readonly scenario: Scenario;
  /** The statement before the choices inside it were made. Its variants share this. */
  readonly item: Item;
  readonly #elements: Readonly<Record<ElementName, Element>>;
  readonly #either: Readonly<Record<Negatable, readonly Element[]>>;
  readonly #principals: Readonly<Record<"Principal" | "NotPrincipal", readonly Element[]>>;
  readonly #operators: readonly Element[];
  readonly #conditions: Condition[] = [];
  readonly #lists: readonly Element[];
  #braced: StringItem[] | undefined;
  #arnPlaces: ArnPlace[] | undefined;

  // Some rule asks for each of these of every statement, so all are made at once.
  constructor(policy: Policy, item: Item, value: MappingValue, scenario: Scenario) {
    this.policy = policy;
    this.item = item;
    this.value = value;
    this.scenario = scenario;
    const named = (name: ElementName): Element => Element.of(value, name, scenario);
    const elements = (this.#elements = {
      Sid: named("Sid"),
      Effect: named("Effect"),
      Principal: named("Principal"),
      NotPrincipal: named("NotPrincipal"),
      Action: named("Action"),
      NotAction: named("NotAction"),
      Resource: named("Resource"),
      NotResource: named("NotResource"),
      Condition: named("Condition"),
    });
    this.#either = {
      Principal: [elements.Principal, elements.NotPrincipal].filter(isThere),
      Action: [elements.Action, elements.NotAction].filter(isThere),
      Resource: [elements.Resource, elements.NotResource].filter(isThere),
    };
    this.#principals = {
      Principal: elementsAmong(elements.Principal.items()),
      NotPrincipal: elementsAmong(elements.NotPrincipal.items()),
    };
    this.#operators = entriesOf(elements.Condition);
    for (const operator of this.#operators)
      for (const key of entriesOf(operator))
        this.#conditions.push({ operator, key, parsed: parseOperator(operator.name) });
    this.#lists = this.#either.Action.concat(
      this.#either.Resource,
      this.#principals.Principal,
      this.#principals.NotPrincipal,
      this.#conditions.map(({ key }) => key),
    );
  }

  get address(): string {
    return this.policy.address;
  }

  get usedAt(): Span {
    return this.policy.usedAt;
  }

  /** The list that it is in, or the document if it stands alone. */
  get container(): Value {
    return this.item.container;
  }

  get sid(): string | undefined {
    return knownText(this.value.entries.get("Sid"));
  }

  get effect(): "Allow" | "Deny" | undefined {
    const effect = knownText(this.value.entries.get("Effect"));
    return effect === "Allow" || effect === "Deny" ? effect : undefined;
  }

  element(name: ElementName): Element {
    return this.#elements[name];
  }

  /** An element and its negation, as far as they are there: `Action` and `NotAction`. */
  either(name: Negatable): readonly Element[] {
    return this.#either[name];
  }

  /** One element for each type of principal, named by the type: `AWS`, `Service`. A bare `"*"` has none. */
  principals(name: "Principal" | "NotPrincipal" = "Principal"): readonly Element[] {
    return this.#principals[name];
  }

  operators(): readonly Element[] {
    return this.#operators;
  }

  conditions(): readonly Condition[] {
    return this.#conditions;
  }

  /** Every element that holds a string or a list of strings: actions, resources, principals and condition values. */
  lists(): readonly Element[] {
    return this.#lists;
  }

  /** The strings of all its lists that have a brace in them, as any kind of variable or placeholder has. */
  bracedStrings(): readonly StringItem[] {
    if (!this.#braced) {
      this.#braced = [];
      for (const list of this.#lists)
        for (const item of list.strings()) if (item.text.includes("{")) this.#braced.push(item);
    }
    return this.#braced;
  }

  /** An element that its kind of policy may not have at all is left out. */
  arnPlaces(): readonly ArnPlace[] {
    return (this.#arnPlaces ??= arnPlacesIn(this));
  }

  /** It has a key that is none of the grammar's. */
  get hasUnknownElement(): boolean {
    for (const key of this.value.entries.keys()) if (!Object.hasOwn(this.#elements, key)) return true;
    return false;
  }
}

function arnPlacesIn(statement: Statement): ArnPlace[] {
  const places: ArnPlace[] = [];
  const add = (element: Element, role: ArnPlace["role"]): void => {
    // Of most unknowns nothing at all is known, and some policies list them by the hundred.
    for (const item of element.strings()) if (!isBlank(item)) places.push({ item, role });
  };
  const { resource, principal } = statement.policy.facts;
  if (resource?.is !== "forbidden") for (const element of statement.either("Resource")) add(element, "resource");
  if (principal?.is !== "forbidden")
    for (const type of statement.principals().concat(statement.principals("NotPrincipal")))
      if (type.name === "AWS" || type.name === "Federated") add(type, "principal");
  for (const { operator, key, parsed } of statement.conditions())
    if (parsed?.family === "Arn" || (/^aws:(?:Source|Principal)Arn$/i.test(key.name) && operator.name !== "Null"))
      add(key, "condition");
  return places;
}

function isBlank({ value }: StringItem): boolean {
  return value.kind === "unknown" && !value.meaning;
}

function isThere({ isAbsent }: Element): boolean {
  return !isAbsent;
}

function elementsAmong(objects: Iterable<Variant>): Element[] {
  const elements: Element[] = [];
  for (const object of objects) for (const element of elementsIn(object)) elements.push(element);
  return elements;
}

function entriesOf({ value, owner, scenario }: Element): Element[] {
  return value ? elementsAmong(branchesOf(inheriting(owner, value), scenario)) : [];
}
