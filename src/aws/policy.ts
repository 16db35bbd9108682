import { memoizeWeakly } from "../source/lazy.ts";
import type { Span } from "../source/span.ts";
import type { JsonProblem } from "../values/json.ts";
import type { Subject } from "../values/sink.ts";
import type { Scenario } from "../values/scenario.ts";
import type { Value } from "../values/value.ts";
import { branchesOf, isChoice, type Variant, variantsOf } from "../values/variants.ts";
import type { PolicyKind } from "./kinds.ts";
import type { AwsDeployment, PolicySite } from "./sites.ts";
import { Element } from "./element.ts";
import { type KindFacts, KINDS, SERVICE_POLICIES } from "./kinds.ts";
import { readPolicy } from "./reading.ts";
import { Statement } from "./statement.ts";

export const CURRENT_VERSION = "2012-10-17";

export const DOCUMENT_ELEMENTS = ["Version", "Id", "Statement"] as const;

/** One document that can reach a site. A site that chooses among whole documents has a policy for each. */
export class Policy implements Subject {
  readonly deployment: AwsDeployment;
  readonly site: PolicySite;
  readonly scenario: Scenario;
  /** As the property receives it: text, or a structure. */
  readonly received: Value;
  /** What that reads as, which is an object if all is well. Nothing if it is text that is not JSON. */
  readonly document: Value | undefined;
  readonly problem: JsonProblem | undefined;
  /** Every variant of every statement that it may have. Two of them need not be able to occur together. */
  readonly statements: readonly Statement[];
  readonly #elements = new Map<string, Element>();

  constructor(deployment: AwsDeployment, site: PolicySite, { value, scenario }: Variant) {
    this.deployment = deployment;
    this.site = site;
    this.scenario = scenario;
    this.received = value;
    const read = value.kind === "string" ? readPolicy(value) : value;
    if (read.kind === "json-problem") this.problem = read;
    else this.document = read;
    const statements: Statement[] = [];
    for (const item of this.element("Statement").items())
      for (const variant of variantsOf(item.value, item.scenario))
        if (variant.value.kind === "mapping")
          statements.push(new Statement(this, item, variant.value, variant.scenario));
    this.statements = statements;
  }

  get address(): string {
    return this.site.address;
  }

  get usedAt(): Span {
    return this.site.span;
  }

  get kind(): PolicyKind {
    return this.site.kind;
  }

  get facts(): KindFacts {
    const { kind, service } = this.site;
    return service ? SERVICE_POLICIES[service] : KINDS[kind];
  }

  /** True if it can have no statement besides `statements`. */
  get hasAllStatements(): boolean {
    const listed = this.element("Statement");
    return (
      this.document?.kind === "mapping" &&
      listed.isClosed &&
      listed.items().every(({ value }) => value.kind === "mapping")
    );
  }

  element(name: (typeof DOCUMENT_ELEMENTS)[number]): Element {
    const { document, received, scenario } = this;
    let element = this.#elements.get(name);
    element ??=
      document?.kind === "mapping"
        ? Element.of(document, name, scenario)
        : new Element(name, undefined, received, scenario);
    this.#elements.set(name, element);
    return element;
  }
}

/** Every policy of a deployment, read once. */
export const policiesOf = memoizeWeakly((deployment: AwsDeployment): readonly Policy[] => {
  const policies: Policy[] = [];
  for (const site of deployment.policies)
    for (const branch of branchesOf(site.document, site.scenario))
      for (const document of documentsIn(branch)) policies.push(new Policy(deployment, site, document));
  return policies;
});

/** Text that encodes a choice is a document for each branch. */
function documentsIn({ value, scenario }: Variant): Variant[] {
  if (value.kind !== "string" || !value.encodes || !isChoice(value.encodes))
    return value.kind === "null" ? [] : [{ value, scenario }];
  return Array.from(branchesOf(value.encodes, scenario), (branch) => ({
    value: { ...value, encodes: branch.value },
    scenario: branch.scenario,
  }));
}
