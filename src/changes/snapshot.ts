import type { Policy } from "../aws/policy.ts";
import { type RenderedPolicy, renderPolicy } from "../aws/render.ts";
import type { Deployment } from "../resources/deployment.ts";
import { Digester } from "../resources/digest.ts";
import { type DeployedObject, objectsOf } from "../resources/snapshot.ts";
import type { Subject } from "../values/sink.ts";
import { type PolicyViews, viewsOf } from "./policy-views.ts";

/** What a snapshot is wanted for. Each part costs time, so a plain check asks for none. */
export interface Detail {
  /** To print policies, and to tell who gains what. */
  readonly permissions?: boolean;
  /** To tell what a fix does to statements. */
  readonly statements?: boolean;
  /** To tell whether a fix changes what is deployed. */
  readonly properties?: boolean;
}

/** What one target deploys, as plain data. */
export interface Snapshot {
  readonly policies: readonly RenderedPolicy[];
  readonly statements: readonly PolicyViews[] | undefined;
  /** By scenario and address. */
  readonly objects: ReadonlyMap<string, DeployedObject>;
}

export const EMPTY_SNAPSHOT: Snapshot = { policies: [], statements: undefined, objects: new Map() };

/** Gathers the subjects of an evaluation that make its snapshot. */
export class SnapshotBuilder {
  readonly #detail: Detail;
  readonly #policies: Policy[] = [];
  readonly #deployments: Deployment[] = [];

  constructor(detail: Detail) {
    this.#detail = detail;
  }

  /** A tentative subject is of a run that may never be made, so its policies are nobody's. */
  add(kind: string, subject: Subject, isTentative: boolean): void {
    if (kind === "iam.policy" && !isTentative) this.#policies.push(subject as Policy);
    else if (kind === "deployment" && this.#detail.properties) this.#deployments.push(subject as Deployment);
  }

  /** This evaluates what a check has no need of, and the rules must not be shown that. */
  build(more: Detail = {}): Snapshot {
    const { permissions, statements } = { ...this.#detail, ...more };
    const digester = new Digester();
    for (const { received, document } of this.#deployments.length > 0 ? this.#policies : [])
      if (document) digester.readAs(received, document);
    return {
      policies: permissions ? this.#policies.flatMap(renderPolicy) : [],
      statements: statements ? this.#policies.map(viewsOf) : undefined,
      objects: new Map(this.#deployments.flatMap((deployment) => [...objectsOf(deployment, digester)])),
    };
  }
}
