import type { Span } from "../source/span.ts";
import type { Sink } from "../values/sink.ts";
import type { Value } from "../values/value.ts";
import type { ProviderSubjects } from "./aws/subjects.ts";
import type { ModuleInstance, ResourceInstance } from "./instance.ts";

/** What is known about a provider's resources, which the language itself does not say. */
export interface Provider {
  /** The CloudFormation type that a resource type stands for. */
  kindOf(type: string): string | undefined;
  physicalName(resource: ResourceInstance): Value | undefined;
  /** Asked first. With no answer, a configured argument reads back as its value and the rest is unknown. */
  attribute(resource: ResourceInstance, name: string, span: Span): Value | undefined;
  /** Called once for each evaluation, with the module instances that it checked, the root first. */
  observe(modules: readonly ModuleInstance[], sink: Sink<ProviderSubjects>): void;
}
