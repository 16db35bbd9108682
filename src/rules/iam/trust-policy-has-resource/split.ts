import { CURRENT_VERSION, type Policy } from "../../../aws/policy.ts";
import type { RoleUse } from "../../../aws/sites.ts";
import type { Statement } from "../../../aws/statement.ts";
import {
  addEntry,
  addItem,
  allOf,
  type Draft,
  droppingComments,
  type Edits,
  removeEntry,
  removeItem,
  replaceValue,
} from "../../../edits/index.ts";
import { knownText } from "../../../values/strings.ts";
import type { Value } from "../../../values/value.ts";
import { copyOf } from "../shared/fixes/elements.ts";
import {
  ASSUME_ROLE,
  isTrustAction,
  namesOnlyServices,
  principalDraft,
  resourcesOf,
  servicesFor,
  soleOrList,
  trustStatement,
  usesOfRole,
} from "../shared/trust.ts";
import { servicesAsResources, type SortedStatement, type StatementPurpose } from "./purposes.ts";

/** How a trust policy that holds permissions comes apart into a trust policy and a permissions policy. */
export class Split {
  readonly policy: Policy;
  readonly #sorted: readonly SortedStatement[];

  constructor(policy: Policy, sorted: readonly SortedStatement[]) {
    this.policy = policy;
    this.#sorted = sorted;
  }

  having(...purposes: StatementPurpose[]): Statement[] {
    return this.#sorted.filter(({ purpose }) => purposes.includes(purpose)).map(({ statement }) => statement);
  }

  get moving(): Statement[] {
    return this.having("permission", "both");
  }

  /** The document is a sound permissions policy as it stands. */
  get movesWhole(): boolean {
    const isAll = this.policy.hasAllStatements && this.having("permission").length === this.#sorted.length;
    return isAll && this.#header()?.length === 0;
  }

  /** Whether no one could assume the role once the permissions are gone. */
  get needsStatement(): boolean {
    const staying = this.having("trust", "stray", "nameless", "both");
    return this.policy.hasAllStatements && staying.every(({ effect }) => effect === "Deny");
  }

  /** What shows whom the role must trust, where the policy does not say. */
  get evidence(): readonly RoleUse[] {
    const isUnsaid = this.having("nameless").some((statement) => servicesAsResources(statement).length === 0);
    return this.needsStatement || isUnsaid ? usesOfRole(this.policy) : [];
  }

  /** Leaves a trust policy where the document is written. */
  keepTrust(): Edits {
    const services = servicesFor(this.evidence);
    const [first] = this.policy.statements;
    if (!first || (this.needsStatement && services.length === 0)) return undefined;
    if (this.needsStatement && first.container.kind === "mapping")
      return replaceValue(first.value, trustStatement(services));
    const edits = this.#sorted.map(({ statement, purpose }) => this.#asTrust(statement, purpose, services));
    return allOf(...edits, this.needsStatement ? addItem(first.container, trustStatement(services), 0) : []);
  }

  /** Leaves a permissions policy instead, which is for making a copy of the document's source. */
  keepPermissions(): Edits {
    const edits = this.#sorted.map(({ statement, purpose }) => {
      if (purpose === "permission") return [];
      if (purpose !== "both") return removeItem(statement.container, statement.item.value);
      return allOf(removeEntry(statement.value, "Principal"), keepActions(statement, false));
    });
    return this.policy.hasAllStatements ? droppingComments(allOf(...edits, this.#header())) : undefined;
  }

  /** The permissions as new statements. Nothing if they depend on a condition or a loop, which a copy would lose. */
  permissions(copy: (value: Value) => Draft = copyOf): Draft[] | undefined {
    const { statements, scenario } = this.policy;
    const items = [...new Set(statements.map(({ item }) => item))];
    const isConditional = this.moving.some(({ item }) => item.scenario.guards.length > scenario.guards.length);
    if (isConditional || items.length > this.#sorted.length) return undefined;
    return this.moving.map((statement) => {
      if (statement.element("Principal").isAbsent) return copy(statement.item.value);
      const actions = statement
        .element("Action")
        .strings()
        .filter((action) => !isTrustAction(action));
      const entries = [...statement.value.entries].filter(([key]) => key !== "Principal");
      return {
        entries: entries.map(([key, value]) => [
          key,
          key === "Action" ? soleOrList(actions.map(({ text }) => text)) : copy(value),
        ]),
      };
    });
  }

  #asTrust(statement: Statement, purpose: StatementPurpose, services: readonly string[]): Edits {
    const withoutResources = resourcesOf(statement).map(({ name }) => removeEntry(statement.value, name));
    switch (purpose) {
      case "trust":
        return [];
      case "stray":
        return allOf(...withoutResources);
      case "permission":
        return removeItem(statement.container, statement.item.value);
      case "nameless": {
        const named = servicesAsResources(statement);
        const trusted = named.length > 0 ? named : services;
        if (trusted.length === 0) return undefined;
        return allOf(...withoutResources, addEntry(statement.value, "Principal", principalDraft(trusted)));
      }
      case "both":
        if (statement.element("Action").strings().some(isTrustAction))
          return allOf(...withoutResources, keepActions(statement, true));
        if (this.having("trust", "stray").length > 0) return removeItem(statement.container, statement.item.value);
        // Only a service is taken to be the one that assumes the role. An account or everyone points to a bucket policy.
        if (!namesOnlyServices(statement) || !statement.element("Condition").isAbsent) return undefined;
        return allOf(...withoutResources, addEntry(statement.value, "Action", ASSUME_ROLE));
    }
  }

  /** A permissions policy has the current version, and no `Id`. */
  #header(): Edits {
    const { document } = this.policy;
    if (!document) return undefined;
    const isCurrent = knownText(this.policy.element("Version").value) === CURRENT_VERSION;
    return allOf(
      isCurrent ? [] : addEntry(document, "Version", CURRENT_VERSION, "Statement"),
      this.policy.element("Id").isAbsent ? [] : removeEntry(document, "Id"),
    );
  }
}

function keepActions(statement: Statement, thoseOfTrust: boolean): Edits {
  const others = statement
    .element("Action")
    .strings()
    .filter((action) => isTrustAction(action) !== thoseOfTrust);
  return allOf(...others.map(({ container, value }) => removeItem(container, value)));
}
