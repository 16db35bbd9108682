import { type Choices, implies } from "../../aws/permissions/compare.ts";
import { sourceLineOf, textOfValue } from "../../aws/render.ts";
import type { AwsDeployment } from "../../aws/sites.ts";
import type { Refactoring } from "../../resources/refactoring.ts";
import { groupBy } from "../../source/group.ts";
import { withoutKeys } from "../../values/sink.ts";
import { type Holding, holdingsIn, type Source } from "./holdings.ts";

/** Who has what in one environment of a target. Plain data. */
export interface Access {
  /** The root module or the template. */
  readonly deployment: string;
  readonly environment: Choices;
  /** Those that its providers are known to work in. */
  readonly accounts: readonly string[];
  /** The address of every resource. */
  readonly resources: readonly string[];
  readonly refactoring: Refactoring;
  readonly holdings: readonly Holding[];
  /** What each link says, by which an error's unknown is told from a change. */
  readonly links: readonly (Source & { readonly text: string })[];
}

/** The environments among a target's deployments. A deployment may come in several parts. */
export function accessOf(all: readonly AwsDeployment[]): Access[] {
  const deployments = [...groupBy(all, ({ resources }) => [resources]).values()];
  const valued = deployments.filter(([{ isAlone }]) => !isAlone).map(accessIn);
  // A module alone adds what its defaults switch off, but nothing to environments that are spelt out.
  const hasEnvironments = valued.some(({ environment }) => environment.length > 0 && !isOpen(environment, valued));
  const needsAlone = !hasEnvironments || valued.length === 0;
  const alone = needsAlone ? deployments.filter(([{ isAlone }]) => isAlone).map(accessIn) : [];
  if (valued.length === 0) return alone.slice(-1);

  const wider = [...valued.filter((access) => valued.some((other) => narrows(other, access))), ...alone];
  const narrowest = valued.filter((access) => !wider.includes(access));
  const seen = new Set(narrowest.flatMap(({ holdings }) => holdings.map(blocksOf)));
  const extra = wider.flatMap(({ holdings }) => {
    const unseen = holdings.filter((holding) => !seen.has(blocksOf(holding)));
    for (const holding of unseen) seen.add(blocksOf(holding));
    return unseen.map((holding) => ({ ...holding, isOptional: true }));
  });
  return narrowest.map((access) => ({ ...access, holdings: [...access.holdings, ...extra] }));
}

/** It only tries one key of a selector, under an environment that has no name. */
function isOpen(environment: Choices, all: readonly Access[]): boolean {
  return environment.length > 0 && all.some((other) => other.environment.length === 0);
}

function narrows({ environment }: Access, wider: Access): boolean {
  return environment.length > wider.environment.length && implies(environment, wider.environment);
}

function blocksOf({ sources }: Holding): string {
  return sources.map(({ address }) => withoutKeys(address)).join();
}

function accessIn(parts: readonly [AwsDeployment, ...AwsDeployment[]]): Access {
  const [deployment] = parts;
  const { path, scenario, resources, policies, links } = deployment;
  const accounts = [...policies, ...links].flatMap(({ resource }) => resource.whereabouts().account ?? []);
  return {
    deployment: path,
    environment: scenario.labels,
    accounts: [...new Set(accounts)],
    resources: resources.map(({ address }) => address.text),
    refactoring: deployment.refactoring(),
    holdings: holdingsIn(parts),
    links: links.map(({ address, span, value }) => ({ address, ...sourceLineOf(span), text: textOfValue(value) })),
  };
}
