import { MessageChannel } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { Claims } from "../../src/engine/claims.ts";
import { Engine } from "../../src/engine/engine.ts";
import { plainTask } from "../../src/engine/team.ts";
import { Threads } from "../../src/engine/threads.ts";
import { RULES } from "../../src/rules/index.ts";
import { workspaceOf } from "../support/check.ts";

/** The first faulty example of each rule, each in a folder of its own. */
const FILES = Object.fromEntries(
  RULES.flatMap(({ id, examples }) =>
    Object.entries(examples.fails[0].files).map(([path, text]) => [`${id}/${path}`, text]),
  ),
);
const alone = new Engine().check(workspaceOf(FILES));

/** A leader and its helpers that take turns in this one thread. */
/** Without the evaluations, whose spans arrive bare. */
const resultsOf = (analysis) => ({ ...analysis, evaluations: undefined, secrets: undefined });

function teamOf(helpers: number) {
  const claims = new Claims();
  const channels = Array.from({ length: helpers }, () => new MessageChannel());
  onTestFinished(() => channels.forEach(({ port1 }) => port1.close()));
  const ports = channels.map(({ port1 }) => port1);
  return {
    claims,
    ports,
    leader: new Engine({ team: new Threads(claims, ports, { leads: true }) }),
    helpers: channels.map(({ port2 }) => new Engine({ team: new Threads(claims, [port2], { leads: false }) })),
  };
}

test("every evaluation and trial arrives whole", async () => {
  const team = {
    leads: true,
    share: (tasks) =>
      Promise.all(tasks.map(async (task) => task.unpack(structuredClone(task.pack(await task.perform()))))),
  };
  const analysis = await new Engine({ team }).check(workspaceOf(FILES));
  expect(resultsOf(analysis)).toEqual(resultsOf(await alone));
  expect(analysis.findings.filter(({ fix }) => fix).length).toBeGreaterThan(50);
});

test("a team finds and fixes just what one thread does", async () => {
  const { leader, helpers, ports } = teamOf(2);
  const sent = ports.map(() => 0);
  ports.forEach((port, index) => port.on("message", () => sent[index]++));
  const [analysis] = await Promise.all([leader, ...helpers].map((engine) => engine.check(workspaceOf(FILES))));
  expect(resultsOf(analysis)).toEqual(resultsOf(await alone));
  expect(Math.min(...sent)).toBeGreaterThan(0);
});

test("the tasks of a helper that fails are done by the leader", async () => {
  const { leader, claims, ports } = teamOf(1);
  for (const index of [0, 1, 7]) claims.take(2, index);
  const analysis = leader.check(workspaceOf(FILES));
  setTimeout(() => ports[0].emit("error", new Error("out of memory")));
  expect(resultsOf(await analysis)).toEqual(resultsOf(await alone));
});

test("a helper that came to other tasks does not change the result", async () => {
  const { leader, helpers } = teamOf(1);
  void helpers[0].check(workspaceOf({ ...FILES, "added/main.tf": "locals { a = 1 }" }));
  expect(resultsOf(await leader.check(workspaceOf(FILES)))).toEqual(resultsOf(await alone));
});

test("a thread goes first to the paths that it has worked on", async () => {
  const team = new Threads(new Claims(), [], { leads: true });
  const order = [];
  const tasks = (paths) => paths.map((path) => plainTask(path, () => (order.push(path), path)));
  await team.share(tasks(["c"]));
  expect(await team.share(tasks(["a", "b", "c"]))).toEqual(["a", "b", "c"]);
  expect(order).toEqual(["c", "c", "a", "b"]);
});

test("what a helper evaluated is not taken to hold for other files", async () => {
  const team = {
    leads: true,
    share: (tasks) => Promise.all(tasks.map(async (task) => task.unpack(task.pack(await task.perform())))),
  };
  const engine = new Engine({ team });
  const picking = (index) => workspaceOf({ "main.tf": `output "a" { value = ["x"][${index}] }` });
  expect((await engine.check(picking(1))).findings).toHaveLength(1);
  expect((await engine.check(picking(0))).findings).toEqual([]);
});
