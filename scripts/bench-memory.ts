/**
 * Follows the built server's memory over many reviews, against a fake GitHub on loopback. One in ten is of a git checkout,
 * and the others go round small repositories, more of them than the server remembers. No two have the same content.
 *
 *     npm run bench:memory -- CHECKOUT [REVIEWS]
 */
import { FakeGitHub } from "../test/support/github/github.ts";
import { appEnv, launchServer, until } from "../test/support/github/processes.ts";
import { faulty, manyFiles, policy, template, times } from "../test/support/github/sources.ts";
import { serveCheckout } from "./bench/served-checkout.ts";

const [checkout, reviews = "2000"] = process.argv.slice(2);
if (!checkout) throw new Error("Usage: bench-memory.ts CHECKOUT [REVIEWS]");

const AT_ONCE = 10;
const SMALL = { repositories: 100, files: 20 };
const ROWS = 10;

const github = new FakeGitHub();
const { host, close } = await github.listen();
const server = await launchServer(appEnv(host));

async function megabytes(): Promise<{ resident: number; heap: number }> {
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  const read = (name: string): number => Number(new RegExp(`^${name} (\\d+)$`, "m").exec(metrics)?.[1]) / 2 ** 20;
  return { resident: read("process_resident_memory_bytes"), heap: read("nodejs_heap_size_used_bytes") };
}

try {
  await server.listening();
  await until(() => github.requests.includes("GET /app/installations"));
  github.warmUp();
  const large = serveCheckout(github, checkout);
  const small = times(SMALL.repositories, (n) =>
    github.createRepository(
      manyFiles(SMALL.files, (file) => [`m${file % 5}/f${file}.tf`, policy(`r${n}f${file}`)]),
      { installation: n + 2 },
    ),
  );

  let samples = [];
  for (let done = 0; done < Number(reviews);) {
    const pulls = times(AT_ONCE, (turn) => {
      const index = done + turn;
      const repository = turn === 0 ? undefined : small[(index - Math.ceil(index / AT_ONCE)) % small.length];
      const changes = { "m0/new.tf": faulty(`n${index}`), "stack.yaml": `# ${index}\n${template("allow")}` };
      return repository ? repository.open(changes) : large.repository.open(large.edit(index));
    });
    for (const delivery of github.outbox.splice(0)) await server.deliver(delivery);
    await until(() => pulls.every(({ repository, head }) => repository.checksOn(head)[0]?.conclusion));
    const unfinished = pulls.find(({ check }) => check.output.title === "Could not finish");
    if (unfinished) throw new Error(unfinished.check.output.summary ?? "");

    done += AT_ONCE;
    samples.push(await megabytes());
    if (done % (Number(reviews) / ROWS) !== 0) continue;
    const range = (values: number[]): string =>
      `${Math.round(Math.min(...values))} to ${Math.round(Math.max(...values))} MB`;
    const [resident, heap] = [samples.map(({ resident }) => resident), samples.map(({ heap }) => heap)];
    console.log(`Up to review ${done}: ${range(resident)} resident, ${range(heap)} in the main thread's heap`);
    samples = [];
  }
} finally {
  await server.stop();
  close();
}
