import type { Policy } from "../aws/policy.ts";
import { type RenderedPolicy, renderPolicy } from "../aws/render.ts";
import type { Subjects } from "../rules/subjects.ts";
import type { Subject } from "../values/sink.ts";
import { type DeployedObject, ObjectsBuilder } from "./objects.ts";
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
  readonly #later: ((objects: ObjectsBuilder) => void)[] = [];

  constructor(detail: Detail) {
    this.#detail = detail;
  }

  /** A tentative subject is of a run that may never be made, so its policies are nobody's. */
  add(kind: string, subject: Subject, isTentative: boolean): void {
    if (kind === "iam.policy" && !isTentative) this.#policies.push(subject as Policy);
    else if (this.#detail.properties)
      this.#later.push((objects) => objects.add(kind as keyof Subjects, subject as never));
  }

  /** This evaluates what a check has no need of, and the rules must not be shown that. */
  build(more: Detail = {}): Snapshot {
    const { permissions, statements } = { ...this.#detail, ...more };
    const objects = new ObjectsBuilder();
    for (const policy of this.#policies) objects.add("iam.policy", policy);
    for (const add of this.#later) add(objects);
    return {
      policies: permissions ? this.#policies.flatMap(renderPolicy) : [],
      statements: statements ? this.#policies.map(viewsOf) : undefined,
      objects: objects.objects,
    };
  }
}
