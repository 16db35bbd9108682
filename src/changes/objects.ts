import { evaluate } from "../cloudformation/evaluate.ts";
import type { Stack } from "../cloudformation/stack.ts";
import type { Subjects } from "../rules/subjects.ts";
import { POLICY_DOCUMENT } from "../terraform/aws/policy-document.ts";
import type { BlockInstance } from "../terraform/instance.ts";
import { nestedTypeOf } from "../terraform/overrides.ts";
import type { Value } from "../values/value.ts";
import { type Digest, Digester, joinDigests, joinEntries } from "../resources/digest.ts";

/** An instance of a resource, or what hands values to code that cannot be seen: a remote module's call, an output. */
export interface DeployedObject {
  readonly address: string;
  /** It only feeds or reports on a deployment, so it has no effect while that fails. */
  readonly isAuxiliary: boolean;
  readonly properties: ReadonlyMap<string, Digest>;
}

type Properties = (readonly [name: string, digest: Digest])[];
type Readers = { readonly [Kind in keyof Subjects]?: (subject: Subjects[Kind]) => void };

/** Arguments and blocks that tell Terraform how to manage a resource, and are no part of it. */
const META = new Set("count for_each depends_on provider providers lifecycle provisioner connection".split(" "));

/** Makes a snapshot from the subjects of an evaluation. */
export class ObjectsBuilder {
  readonly objects = new Map<string, DeployedObject>();
  readonly #digester = new Digester();
  readonly #readers: Readers = {
    "iam.policy": (policy) => policy.document && this.#digester.readAs(policy.received, policy.document),
    "terraform.plan": (plan) => this.#addPlan(plan),
    "terragrunt.remote-unit": (unit) => this.#addInputs(unit),
    "cloudformation.stack": ({ stack }) => this.#addStack(stack),
  };

  add<Kind extends keyof Subjects>(kind: Kind, subject: Subjects[Kind]): void {
    this.#readers[kind]?.(subject);
  }

  #addObject(scenario: readonly string[], address: string, properties: Properties, isAuxiliary = false): void {
    this.objects.set([...scenario, address].join("\n"), { address, isAuxiliary, properties: new Map(properties) });
  }

  #addPlan({ instance: root, modules, scenario }: Subjects["terraform.plan"]): void {
    const labels = [root.isAlone ? "alone" : "with values", ...scenario.labels];
    for (const module of modules) {
      // A policy document counts where its text is used.
      const resources = module.resources().filter(({ type }) => type !== POLICY_DOCUMENT);
      for (const block of [...resources, ...module.calls().filter(({ child }) => !child)])
        this.#addObject(labels, block.address, this.#propertiesOf(block));
    }
    for (const name of root.module.outputs.keys())
      this.#addObject(labels, `output.${name}`, this.#digested([["value", root.output(name)]]), true);
  }

  #propertiesOf(instance: BlockInstance): Properties {
    const { attributes, blocks } = instance.block.body;
    const isOwn = (name: string): boolean => !META.has(name);
    const nested = [...new Set(blocks.map(nestedTypeOf))].filter(isOwn).map((type) => {
      const instances = instance.blocks(type).map((block) => {
        const { text, mayHaveFailed } = joinEntries(this.#propertiesOf(block));
        return { text, mayHaveFailed: mayHaveFailed || block.isRepresentative };
      });
      return [type, joinDigests("blocks", instances)] as const;
    });
    const names = [...attributes.keys()].filter(isOwn);
    return [...this.#digested(names.map((name) => [name, instance.argument(name)])), ...nested];
  }

  #addInputs({ unit }: Subjects["terragrunt.remote-unit"]): void {
    const inputs = Array.from(unit.inputs().byName, ([name, { value }]) => [name, value] as const);
    this.#addObject([], "inputs", this.#digested(inputs));
  }

  #addStack(stack: Stack): void {
    const { scenario, resources, template } = stack;
    const evaluated = (address: string, declaration: Value | undefined): Properties =>
      this.#digested(
        entriesOf(declaration)
          .filter(([key]) => key !== "Properties" && key !== "DependsOn")
          .map(([key, value]) => [key, evaluate(value, { address, stack, scenario, path: [key], calls: [] })]),
      );
    for (const { address, body, rendered } of resources.values())
      if (rendered)
        this.#addObject([], address, [...evaluated(address, body), ...this.#digested(entriesOf(rendered.properties))]);
    for (const [name, output] of template.section("Outputs"))
      this.#addObject([], `Outputs.${name}`, evaluated(`Outputs.${name}`, output), true);
    // These decide what is deployed under other parameters too, which no evaluated value shows.
    for (const section of ["Parameters", "Conditions"] as const)
      this.#addObject([], section, this.#digested([...template.section(section)]), true);
  }

  /** A null is the same as nothing. */
  #digested(values: readonly (readonly [string, Value | undefined])[]): Properties {
    return values.flatMap(([name, value]) =>
      value && value.kind !== "null" ? [[name, this.#digester.of(value)] as const] : [],
    );
  }
}

function entriesOf(value: Value | undefined): (readonly [string, Value])[] {
  if (!value) return [];
  return value.kind === "mapping" ? [...value.entries] : [["Properties", value]];
}
