import { expect, test } from "vitest";
import { TaskRunner } from "../../src/engine/task-runner.ts";
import { ParallelExecutor } from "../../src/host/parallel-executor.ts";
import { countLeft, queueOf, takeFrom } from "../../src/host/task-queue.ts";
import { createEngine, REGISTRY } from "../../src/product.ts";
import { RULES } from "../../src/rules/index.ts";
import { workspaceOf } from "../support/check.ts";

/** The first faulty example of each rule, each in a folder of its own. */
const FILES = Object.fromEntries(
  RULES.flatMap(({ id, examples }) =>
    Object.entries(examples.fails[0].files).map(([path, text]) => [`${id}/${path}`, text]),
  ),
);

/** Without the evaluations, whose spans arrive bare. */
async function resultsWith(executor?: ParallelExecutor) {
  const analysis = await createEngine({ executor }).check(workspaceOf(FILES));
  return { ...analysis, evaluations: undefined, secrets: undefined };
}
const serial = resultsWith();

/** A worker in this thread, which takes every task but for the last `spared`. Messages are cloned as between threads. */
function workerOn(files, spared = 0) {
  const runner = new TaskRunner(REGISTRY, workspaceOf(files));
  return async (sent) => {
    const queue = structuredClone(sent);
    const taken = [];
    for (const entry of takeFrom(queue, new Set())) {
      taken.push(entry);
      if (countLeft(queue) <= spared) break;
    }
    const results = new Map();
    for (const [index, task] of taken) results.set(index, await runner.runSerialized(task));
    return structuredClone(results);
  };
}

test.each([0, 20])(
  "workers that leave %i tasks of each queue find and fix just what one thread does",
  async (spared) => {
    const results = await resultsWith(new ParallelExecutor(2, workerOn(FILES, spared)));
    expect(results).toEqual(await serial);
    expect(results.findings.filter(({ fix }) => fix).length).toBeGreaterThan(50);
  },
);

test("the tasks of a worker that fails are done by the main thread", async () => {
  const failing = async (queue) => {
    takeFrom(queue, new Set()).next();
    throw new Error("out of memory");
  };
  expect(await resultsWith(new ParallelExecutor(1, failing))).toEqual(await serial);
});

test("a worker that never starts is not waited for, however many queues there are", async () => {
  const engine = createEngine({ executor: new ParallelExecutor(1, () => new Promise(() => undefined)) });
  for (let index = 1; index <= 6; index++)
    expect((await engine.check(workspaceOf(picking(index)))).findings).toHaveLength(2);
});

test("a thread goes first to the paths that it has parsed", () => {
  const queue = queueOf(["a", "b", "c"].map((path) => ({ target: { path } })));
  expect(Array.from(takeFrom(queue, new Set(["c"])), ([index]) => index)).toEqual([2, 0, 1]);
  expect([...takeFrom(queue, new Set())]).toEqual([]);
});

test("what a worker evaluated is not taken to hold for other files", async () => {
  let files = picking(1);
  const engine = createEngine({ executor: new ParallelExecutor(1, (queue) => workerOn(files)(queue)) });
  expect((await engine.check(workspaceOf(files))).findings).toHaveLength(2);
  files = picking(0);
  expect((await engine.check(workspaceOf(files))).findings).toEqual([]);
});

function picking(index: number) {
  const text = `output "a" { value = ["x"][${index}] }`;
  return { "a/main.tf": text, "b/main.tf": text };
}
