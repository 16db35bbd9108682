import { MessageChannel } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { Engine } from "../../src/engine/engine.ts";
import { newTickets, Threads } from "../../src/engine/threads.ts";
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
function teamOf(helpers: number) {
  const tickets = newTickets();
  const channels = Array.from({ length: helpers }, () => new MessageChannel());
  onTestFinished(() => channels.forEach(({ port1 }) => port1.close()));
  const ports = channels.map(({ port1 }) => port1);
  return {
    tickets,
    ports,
    leader: new Engine({ team: new Threads(tickets, ports, { leads: true }) }),
    helpers: channels.map(({ port2 }) => new Engine({ team: new Threads(tickets, [port2], { leads: false }) })),
  };
}

test("every evaluation and trial arrives whole", async () => {
  const team = {
    leads: true,
    share: (tasks) =>
      Promise.all(tasks.map(async (task) => task.unpack(structuredClone(task.pack(await task.perform()))))),
  };
  const analysis = await new Engine({ team }).check(workspaceOf(FILES));
  expect(analysis).toEqual(await alone);
  expect(analysis.findings.filter(({ fix }) => fix).length).toBeGreaterThan(50);
});

test("a team finds and fixes just what one thread does", async () => {
  const { leader, helpers, ports } = teamOf(2);
  const sent = ports.map(() => 0);
  ports.forEach((port, index) => port.on("message", ({ done }) => done && sent[index]++));
  const [analysis] = await Promise.all([leader, ...helpers].map((engine) => engine.check(workspaceOf(FILES))));
  expect(analysis).toEqual(await alone);
  expect(Math.min(...sent)).toBeGreaterThan(0);
});

test("the tasks of a helper that fails are done by the leader", async () => {
  const { leader, tickets, ports } = teamOf(1);
  Atomics.add(tickets, 2, 5);
  const analysis = leader.check(workspaceOf(FILES));
  setTimeout(() => ports[0].emit("error", new Error("out of memory")));
  expect(await analysis).toEqual(await alone);
});

test("a helper that came to other tasks does not change the result", async () => {
  const { leader, helpers } = teamOf(1);
  void helpers[0].check(workspaceOf({ ...FILES, "added/main.tf": "locals { a = 1 }" }));
  expect(await leader.check(workspaceOf(FILES))).toEqual(await alone);
});
