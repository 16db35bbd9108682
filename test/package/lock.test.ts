import { readFileSync } from "node:fs";
import { subset } from "semver";
import { expect, test } from "vitest";

const packagesIn = (lockFile: string) =>
  Object.entries<{ resolved?: string; engines?: { node?: string } }>(
    JSON.parse(readFileSync(lockFile, "utf8")).packages,
  );

// With --engine-strict, npm 10 holds even the packages that it omits to their `engines`.
test("every package runs on every Node that `engines` names", () => {
  const { engines } = JSON.parse(readFileSync("package.json", "utf8"));
  const narrower = packagesIn("package-lock.json")
    .filter(([, { engines: own }]) => !subset(engines.node, own?.node ?? "*"))
    .map(([path, { engines: own }]) => `${path} needs ${own?.node}`);
  expect(narrower).toEqual([]);
});

test.each(["package-lock.json", "catalogues/package-lock.json"])("%s installs from any registry", (lockFile) => {
  expect(packagesIn(lockFile).filter(([, { resolved }]) => resolved)).toEqual([]);
});
